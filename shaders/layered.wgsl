// Shading for a material with layers. From the bottom up: the usual surface, a thin film, sheen, and a clear coat.

// The share of the light that white sheen reflects. A fit to the integral of the BRDF in `sheen_light`.
fn sheen_albedo(n_dot_v: f32, roughness: f32) -> f32 {
    return saturate(0.14 * roughness * roughness + 0.34 / roughness * pow(1.0001 - n_dot_v, 0.3 + 0.8 / roughness));
}

// Fibres that stand up from the surface: the "Charlie" distribution, with Ashikhmin's visibility.
fn sheen_light(normal: vec3f, roughness: f32, lighting: Lighting) -> vec3f {
    let n_dot_v = facing(normal, lighting.view);
    let n_dot_l = saturate(dot(normal, frame.toward_sun));
    let n_dot_h = dot(normal, unit_or_zero(lighting.view + frame.toward_sun));
    let sharpness = 1.0 / (roughness * roughness);
    let distribution = (2.0 + sharpness) * pow(max(1.0 - n_dot_h * n_dot_h, 1e-6), sharpness / 2.0) / (2.0 * PI);
    let visibility = 0.25 / (n_dot_l + n_dot_v - n_dot_l * n_dot_v);
    let sky = ambient_diffuse(normal, lighting.view, n_dot_v) * sheen_albedo(n_dot_v, roughness) * lighting.occlusion;
    return sky + SUN * (lighting.sun * distribution * visibility * n_dot_l);
}

struct Shaded {
    // What the surface reflects and emits, as it is shown.
    color: vec4f,
    // The share of the light from behind that comes through.
    transmittance: vec3f,
    roughness: f32,
}

fn light_layers(in: Varyings, surface: Surface, layers: Layers, transmission: f32) -> Shaded {
    let lighting = Lighting(normalize(frame.eye - in.position), sunlit(in.position, surface.smooth_normal), surface.occlusion);
    let n_dot_v = facing(surface.normal, lighting.view);
    var dielectric_f0 = vec3f(USUAL_F0);
    var dielectric_f90 = 1.0;
    if has_specular {
        dielectric_f0 = min(layers.specular_color, vec3f(1.0)) * layers.specular;
        dielectric_f90 = layers.specular;
    }
    var base = reflector_with(surface, dielectric_f0, dielectric_f90);
    if has_iridescence {
        base = with_film(base, layers.film, surface, dielectric_f0, n_dot_v);
    }
    if has_glossiness {
        base.roughness = 1.0 - layers.glossiness;
    }

    // Glass passes on the light that a matte surface would scatter back.
    let entering = 1.0 - mix(base.dielectric.x, base.dielectric.y, sky_grazing(n_dot_v, base.roughness));
    var transmittance = base.diffuse * transmission * entering;
    base.diffuse *= 1.0 - transmission;
    var light = reflected_light(base, lighting);

    if has_sheen {
        let roughness = max(layers.sheen_roughness, 0.07);
        let uncovered = 1.0 - brightest(layers.sheen_color) * sheen_albedo(n_dot_v, roughness);
        light = light * uncovered + layers.sheen_color * sheen_light(surface.normal, roughness, lighting);
        transmittance *= uncovered;
    }
    light += surface.emissive;
    if has_clearcoat {
        // A perfect mirror, mixed in by its Fresnel term. It dims the emitted light too.
        let coat = Reflector(layers.clearcoat_normal, layers.clearcoat_roughness, vec3f(0.0), vec3f(1.0), vec3f(1.0), vec2f(1.0));
        let share = layers.clearcoat * mix(USUAL_F0, 1.0, fifth_power(1.0 - facing(coat.normal, lighting.view)));
        light = mix(light, reflected_light(coat, lighting), share);
        transmittance *= 1.0 - share;
    }
    return Shaded(vec4f(tone_map(light * frame.exposure), surface.alpha), transmittance, base.roughness);
}

// With no picture of what is behind it, glass is drawn as if it were solid.
fn layered_color(in: Varyings, front_facing: bool) -> vec4f {
    let surface = read_surface(in, front_facing);
    if has_specular || has_iridescence || has_sheen || has_clearcoat || has_transmission {
        return light_layers(in, surface, read_layers(in, surface, front_facing), 0.0).color;
    }
    return light_surface(in, surface, frame.exposure);
}

@fragment
fn shade_layered(in: Varyings, @builtin(front_facing) front_facing: bool) -> @location(0) vec4f {
    return layered_color(in, front_facing);
}
