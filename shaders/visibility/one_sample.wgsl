@group(0) @binding(2) var depth: texture_2d<f32>;

fn farthest_at(pixel: vec2u) -> f32 {
    return textureLoad(depth, pixel, 0).r;
}
