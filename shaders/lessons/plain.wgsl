// For plain JavaScript's draws in the `compare` lesson. Only their CPU time is measured, so the shader does little.
@group(0) @binding(0) var<uniform> color: vec4f;

@vertex
fn place(@location(0) position: vec3f, @location(1) offset: vec4f) -> @builtin(position) vec4f {
    return vec4f(position, 1.0) + offset;
}

@fragment
fn paint() -> @location(0) vec4f {
    return color;
}
