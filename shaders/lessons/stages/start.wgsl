@group(0) @binding(0) var<uniform> clip_from_world: mat4x4f;

struct Varyings {
    @builtin(position) clip: vec4f,
    @location(0) color: vec3f,
    @location(1) normal: vec3f,
}

// Runs once for each vertex.
@vertex
fn place(
    @location(0) position: vec3f,
    @location(1) normal: vec3f,
    @location(2) color: vec3f,
) -> Varyings {
    let clip = clip_from_world * vec4f(position, 1.0);
    return Varyings(clip, color, normal);
}

// One output for each colour attachment.
struct Outputs {
    @location(0) color: vec4f,
    @location(1) normal: vec4f,
}

// Runs once for each pixel that a triangle covers.
@fragment
fn paint(in: Varyings) -> Outputs {
    let normal = normalize(in.normal);
    let sun = max(dot(normal, vec3f(-0.4, 0.7, 0.6)), 0.0);
    return Outputs(
        vec4f(in.color * (0.25 + 0.75 * sun), 1.0),
        vec4f(normal * 0.5 + 0.5, 1.0),
    );
}
