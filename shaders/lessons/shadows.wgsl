// What a shadow pass had to do before depth could be read as a texture: write depth as a colour too.
@fragment
fn depth_as_color(@builtin(position) pixel: vec4f) -> @location(0) vec4f {
    return vec4f(vec3f(1.0 - pixel.z), 1.0);
}

@fragment
fn holed_depth_as_color(in: CutOut) -> @location(0) vec4f {
    punch_holes(in);
    return vec4f(vec3f(1.0 - in.clip.z), 1.0);
}

// The twelve edges of the box that the sun sees, as a line list: four along each axis.
@vertex
fn box_edge(@builtin(vertex_index) index: u32) -> @builtin(position) vec4f {
    let bits = vec3f(vec3u(index, index >> 1u, index >> 2u) & vec3u(1u));
    let corner = select(select(bits, bits.zxy, index >= 8u), bits.yzx, index >= 16u);
    // The matrix for normals is the inverse transpose, so multiplying from the left inverts the light's matrix.
    let world = ((corner - 0.5) * vec3f(2.0, 2.0, 1.0)) * frame.light_clip_from_world_normal;
    let clip = frame.clip_from_world * vec4f(world, 1.0);
    // Near and far fit the scene and not the box.
    return vec4f(clip.xy, clamp(clip.z, 0.0, clip.w * 0.99999), clip.w);
}

@fragment
fn box_color() -> @location(0) vec4f {
    return vec4f(0.75, 0.13, 0.0, 1.0);
}
