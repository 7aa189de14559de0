@group(0) @binding(0) var<uniform> clip_from_world: mat4x4f;
@group(0) @binding(1) var<uniform> alpha: f32;

struct Varyings {
    @builtin(position) clip: vec4f,
    @location(0) point: vec2f,
    @location(1) color: vec3f,
}

const BACKGROUND = vec3f(0.06, 0.07, 0.1);

// From -1 to 1, for a strip of four vertices.
fn corner(index: u32) -> vec2f {
    return vec2f(vec2(index % 2, index / 2)) * 2 - 1;
}

@vertex
fn place_pane(@builtin(vertex_index) index: u32, @location(0) centre: vec3f, @location(1) color: vec3f) -> Varyings {
    let world = centre + vec3f(0.62 * corner(index), 0);
    return Varyings(clip_from_world * vec4f(world, 1), corner(index), color);
}

// It returns one colour and one alpha, and knows nothing of what lies behind it.
@fragment
fn tint(in: Varyings) -> @location(0) vec4f {
    let is_past_round_corner = length(max(abs(in.point) - 0.8, vec2f(0))) > 0.2;
    if is_past_round_corner {
        discard;
    }
    return vec4f(in.color, alpha);
}

@vertex
fn place_floor(@builtin(vertex_index) index: u32) -> Varyings {
    let point = 5 * corner(index);
    return Varyings(clip_from_world * vec4f(point.x, -0.63, point.y, 1), point, vec3f(0.3, 0.32, 0.37));
}

@fragment
fn tiles(in: Varyings) -> @location(0) vec4f {
    let tile = vec2i(floor(in.point * 2.5 + 0.3));
    let color = in.color * select(1.0, 0.45, (tile.x + tile.y) % 2 == 0);
    return vec4f(mix(color, BACKGROUND, smoothstep(1.5, 4.5, length(in.point))), 1);
}
