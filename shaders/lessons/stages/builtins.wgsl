@group(0) @binding(0) var<uniform> clip_from_world: mat4x4f;

struct Varyings {
    // Clip space going out, and framebuffer space coming in.
    @builtin(position) position: vec4f,
    @location(0) @interpolate(flat) triangle: u32,
}

@vertex
fn place(
    @location(0) position: vec3f,
    @builtin(vertex_index) index: u32,
) -> Varyings {
    let clip = clip_from_world * vec4f(position, 1.0);
    return Varyings(clip, index / 3u);
}

struct Outputs {
    @location(0) by_triangle: vec4f,
    @location(1) by_pixel: vec4f,
}

@fragment
fn paint(in: Varyings) -> Outputs {
    let hue = f32(in.triangle) * 0.7 + vec3f(0.0, 2.1, 4.2);
    return Outputs(
        vec4f(0.4 + 0.35 * cos(hue), 1.0),
        vec4f(fract(in.position.xy / 64.0), 0.3, 1.0),
    );
}
