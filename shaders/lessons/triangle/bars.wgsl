struct Bar {
    @builtin(position) position: vec4f,
    @location(0) color: vec3f,
}

// Two upright bars, each a strip of four vertices. The first is farther than the triangle, and the second is nearer.
@vertex
fn place(@builtin(vertex_index) corner: u32, @builtin(instance_index) bar: u32) -> Bar {
    let is_near = bar == 1;
    let x = select(-0.5, 0.125, is_near) + 0.25 * f32(corner % 2);
    let y = select(-1.0, 1.0, corner >= 2);
    return Bar(vec4f(x, y, select(0.75, 0.25, is_near), 1.0), vec3f(select(0.6, 0.2, is_near)));
}

@fragment
fn paint(bar: Bar) -> @location(0) vec4f {
    return vec4f(bar.color, 1.0);
}
