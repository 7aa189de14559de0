// Fragment stages that stand in for `shade`, each showing one of its inputs.
// All read the surface, so that a cut-out keeps its holes.

@fragment
fn show_base_color(in: Varyings, @builtin(front_facing) front_facing: bool) -> @location(0) vec4f {
    let surface = read_surface(in, front_facing);
    return vec4f(surface.color, surface.alpha);
}

@fragment
fn show_normal(in: Varyings, @builtin(front_facing) front_facing: bool) -> @location(0) vec4f {
    return as_shown(saturate(read_surface(in, front_facing).normal * 0.5 + 0.5));
}

@fragment
fn show_depth(in: Varyings, @builtin(front_facing) front_facing: bool) -> @location(0) vec4f {
    _ = read_surface(in, front_facing);
    return depth_grey((frame.clip_from_world * vec4f(in.position, 1.0)).w);
}

@fragment
fn show_facing(in: Varyings, @builtin(front_facing) front_facing: bool) -> @location(0) vec4f {
    let toward_eye = abs(dot(read_surface(in, front_facing).smooth_normal, normalize(frame.eye - in.position)));
    let tint = select(vec3f(230.0, 159.0, 0.0), vec3f(0.0, 114.0, 178.0), front_facing) / 255.0;
    return as_shown(tint * mix(0.6, 1.0, toward_eye));
}

// The last level that the sampler may read: 0 while mipmaps are off.
override last_level = 16.0;

// The level of the base colour map whose texels are nearest to a pixel in size. Grey where there is no map.
@fragment
fn show_mip_level(in: Varyings, @builtin(front_facing) front_facing: bool) -> @location(0) vec4f {
    let size = vec2f(textureDimensions(base_color_map));
    let texel = uv_of(BASE_COLOR, load_factors(in.material), in.uvs) * size;
    let footprint = max(length(dpdx(texel)), length(dpdy(texel)));
    _ = read_surface(in, front_facing);
    let longest = max(size.x, size.y);
    if longest == 1.0 {
        return as_shown(vec3f(0.6));
    }
    return scale_step(u32(min(round(log2(max(footprint, 1.0))), min(last_level, floor(log2(longest) + 1e-4)))));
}

// Blended additively, this counts the fragments that pass the depth test.
@fragment
fn count(in: Varyings, @builtin(front_facing) front_facing: bool) -> @location(0) vec4f {
    _ = read_surface(in, front_facing);
    return vec4f(1.0);
}
