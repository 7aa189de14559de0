struct Fullscreen {
    @builtin(position) pixel: vec4f,
    @location(0) ndc: vec2f,
}

// One triangle, large enough to overhang the target. It needs no vertex buffer, and has no diagonal seam.
@vertex
fn fullscreen(@builtin(vertex_index) index: u32) -> Fullscreen {
    let ndc = vec2f(f32(index & 1u), f32(index >> 1u)) * 4.0 - 1.0;
    return Fullscreen(vec4f(ndc, 1.0, 1.0), ndc);
}
