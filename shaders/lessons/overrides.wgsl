// `shadow_samples` and `normal_map` are declared further up, and set by name. With an id, a name no longer serves.
@id(7) override exposure = 1.0;

fn light_exposed(in: Varyings, surface: Surface) -> vec4f {
    return light_surface(in, surface, exposure);
}

@fragment
fn shade_exposed(in: Varyings, @builtin(front_facing) front_facing: bool) -> @location(0) vec4f {
    return light_exposed(in, read_surface(in, front_facing));
}
