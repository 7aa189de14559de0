// glTF's metallic-roughness shading, under the sun and the sky.

// 0, 1, 9 or 25. As an `override`, it is known when the loop below is compiled, so the loop can be unrolled.
override shadow_samples = 9;

@group(2) @binding(0) var shadow_map: texture_depth_2d;
@group(2) @binding(1) var shadow_sampler: sampler_comparison;

const PI = 3.14159265;

// The share of the sun that reaches a point: the mean of a square of depth comparisons.
fn sunlit(position: vec3f, normal: vec3f) -> f32 {
    if shadow_samples == 0 {
        return 1.0;
    }
    let in_light = frame.light_clip_from_world * vec4f(position + normal * frame.shadow_lift, 1.0);
    let uv = in_light.xy * vec2f(0.5, -0.5) + 0.5;
    // The map holds only the model's box. Whatever lies beside it, such as most of the ground, is lit.
    if max(abs(in_light.x), abs(in_light.y)) > 1.0 {
        return 1.0;
    }
    // Each sample compares at the depth that the surface has there, or a slope would shadow itself.
    let plane = frame.light_clip_from_world_normal * normal;
    let slope = clamp(plane.xy * vec2f(-2.0, 2.0) / min(plane.z, -1e-6), vec2f(-frame.max_shadow_slope), vec2f(frame.max_shadow_slope));

    // One flat loop: drivers unroll it, where they leave two nested ones alone.
    let side = select(select(1, 3, shadow_samples == 9), 5, shadow_samples == 25);
    var lit = 0.0;
    for (var tap = 0; tap < shadow_samples; tap++) {
        let offset = vec2f(vec2i(tap % side, tap / side) - side / 2) * frame.shadow_texel;
        let depth = saturate(in_light.z + dot(slope, offset));
        lit += textureSampleCompareLevel(shadow_map, shadow_sampler, uv + offset, depth);
    }
    return lit / max(f32(shadow_samples), 1.0);
}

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

fn light_surface(in: Varyings, surface: Surface) -> vec4f {
    let view = normalize(frame.eye - in.position);
    let n_dot_v = clamp(abs(dot(surface.normal, view)), 1e-3, 1.0);
    let n_dot_l = dot(surface.normal, frame.toward_sun);
    let diffuse = surface.color * (1.0 - surface.metallic);
    let f0 = mix(vec3f(0.04), surface.color, surface.metallic);

    let gloss = 1.0 - surface.roughness;
    let mirror = mix(f0, vec3f(1.0), fifth_power(1.0 - n_dot_v) * gloss * gloss);
    let reflected_up = 2.0 * n_dot_v * surface.normal.y - view.y;
    let sky = diffuse * sky_diffuse(surface.normal.y) + mirror * sky_specular(reflected_up, surface.roughness);
    var light = sky * surface.occlusion + surface.emissive;
    if n_dot_l > 0.0 {
        let lit = sunlit(in.position, surface.smooth_normal);
        light += SUN * lit * sun_reflection(surface, diffuse, f0, view, n_dot_v, n_dot_l);
    }

    var color = tone_map(light);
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
    return light_surface(in, read_surface(in, front_facing));
}
