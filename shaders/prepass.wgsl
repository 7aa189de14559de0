// The scene's depth as the camera sees it. The forward pass tests for `equal`, so both must compute the very same
// position: `@invariant` forbids the compiler to rearrange the arithmetic differently in the two.
@vertex
fn opaque(@location(0) position: vec3f, instance: Instance) -> @builtin(position) @invariant vec4f {
    return frame.clip_from_world * vec4f(world_position(instance, position), 1.0);
}

@vertex
fn cut_out(
    @location(0) position: vec3f,
    instance: Instance,
    @location(6) uvs: vec4f,
    @location(8) color: vec4f,
) -> CutOut {
    let clip = frame.clip_from_world * vec4f(world_position(instance, position), 1.0);
    return CutOut(clip, uvs, color, instance.material);
}
