// The scene's depth as the sun sees it. Opaque meshes run this vertex stage and nothing else.
@vertex
fn opaque(@location(0) position: vec3f, instance: Instance) -> @builtin(position) vec4f {
    return frame.light_clip_from_world * vec4f(world_position(instance, position), 1.0);
}

@vertex
fn cut_out(
    @location(0) position: vec3f,
    instance: Instance,
    @location(6) uvs: vec4f,
    @location(8) color: vec4f,
) -> CutOut {
    let clip = frame.light_clip_from_world * vec4f(world_position(instance, position), 1.0);
    return CutOut(clip, uvs, color, instance.material);
}
