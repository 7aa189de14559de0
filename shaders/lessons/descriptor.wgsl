@group(0) @binding(0) var<uniform> clip_from_world: mat4x4f;

override scale = 1.0;
override hole_size = 0.36;

struct Varyings {
    @builtin(position) clip: vec4f,
    @location(0) color: vec4f,
    @location(1) uv: vec2f,
}

@vertex
fn from_buffer(@location(0) position: vec3f, @location(1) color: vec4f, @location(2) uv: vec2f) -> Varyings {
    // Squaring turns the stored bytes into linear light, near enough.
    return Varyings(clip_from_world * vec4f(position * scale, 1.0), vec4f(color.rgb * color.rgb, color.a), uv);
}

// A pinwheel from no buffer at all: the instance picks a blade, and the vertex a corner of it.
@vertex
fn from_indices(@builtin(vertex_index) corner: u32, @builtin(instance_index) blade: u32) -> Varyings {
    let angle = (f32(blade) + f32(corner) * 0.7) * 0.5236;
    let radius = select(0.55, 0.06, corner == 0u);
    let position = vec3f(radius * cos(angle), radius * sin(angle), 0.1 * f32(corner) - 0.1);
    let color = 0.4 + 0.35 * cos(f32(blade) * 0.5236 + vec3f(0.0, 2.0, 4.0));
    return Varyings(clip_from_world * vec4f(position * scale, 1.0), vec4f(color, 1.0), vec2f(0.0));
}

fn punch_holes(uv: vec2f) {
    if distance(fract(uv), vec2f(0.5)) < hole_size {
        discard;
    }
}

@fragment
fn shade(in: Varyings, @builtin(front_facing) front: bool) -> @location(0) vec4f {
    punch_holes(in.uv);
    return vec4f(in.color.rgb * select(0.35, 1.0, front), in.color.a);
}

@fragment
fn show_sides(in: Varyings, @builtin(front_facing) front: bool) -> @location(0) vec4f {
    punch_holes(in.uv);
    return vec4f(select(vec3f(0.791, 0.347, 0.0), vec3f(0.0, 0.168, 0.445), front), 1.0);
}

@fragment
fn count(in: Varyings) -> @location(0) vec4f {
    punch_holes(in.uv);
    return vec4f(1.0);
}
