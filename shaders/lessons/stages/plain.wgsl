@group(0) @binding(0) var<uniform> clip_from_world: mat4x4f;

@vertex
fn place(
    @location(0) position: vec3f,
) -> @builtin(position) vec4f {
    let clip = clip_from_world * vec4f(position, 1.0);
    return clip;
}

@fragment
fn paint() -> @location(0) vec4f {
    return vec4f(1.0, 0.4, 0.1, 1.0);
}
