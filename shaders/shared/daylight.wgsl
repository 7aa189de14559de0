// The light of the scene: a sun and a sky, in linear units, and the curve that fits them to a screen.
const SUN = vec3f(3.6, 3.2, 2.6);
const ZENITH = vec3f(0.17, 0.31, 0.58);
const HORIZON = vec3f(0.74, 0.72, 0.70);
const EARTH = vec3f(0.22, 0.18, 0.14);

// What a matte surface gathers from the sky, given how much it faces upward.
fn sky_diffuse(up: f32) -> vec3f {
    return mix(EARTH, mix(ZENITH, HORIZON, 0.12) * 0.75, up * 0.5 + 0.5);
}

// What a glossy surface mirrors. Roughness blurs the horizon away.
fn sky_specular(up: f32, roughness: f32) -> vec3f {
    let sharp = mix(EARTH, mix(HORIZON, ZENITH, saturate(up * 1.4)), saturate(0.5 + up / (0.04 + roughness)));
    return mix(sharp, sky_diffuse(up), roughness);
}

// A loaded model is lit from the camera's side too, as a photographer would light it. The more the sun lights that
// side itself, the less of this fill light there is, so that shadows stay clear and white does not burn out.
fn fill_diffuse(view: vec3f, n_dot_v: f32) -> f32 {
    return (0.17 + 0.55 * n_dot_v) * (1.0 - 0.85 * saturate(dot(view, frame.toward_sun)));
}

// In a mirror, that light is a lamp above the camera. Roughness spreads it, and keeps its total about the same.
fn fill_specular(view: vec3f, n_dot_v: f32, reflected_up: f32, roughness: f32) -> f32 {
    // The lamp is toward `view + RAISED * up`, so the reflected ray's dot products with those two are all it takes.
    const RAISED = 0.6;
    let along_view = 2.0 * n_dot_v * n_dot_v - 1.0;
    let toward_lamp = (along_view + RAISED * reflected_up) * inverseSqrt(1.0 + RAISED * (RAISED + 2.0 * view.y));
    let width = 0.03 + roughness * roughness;
    let falloff = width + max(1.0 - toward_lamp, 0.0);
    return 0.1 + 0.25 * roughness + 0.3 * width / (falloff * falloff);
}

// Linear up to a knee, so that colours stay true. Brighter light is squeezed below 1, and pales as it goes.
fn tone_map(color: vec3f) -> vec3f {
    const KNEE = 0.7;
    let peak = max(max(color.r, color.g), max(color.b, KNEE));
    let squeezed = 1.0 - (1.0 - KNEE) * (1.0 - KNEE) / (peak + 1.0 - 2.0 * KNEE);
    return mix(vec3f(squeezed), color * (squeezed / peak), 1.0 / (1.0 + 0.15 * (peak - squeezed)));
}

// The sky as the camera sees it, behind the scene.
fn sky_backdrop(ray: vec3f) -> vec3f {
    return tone_map(mix(HORIZON, ZENITH * 1.15, smoothstep(-0.3, 0.4, ray.y)) * frame.exposure);
}
