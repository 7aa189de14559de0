@group(1) @binding(0) var<storage, read> pyramid: array<f32>;

// In five bands, from the finest level on the left to the coarsest on the right.
@fragment
fn show_pyramid(in: Fullscreen) -> @location(0) vec4f {
    let level = u32(in.pixel.x / frame.viewport.x * f32(TOP + 1u));
    return depth_grey(pyramid[pyramid_index(frame.viewport, level, vec2u(in.pixel.xy) >> vec2u(level + 1u))]);
}
