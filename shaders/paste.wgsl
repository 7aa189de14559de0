// Copies a crop to its place in the picture, texel for pixel.
@group(1) @binding(0) var inset: texture_2d<f32>;

// Two triangles, on the near plane.
@vertex
fn rectangle(@builtin(vertex_index) index: u32) -> @builtin(position) vec4f {
    let corner = index / 3u + index % 3u;
    let pixel = frame.crop.xy + frame.crop.zw * vec2f(f32(corner & 1u), f32(corner >> 1u));
    return vec4f((pixel / frame.viewport * 2.0 - 1.0) * vec2f(1.0, -1.0), 0.0, 1.0);
}

@fragment
fn paste(@builtin(position) pixel: vec4f) -> @location(0) vec4f {
    return textureLoad(inset, vec2u(pixel.xy - frame.crop.xy), 0);
}
