@group(0) @binding(0) var<uniform> clip_from_world: mat4x4f;
@group(0) @binding(1) var daisy: texture_2d<f32>;
@group(0) @binding(2) var magnify: sampler;

struct Varyings {
    @builtin(position) clip: vec4f,
    @location(0) uv: vec2f,
}

// From 0 to 1, for a strip of four vertices.
fn corner(index: u32) -> vec2f {
    return vec2f(vec2(index % 2, index / 2));
}

@vertex
fn cover(@builtin(vertex_index) index: u32) -> Varyings {
    return Varyings(vec4f(corner(index) * 2 - 1, 0, 1), corner(index));
}

// Each texel is either opaque, or transparent black.
@fragment
fn paint_daisy(in: Varyings) -> @location(0) vec4f {
    let point = in.uv * 2 - 1;
    let petal = 0.3 + 0.59 * sqrt(max(cos(8 * atan2(point.y, point.x)) * 0.52 + 0.48, 0));
    let color = select(vec3f(1), vec3f(1, 0.75, 0.15), length(point) < 0.26);
    return select(vec4f(0), vec4f(color, 1), length(point) < petal);
}

@vertex
fn place_daisy(@builtin(vertex_index) index: u32, @builtin(instance_index) instance: u32) -> Varyings {
    // Where each is, and its width. The tip of a petal of the first is at the middle of the picture.
    var daisies = array(vec3f(-0.875, 0, 2), vec3f(0.7, 0.42, 1.2), vec3f(1.35, -0.5, 1.1));
    let point = daisies[instance].xy + daisies[instance].z * (corner(index) - 0.5);
    return Varyings(clip_from_world * vec4f(point, 0, 1), corner(index));
}

// Halfway between the two kinds of texel, this gives half the white and half the alpha.
// So the colour has already been multiplied by its alpha.
@fragment
fn sample_daisy(in: Varyings) -> @location(0) vec4f {
    return textureSample(daisy, magnify, in.uv);
}
