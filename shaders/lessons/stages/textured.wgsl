@group(0) @binding(0) var<uniform> clip_from_world: mat4x4f;
@group(0) @binding(2) var map: texture_2d<f32>;
@group(0) @binding(3) var map_sampler: sampler;

struct Varyings {
    @builtin(position) clip: vec4f,
    @location(0) uv: vec2f,
}

@vertex
fn place(
    @location(0) position: vec3f,
    @location(3) uv: vec2f,
) -> Varyings {
    return Varyings(clip_from_world * vec4f(position, 1.0), uv);
}

struct Outputs {
    @location(0) color: vec4f,
    @location(1) uv: vec4f,
}

@fragment
fn paint(in: Varyings) -> Outputs {
    let color = textureSample(map, map_sampler, in.uv);
    return Outputs(color, vec4f(in.uv, 0.0, 1.0));
}
