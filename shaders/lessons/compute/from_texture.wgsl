@group(1) @binding(1) var painting: texture_2d<f32>;

fn cell(index: u32) -> vec4f {
    return textureLoad(painting, vec2u(index % COLUMNS, index / COLUMNS), 0);
}
