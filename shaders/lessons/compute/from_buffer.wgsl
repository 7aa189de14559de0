@group(1) @binding(1) var<storage> painting: array<u32>;

fn cell(index: u32) -> vec4f {
    return unpack4x8unorm(painting[index]);
}
