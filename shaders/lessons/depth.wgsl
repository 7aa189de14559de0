// WebGL2 carries depth from -1 to 1 until after clipping, which rounds away the tiny values that reversed depth relies
// on. So there, the fragment stage works the depth out again and writes it itself.
struct Fragment {
    @location(0) color: vec4f,
    @builtin(frag_depth) depth: f32,
}

@fragment
fn shade_with_depth(in: Varyings, @builtin(front_facing) front_facing: bool) -> Fragment {
    let clip = frame.clip_from_world * vec4f(in.position, 1.0);
    return Fragment(light_surface(in, read_surface(in, front_facing), frame.exposure), clip.z / clip.w);
}
