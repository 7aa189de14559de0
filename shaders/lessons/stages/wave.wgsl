struct Clock { @size(16) seconds: f32 }

@group(0) @binding(0) var<uniform> clip_from_world: mat4x4f;
@group(0) @binding(1) var<uniform> clock: Clock;

struct Varyings {
    @builtin(position) clip: vec4f,
    @location(0) color: vec3f,
}

@vertex
fn place(
    @location(0) position: vec3f,
    @location(1) normal: vec3f,
    @location(2) color: vec3f,
) -> Varyings {
    let lift = 0.1 * sin(5.0 * position.x + 2.0 * clock.seconds);
    let moved = position + vec3f(0.0, lift, 0.0);
    let clip = clip_from_world * vec4f(moved, 1.0);
    return Varyings(clip, color * (0.6 + 0.4 * normal.y));
}

@fragment
fn paint(in: Varyings) -> @location(0) vec4f {
    return vec4f(in.color, 1.0);
}
