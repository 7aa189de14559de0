// Helpers for showing data as colour. The legends in src/passes/views.rs use the same scales.

// The target encodes to sRGB, so a value that must reach the screen unchanged is decoded first.
fn as_shown(value: vec3f) -> vec4f {
    let linear = select(pow((value + 0.055) / 1.055, vec3f(2.4)), value / 12.92, value <= vec3f(0.04045));
    return vec4f(linear, 1.0);
}

// Eight steps of viridis, which rises evenly in lightness, so it reads without colour vision.
fn scale_step(index: u32) -> vec4f {
    var steps = array(0x440154u, 0x46327eu, 0x365c8du, 0x277f8eu, 0x1fa187u, 0x4ac16du, 0xa0da39u, 0xfde725u);
    let rgb = (vec3u(steps[min(index, 7u)]) >> vec3u(16u, 8u, 0u)) & vec3u(255u);
    return as_shown(vec3f(rgb) / 255.0);
}
