// glTF's metallic-roughness shading, under the sun and the sky.

// As an `override`, it is known when the loop in `sunlit` is compiled, so the loop can be unrolled.
override shadow_samples = 9;
override unlit = false;
override fill_light = false;

const PI = 3.14159265;

fn fifth_power(x: f32) -> f32 {
    return x * x * x * x * x;
}

// The GGX distribution, height-correlated Smith visibility and Schlick's Fresnel, as the glTF specification gives them.
fn sun_reflection(surface: Surface, diffuse: vec3f, f0: vec3f, view: vec3f, n_dot_v: f32, n_dot_l: f32) -> vec3f {
    let halfway = normalize(view + frame.toward_sun);
    let n_dot_h = saturate(dot(surface.normal, halfway));
    let alpha = max(surface.roughness * surface.roughness, 0.004);
    let alpha2 = alpha * alpha;
    let spread = n_dot_h * n_dot_h * (alpha2 - 1.0) + 1.0;
    let masking = n_dot_l * sqrt(mix(n_dot_v * n_dot_v, 1.0, alpha2)) + n_dot_v * sqrt(mix(n_dot_l * n_dot_l, 1.0, alpha2));
    let specular = 0.5 * alpha2 / (spread * spread * masking);
    let grazing = fifth_power(1.0 - saturate(dot(view, halfway)));
    return (diffuse * (0.96 * (1.0 - grazing)) + mix(f0, vec3f(1.0), grazing) * specular) * (n_dot_l / PI);
}

fn light_surface(in: Varyings, surface: Surface, exposure: f32) -> vec4f {
    if unlit {
        return vec4f(surface.color, surface.alpha);
    }
    let view = normalize(frame.eye - in.position);
    let n_dot_v = clamp(abs(dot(surface.normal, view)), 1e-3, 1.0);
    let n_dot_l = dot(surface.normal, frame.toward_sun);
    let diffuse = surface.color * (1.0 - surface.metallic);
    let f0 = mix(vec3f(0.04), surface.color, surface.metallic);

    let gloss = 1.0 - surface.roughness;
    let mirror = mix(f0, vec3f(1.0), fifth_power(1.0 - n_dot_v) * gloss * gloss);
    let reflected_up = 2.0 * n_dot_v * surface.normal.y - view.y;
    var sky = diffuse * sky_diffuse(surface.normal.y) + mirror * sky_specular(reflected_up, surface.roughness);
    if fill_light {
        sky += diffuse * fill_diffuse(n_dot_v) + mirror * fill_specular(view, n_dot_v, reflected_up, surface.roughness);
    }
    var light = sky * surface.occlusion + surface.emissive;
    if n_dot_l > 0.0 {
        let lit = sunlit(in.position, surface.smooth_normal);
        light += SUN * lit * sun_reflection(surface, diffuse, f0, view, n_dot_v, n_dot_l);
    }

    var color = tone_map(light * exposure);
    // Only the ground reaches this far out. It melts into the backdrop, and so shows no edge.
    let outward = dot(in.position.xz, in.position.xz);
    if outward > 1.44 {
        let backdrop = mix(sky_backdrop(-view), frame.background.rgb, frame.background.a);
        color = mix(color, backdrop, smoothstep(1.2, frame.ground_radius, sqrt(outward)));
    }
    return vec4f(color, surface.alpha);
}

@fragment
fn shade(in: Varyings, @builtin(front_facing) front_facing: bool) -> @location(0) vec4f {
    return light_surface(in, read_surface(in, front_facing), frame.exposure);
}
