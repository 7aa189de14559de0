// Drawn at the far plane after the opaque meshes, so the depth test skips every pixel that they cover.
@fragment
fn sky(in: Fullscreen) -> @location(0) vec4f {
    return vec4f(sky_backdrop(normalize(frame.ray_from_ndc * vec3f(in.ndc, 1.0))), 1.0);
}
