// Iridescence. Light that bounces inside a thin film comes out late, so it strengthens some wavelengths of the light that
// the film's top reflects, and cancels others. This is Belcour and Barla's model, as KHR_materials_iridescence simplifies it.

// The mean of cos(2 * PI * delay / wavelength) over the spectrum, as the eye sees it. The delay is in nanometres.
// The eye's response is fitted with four Gaussians: two for CIE X, and one each for Y and Z. The mean over a Gaussian
// is a cosine that fades, so no wavelength has to be sampled, and a thick film turns grey as it should.
fn fringe_color(delay: f32) -> vec3f {
    const WAVES_PER_NM = vec4f(1.6810e-3, 2.2399e-3, 1.7953e-3, 2.2084e-3);
    const SPREADS = vec4f(4.3278e-9, 4.5282e-9, 9.3046e-9, 6.6121e-9);
    const AREAS = vec4f(0.8466, 0.1539, 1.0002, 1.0011);
    const RGB_FROM_XYZ = mat3x3f(3.2405, -0.9693, 0.0556, -1.5371, 1.8760, -0.2040, -0.4985, 0.0416, 1.0572);
    let phase = 2.0 * PI * delay;
    let bands = AREAS * cos(WAVES_PER_NM * phase) * exp(-SPREADS * phase * phase);
    return RGB_FROM_XYZ * vec3f(bands.x + bands.y, bands.zw);
}

// The share of the light that a film reflects, together with a base that would reflect `base_f0` head-on without it.
fn film_reflectance(film: Film, base_f0: vec3f, n_dot_v: f32) -> vec3f {
    // Snell's law. The film's index is at least 1, so the ray always gets in.
    let cos_inside = sqrt(1.0 - (1.0 - n_dot_v * n_dot_v) / (film.ior * film.ior));
    let delay = 2.0 * film.ior * film.thickness * cos_inside;

    // The amplitudes that the film's two sides reflect head-on, from within. A negative one turns the wave over.
    let base_amplitude = sqrt(clamp(base_f0, vec3f(0.0), vec3f(0.9999)));
    let base_ior = (1.0 + base_amplitude) / (1.0 - base_amplitude);
    let top_amplitude = (film.ior - 1.0) / (film.ior + 1.0);
    let bottom_amplitude = (film.ior - base_ior) / (film.ior + base_ior);
    let top = mix(top_amplitude * top_amplitude, 1.0, fifth_power(1.0 - n_dot_v));
    let bottom = mix(bottom_amplitude * bottom_amplitude, vec3f(1.0), fifth_power(saturate(1.0 - cos_inside)));

    // What all the bounces inside would add if light were not a wave.
    let entering = 1.0 - top;
    let bounced = entering * entering * bottom / (1.0 - top * bottom);
    // Waves that are one round trip apart interfere, and so do those that are two apart. The rest are too faint to matter.
    let round_trip = sqrt(top * bottom) * select(vec3f(1.0), vec3f(-1.0), bottom_amplitude < vec3f(0.0));
    let fringes = round_trip * (fringe_color(delay) + round_trip * fringe_color(2.0 * delay));
    return saturate(top + bounced + 2.0 * (bounced - entering) * fringes);
}

// The film's reflectance takes the place of Schlick's. It allows for the angle already, so it goes into both f0 and f90.
fn with_film(base: Reflector, film: Film, surface: Surface, dielectric_f0: vec3f, n_dot_v: f32) -> Reflector {
    let on_dielectric = film_reflectance(film, dielectric_f0, n_dot_v);
    let reflectance = mix(on_dielectric, film_reflectance(film, surface.color, n_dot_v), surface.metallic);
    let share = select(0.0, film.strength, film.thickness > 0.0);
    var coated = base;
    coated.f0 = mix(base.f0, reflectance, share);
    coated.f90 = mix(base.f90, reflectance, share);
    coated.dielectric = mix(base.dielectric, vec2f(brightest(on_dielectric)), share);
    return coated;
}
