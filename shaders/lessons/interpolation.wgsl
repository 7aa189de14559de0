@group(0) @binding(0) var<uniform> clip_from_world: mat4x4f;
@group(0) @binding(2) var map: texture_2d<f32>;
@group(0) @binding(3) var map_sampler: sampler;

// GLSL ES has no `linear`. Multiplying by w before the rasteriser, and dividing after it, cancels its correction.
override undo_perspective = false;

struct Varyings {
    @builtin(position) clip: vec4f,
    // 1 in one channel at each corner, so what arrives is the three weights themselves.
    @location(0) @interpolate(perspective) weights: vec3f,
    @location(1) @interpolate(perspective) uv: vec2f,
    @location(2) @interpolate(flat) number: u32,
    @location(3) w: f32,
}

@vertex
fn place(@location(0) position: vec3f, @location(3) uv: vec2f, @builtin(vertex_index) index: u32) -> Varyings {
    let clip = clip_from_world * vec4f(position, 1.0);
    let w = select(1.0, clip.w, undo_perspective);
    return Varyings(clip, vec3f(vec3u(index % 3u) == vec3u(0u, 1u, 2u)) * w, uv * w, index, w);
}

@fragment
fn show_texture(in: Varyings) -> @location(0) vec4f {
    return vec4f(textureSample(map, map_sampler, in.uv / in.w).rgb, 1.0);
}

@fragment
fn show_weights(in: Varyings) -> @location(0) vec4f {
    return as_shown(saturate(in.weights / in.w));
}

@fragment
fn show_integer(in: Varyings) -> @location(0) vec4f {
    return scale_step(in.number % 8u);
}

@fragment
fn count() -> @location(0) vec4f {
    return vec4f(1.0);
}
