@group(0) @binding(2) var depth: texture_multisampled_2d<f32>;

fn farthest_at(pixel: vec2u) -> f32 {
    let first = max(textureLoad(depth, pixel, 0).r, textureLoad(depth, pixel, 1).r);
    return max(first, max(textureLoad(depth, pixel, 2).r, textureLoad(depth, pixel, 3).r));
}
