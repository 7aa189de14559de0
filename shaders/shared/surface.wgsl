// From a vertex to the material under a fragment. Each `override` changes the shape of the code: the compiler drops
// the branches that a pipeline does not take.
override mirrored = false;
override detailed = false;
override normal_map = false;
override flat_shaded = false;
override cut_out = false;
override blended = false;
override has_volume = false;
override flip_back_normals = true;

struct Varyings {
    @builtin(position) @invariant clip: vec4f,
    @location(0) position: vec3f,
    @location(1) normal: vec3f,
    @location(2) @interpolate(flat, either) material: u32,
    @location(3) uvs: vec4f,
    @location(4) tangent: vec4f,
    @location(5) color: vec4f,
    // How much the instance stretches the thickness of glass.
    @location(6) scale: f32,
}

fn unit_or_zero(v: vec3f) -> vec3f {
    return v * inverseSqrt(max(dot(v, v), 1e-36));
}

fn place(position: vec3f, normal: vec3f, instance: Instance) -> Varyings {
    var out: Varyings;
    out.position = world_position(instance, position);
    out.clip = frame.clip_from_world * vec4f(out.position, 1.0);
    out.normal = unit_or_zero(world_normal(instance, normal)) * select(1.0, -1.0, mirrored);
    out.material = instance.material;
    if has_volume {
        let inward = select(normal, vec3f(1.0), all(normal == vec3f(0.0)));
        out.scale = length(world_tangent(instance, normalize(inward)));
    }
    return out;
}

@vertex
fn plain_vertex(@location(0) position: vec3f, instance: Instance, @location(5) normal: vec3f) -> Varyings {
    return place(position, normal, instance);
}

@vertex
fn detailed_vertex(
    @location(0) position: vec3f,
    instance: Instance,
    @location(5) normal: vec3f,
    @location(6) uvs: vec4f,
    @location(7) tangent: vec4f,
    @location(8) color: vec4f,
) -> Varyings {
    var out = place(position, normal, instance);
    out.uvs = uvs;
    out.tangent = vec4f(unit_or_zero(world_tangent(instance, tangent.xyz)), tangent.w * select(1.0, -1.0, mirrored));
    out.color = color;
    return out;
}

struct Surface {
    color: vec3f,
    alpha: f32,
    emissive: vec3f,
    metallic: f32,
    // Both point out of the side that is seen. `smooth_normal` leaves out the normal map.
    normal: vec3f,
    smooth_normal: vec3f,
    roughness: f32,
    occlusion: f32,
}

// -1 where the normal must be turned round to face the camera.
fn seen_side(front_facing: bool) -> f32 {
    return select(-1.0, 1.0, front_facing || !flip_back_normals);
}

// `encoded` is what a normal map holds at `uv`.
fn mapped_normal(in: Varyings, normal: vec3f, encoded: vec4f, uv: vec2f, scale: f32) -> vec3f {
    let texel = encoded.xyz * 2.0 - 1.0;

    // A mesh without tangents gets them from how position and texture coordinates change across the screen.
    let uv_steps = mat2x2f(dpdx(uv), dpdy(uv));
    let position_steps = mat2x3f(dpdx(in.position), dpdy(in.position));
    var given = in.tangent;
    if abs(given.w) < 0.01 {
        let orientation = sign(uv_steps[0].x * uv_steps[1].y - uv_steps[0].y * uv_steps[1].x);
        let along_u = position_steps * vec2f(uv_steps[1].y, -uv_steps[0].y) * orientation;
        let against_v = position_steps * vec2f(uv_steps[1].x, -uv_steps[0].x) * orientation;
        given = vec4f(along_u, dot(cross(normal, along_u), against_v));
    }
    let tangent = unit_or_zero(given.xyz - normal * dot(given.xyz, normal));
    let bitangent = cross(normal, tangent) * sign(given.w);
    return normalize((tangent * texel.x + bitangent * texel.y) * scale + normal * max(texel.z, 1e-3));
}

fn read_surface(in: Varyings, front_facing: bool) -> Surface {
    let factors = load_factors(in.material);
    let side = seen_side(front_facing);
    var normal = unit_or_zero(in.normal);
    if flat_shaded {
        let across = unit_or_zero(cross(dpdx(in.position), dpdy(in.position)));
        normal = across * sign(dot(across, frame.eye - in.position)) * side;
    }

    var surface = Surface(
        factors.base_color, factors.alpha, factors.emissive, factors.metallic,
        normal * side, normal * side, factors.roughness, 1.0,
    );
    if detailed {
        let base = mapped_base_color(factors, in.uvs, in.color);
        let metallic_roughness = textureSample(
            metallic_roughness_map, metallic_roughness_sampler, uv_of(METALLIC_ROUGHNESS, factors, in.uvs),
        );
        let occlusion = textureSample(occlusion_map, occlusion_sampler, uv_of(OCCLUSION, factors, in.uvs));
        surface.color = base.rgb;
        surface.alpha = base.a;
        surface.roughness *= metallic_roughness.g;
        surface.metallic *= metallic_roughness.b;
        surface.occlusion = mix(1.0, occlusion.r, factors.occlusion_strength);
        surface.emissive *= textureSample(emissive_map, emissive_sampler, uv_of(EMISSIVE, factors, in.uvs)).rgb;
    }
    if normal_map {
        let uv = uv_of(NORMAL, factors, in.uvs);
        let texel = textureSample(tangent_normal_map, tangent_normal_sampler, uv);
        surface.normal = mapped_normal(in, normal, texel, uv, factors.normal_scale) * side;
    }
    if cut_out {
        if is_hole(surface.alpha, factors) {
            discard;
        }
    } else if partly_solid {
        if surface.alpha >= FULL_ALPHA {
            discard;
        }
    }
    surface.alpha = select(1.0, surface.alpha, blended);
    return surface;
}
