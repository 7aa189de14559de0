// Fullscreen fragment stages that turn a texture of data into a picture.
@group(1) @binding(0) var shown: texture_2d<f32>;
// WebGL2 reads a depth texture only through a sampler that does not filter.
@group(1) @binding(1) var nearest: sampler;

const PAPER = vec3f(0.08, 0.09, 0.11);

@fragment
fn show_overdraw(in: Fullscreen) -> @location(0) vec4f {
    let count = u32(textureLoad(shown, vec2u(in.pixel.xy), 0).r);
    if count == 0u {
        return vec4f(frame.background.rgb, 1.0);
    }
    return scale_step(count - 1u);
}

// Not every back end can read a float texture back, so the count leaves as two bytes.
@fragment
fn count_as_bytes(in: Fullscreen) -> @location(0) vec4f {
    // The pass that was counted may be smaller than the picture.
    let pixel = vec2u(in.pixel.xy);
    let count = select(0u, u32(textureLoad(shown, pixel, 0).r), all(pixel < textureDimensions(shown)));
    return vec4f(f32(count % 256u), f32(count / 256u), 0.0, 255.0) / 255.0;
}

@fragment
fn show_color(in: Fullscreen) -> @location(0) vec4f {
    return vec4f(textureSampleLevel(shown, nearest, in.pixel.xy / frame.viewport, 0.0).rgb, 1.0);
}

// How much of the width is on show. A view from the side takes the rest.
override width_share = 1.0;

// Centred, and square whatever the shape of the picture. White is nearest to the sun.
@fragment
fn show_shadow_map(in: Fullscreen) -> @location(0) vec4f {
    let room = frame.viewport * vec2f(width_share, 1.0);
    let uv = (in.pixel.xy - room / 2.0) / min(room.x, room.y) + 0.5;
    if any(uv < vec2f(0.0)) || any(uv >= vec2f(1.0)) {
        return as_shown(PAPER);
    }
    return as_shown(vec3f(1.0 - textureSampleLevel(shown, nearest, uv, 0.0).r));
}

@fragment
fn show_camera_depth(in: Fullscreen) -> @location(0) vec4f {
    let stored = textureSampleLevel(shown, nearest, in.pixel.xy / frame.viewport, 0.0).r;
    let near = frame.near_far.x;
    let far = frame.near_far.y;
    return depth_grey(near * far / (far - stored * (far - near)));
}

// Centred, and as large as fits. Alpha is 0 beside it.
fn fitted(pixel: vec2f) -> vec4f {
    let size = vec2f(textureDimensions(shown));
    let scale = min(frame.viewport.x / size.x, frame.viewport.y / size.y);
    let at = (pixel - frame.viewport / 2.0) / scale + size / 2.0;
    let is_inside = all(at >= vec2f(0.0)) && all(at < size);
    return select(vec4f(0.0), vec4f(textureLoad(shown, min(vec2u(at), vec2u(size) - 1u), 0).rgb, 1.0), is_inside);
}

@fragment
fn show_fitted(in: Fullscreen) -> @location(0) vec4f {
    let texel = fitted(in.pixel.xy);
    return mix(as_shown(PAPER), texel, texel.a);
}

@fragment
fn show_stored(in: Fullscreen) -> @location(0) vec4f {
    let texel = fitted(in.pixel.xy);
    return as_shown(mix(PAPER, saturate(texel.rgb), texel.a));
}

// A depth of 0 is white. The target's sRGB encoding spreads out those near 1, where a perspective puts most.
@fragment
fn show_stored_depth(in: Fullscreen) -> @location(0) vec4f {
    let texel = fitted(in.pixel.xy);
    return mix(as_shown(PAPER), vec4f(vec3f(1.0 - texel.r), 1.0), texel.a);
}

@fragment
fn show_mip_chain(in: Fullscreen) -> @location(0) vec4f {
    let texel = mip_chain(in.pixel.xy);
    return mix(as_shown(PAPER), texel, texel.a);
}

@fragment
fn show_stored_mip_chain(in: Fullscreen) -> @location(0) vec4f {
    let texel = mip_chain(in.pixel.xy);
    return as_shown(mix(PAPER, saturate(texel.rgb), texel.a));
}

// The levels side by side, each half the size of the last, from the first that suits the picture.
fn mip_chain(pixel: vec2f) -> vec4f {
    let size = textureDimensions(shown);
    let last = u32(log2(f32(max(size.x, size.y))) + 1e-4);
    var side = min(frame.viewport.y, frame.viewport.x / 2.0) * 0.9;
    var corner = (frame.viewport - vec2f(side * 2.1, side)) / 2.0;
    for (var level = u32(max(log2(f32(size.x) / side), 0.0)); level <= last; level++) {
        let uv = (pixel - corner) / side;
        if all(uv >= vec2f(0.0)) && all(uv < vec2f(1.0)) {
            let level_size = max(size >> vec2u(level), vec2u(1u));
            let texel = textureLoad(shown, vec2u(uv * vec2f(level_size)), i32(level));
            return vec4f(texel.rgb * texel.a, 1.0);
        }
        corner += vec2f(side + 2.0, side / 2.0);
        side /= 2.0;
    }
    return vec4f(0.0);
}
