// The lines and marks of the view from the side. Each instance is a strip of four vertices.
@group(1) @binding(0) var source: texture_2d<f32>;
@group(1) @binding(1) var nearest: sampler;
@group(2) @binding(0) var side_picture: texture_2d<f32>;

struct Guide {
    @builtin(position) clip: vec4f,
    @location(0) color: vec4f,
}

@vertex
fn guide(@builtin(vertex_index) corner: u32, @builtin(instance_index) quad: u32) -> Guide {
    return Guide(guides.quads[quad].corners[corner], guides.quads[quad].color);
}

@fragment
fn paint_guide(in: Guide) -> @location(0) vec4f {
    return in.color;
}

const DOT_RADIUS = 4.5;

struct Dot {
    @builtin(position) clip: vec4f,
    // From its centre, in pens.
    @location(0) offset: vec2f,
    @location(1) @interpolate(flat, either) texel: u32,
}

// There is a dot for each texel of the ray. Those that no surface marked are left transparent.
@vertex
fn ray_dot(@builtin(vertex_index) corner: u32, @builtin(instance_index) texel: u32) -> Dot {
    let center = mix(guides.ray_ends.xy, guides.ray_ends.zw, (f32(texel) + 1.0) / RAY_TEXELS);
    let offset = (vec2f(f32(corner & 1u), f32(corner >> 1u)) * 2.0 - 1.0) * (DOT_RADIUS + 1.0);
    return Dot(vec4f(center + offset * 2.0 * guides.pen / frame.viewport, 0.0, 1.0), offset, texel);
}

// 1 within a radius and 0 outside it, with a soft edge of one pixel. Both lengths count pens.
fn within(radius: f32, distance: f32) -> f32 {
    return saturate((radius - distance) * guides.pen + 0.5);
}

// A disc where the fragment passed the depth test, and a ring where it failed.
@fragment
fn paint_dot(in: Dot) -> @location(0) vec4f {
    let hit = textureLoad(source, vec2u(in.texel, 0u), 0);
    // A surface may mark two texels, and gets one dot.
    let is_first = textureLoad(source, vec2u(max(in.texel, 1u) - 1u, 0u), 0).r == 0.0;
    let distance = length(in.offset);
    let white = within(DOT_RADIUS - 1.0, distance) - within(DOT_RADIUS - 2.0, distance) * (1.0 - hit.g);
    return vec4f(mix(BACKDROP, vec3f(1.0), white), within(DOT_RADIUS, distance) * hit.r * f32(is_first));
}

struct Slice {
    @builtin(position) clip: vec4f,
    @location(0) in_light: vec3f,
}

@vertex
fn sun_slice(@builtin(vertex_index) corner: u32) -> Slice {
    let world = guides.sun_slice[corner];
    return Slice(vec4f((frame.clip_from_world * world).xy, 0.0, 1.0), (frame.light_clip_from_world * world).xyz);
}

// The shadow test, made for points in the air: the light reaches as far as the depth that the map holds.
@fragment
fn sunlight(in: Slice) -> @location(0) vec4f {
    let stored = textureSampleLevel(source, nearest, in.in_light.xy * vec2f(0.5, -0.5) + 0.5, 0.0).r;
    let pens_to_go = (stored - in.in_light.z) / (fwidth(in.in_light.z) * guides.pen);
    let pens_from_ray = abs(fract(in.in_light.y * 16.0) - 0.5) / (16.0 * fwidth(in.in_light.y) * guides.pen);
    let light = step(0.0, pens_to_go) * (0.03 + 0.25 * within(0.3, pens_from_ray));
    let end = within(1.0, abs(pens_to_go)) * f32(stored < 1.0);
    return mix(vec4f(1.0, 0.75, 0.2, light), vec4f(1.0, 0.95, 0.7, 1.0), end);
}

override has_ray = false;

// The camera's picture, a rule, and the view from the side. A ring surrounds the pixel whose ray is shown.
@fragment
fn join_halves(in: Fullscreen) -> @location(0) vec4f {
    let past_middle = in.pixel.x - frame.viewport.x / 2.0;
    if past_middle > 0.0 {
        return select(textureLoad(side_picture, vec2u(in.pixel.xy), 0), vec4f(0.1, 0.11, 0.14, 1.0), past_middle < guides.pen);
    }
    let picture = textureLoad(source, vec2u(in.pixel.xy), 0).rgb;
    let from_ring = abs(distance(in.pixel.xy, frame.viewport * vec2f(0.25, 0.5)) / guides.pen - 5.0);
    let ring = mix(BACKDROP, vec3f(1.0), within(0.6, from_ring));
    return vec4f(mix(picture, ring, within(1.5, from_ring) * f32(has_ray)), 1.0);
}
