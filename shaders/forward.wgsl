// glTF's metallic-roughness shading, under the sun and the sky.

// As an `override`, it is known when the loop in `sunlit` is compiled, so the loop can be unrolled.
override shadow_samples = 9;
override unlit = false;
override fill_light = false;

const PI = 3.14159265;
// What most things but metal reflect head-on: those with an index of refraction of 1.5.
const USUAL_F0 = 0.04;

fn fifth_power(x: f32) -> f32 {
    return x * x * x * x * x;
}

fn brightest(color: vec3f) -> f32 {
    return max(max(color.r, color.g), color.b);
}

// The cosine of the angle between a normal and the view.
fn facing(normal: vec3f, view: vec3f) -> f32 {
    return clamp(abs(dot(normal, view)), 1e-3, 1.0);
}

// A glossy surface over a matte one.
struct Reflector {
    normal: vec3f,
    roughness: f32,
    diffuse: vec3f,
    // What the gloss reflects head-on, and at a grazing angle.
    f0: vec3f,
    f90: vec3f,
    // The same two, where it is not metal. Only the rest of the light reaches the matte surface.
    dielectric: vec2f,
}

fn reflector_with(surface: Surface, dielectric_f0: vec3f, dielectric_f90: f32) -> Reflector {
    return Reflector(
        surface.normal, surface.roughness, surface.color * (1.0 - surface.metallic),
        mix(dielectric_f0, surface.color, surface.metallic), vec3f(mix(dielectric_f90, 1.0, surface.metallic)),
        vec2f(brightest(dielectric_f0), dielectric_f90),
    );
}

fn reflector_of(surface: Surface) -> Reflector {
    return reflector_with(surface, vec3f(USUAL_F0), 1.0);
}

struct Lighting {
    view: vec3f,
    // The shares of the sun and of the sky that reach the point.
    sun: f32,
    occlusion: f32,
}

// The GGX distribution, height-correlated Smith visibility and Schlick's Fresnel, as the glTF specification gives them.
fn sun_reflection(it: Reflector, view: vec3f, n_dot_v: f32, n_dot_l: f32) -> vec3f {
    let halfway = normalize(view + frame.toward_sun);
    let n_dot_h = saturate(dot(it.normal, halfway));
    let alpha = max(it.roughness * it.roughness, 0.004);
    let alpha2 = alpha * alpha;
    let spread = n_dot_h * n_dot_h * (alpha2 - 1.0) + 1.0;
    let masking = n_dot_l * sqrt(mix(n_dot_v * n_dot_v, 1.0, alpha2)) + n_dot_v * sqrt(mix(n_dot_l * n_dot_l, 1.0, alpha2));
    let specular = 0.5 * alpha2 / (spread * spread * masking);
    let grazing = fifth_power(1.0 - saturate(dot(view, halfway)));
    let entering = 1.0 - mix(it.dielectric.x, it.dielectric.y, grazing);
    return (it.diffuse * entering + mix(it.f0, it.f90, grazing) * specular) * (n_dot_l / PI);
}

// Schlick's weight for light from the whole sky. Few of a rough surface's facets are at a grazing angle.
fn sky_grazing(n_dot_v: f32, roughness: f32) -> f32 {
    return fifth_power(1.0 - n_dot_v) * (1.0 - roughness) * (1.0 - roughness);
}

// What a matte surface gathers from all around: the sky, and a model's fill light.
fn ambient_diffuse(normal: vec3f, view: vec3f, n_dot_v: f32) -> vec3f {
    return sky_diffuse(normal.y) + select(0.0, fill_diffuse(view, n_dot_v), fill_light);
}

// What a glossy surface mirrors of those two.
fn ambient_specular(normal: vec3f, view: vec3f, n_dot_v: f32, roughness: f32) -> vec3f {
    let reflected_up = 2.0 * n_dot_v * normal.y - view.y;
    return sky_specular(reflected_up, roughness) + select(0.0, fill_specular(view, n_dot_v, reflected_up, roughness), fill_light);
}

fn reflected_light(it: Reflector, lighting: Lighting) -> vec3f {
    let n_dot_v = facing(it.normal, lighting.view);
    let n_dot_l = dot(it.normal, frame.toward_sun);
    let mirror = mix(it.f0, it.f90, sky_grazing(n_dot_v, it.roughness));
    // The sky's levels allow for the usual gloss. A stronger one leaves less light for the matte surface.
    let matte = it.diffuse * (1.0 - max(it.dielectric.x - USUAL_F0, 0.0) / (1.0 - USUAL_F0));
    let mirrored_light = ambient_specular(it.normal, lighting.view, n_dot_v, it.roughness);
    var light = matte * ambient_diffuse(it.normal, lighting.view, n_dot_v) + mirror * mirrored_light;
    if fill_light {
        // Gloss under so much light lays a grey veil over a colour. This takes it off, easing in so that nothing turns black.
        let grey = min(min(light.r, light.g), min(light.b, 2.0 * USUAL_F0));
        light -= grey - grey * grey / (4.0 * USUAL_F0);
    }
    light *= lighting.occlusion;
    if n_dot_l > 0.0 {
        light += SUN * lighting.sun * sun_reflection(it, lighting.view, n_dot_v, n_dot_l);
    }
    return light;
}

fn light_surface(in: Varyings, surface: Surface, exposure: f32) -> vec4f {
    if unlit {
        return vec4f(surface.color, surface.alpha);
    }
    let view = normalize(frame.eye - in.position);
    var sun = 0.0;
    if dot(surface.normal, frame.toward_sun) > 0.0 {
        sun = sunlit(in.position, surface.smooth_normal);
    }
    let light = reflected_light(reflector_of(surface), Lighting(view, sun, surface.occlusion)) + surface.emissive;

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
