// The forward pass's shading, made as costly as the reader likes.
override rounds = 0;

// Each round folds the last one's result, so the compiler can skip none of them.
fn marble(position: vec3f) -> f32 {
    var point = position * 40.0;
    for (var i = 0; i < rounds; i++) {
        point += sin(point.yzx * 1.3 + f32(i)) * (0.9 / f32(i + 1));
    }
    return select(0.8 + 0.2 * sin(point.x + point.y + point.z), 1.0, rounds == 0);
}

@fragment
fn shade_marble(in: Varyings, @builtin(front_facing) front_facing: bool) -> @location(0) vec4f {
    var surface = read_surface(in, front_facing);
    surface.color *= marble(in.position);
    return light_surface(in, surface, frame.exposure);
}
