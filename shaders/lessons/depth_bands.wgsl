// Shows a depth buffer without reading it, which WebGL2 cannot do with several samples.
// 32 sheets are drawn from far to near, each lighter than the last, and each only where the scene is nearer still.
struct Sheet {
    @builtin(position) clip: vec4f,
    @location(0) grey: f32,
}

@vertex
fn sheet(@builtin(vertex_index) index: u32, @builtin(instance_index) sheet: u32) -> Sheet {
    let nearness = f32(sheet + 1u) / 33.0;
    return Sheet(vec4f(f32(index & 1u) * 4.0 - 1.0, f32(index >> 1u) * 4.0 - 1.0, 1.0 - nearness, 1.0), nearness * nearness);
}

@fragment
fn paint(in: Sheet) -> @location(0) vec4f {
    return vec4f(vec3f(in.grey), 1.0);
}
