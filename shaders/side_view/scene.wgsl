// Fragment stages for the frame's own draws, as the view from the side makes them again.

// Whether the camera's pipeline clips at the near and far planes.
override clips = false;
override cut_open = false;
override closed = false;

// What the camera's planes clip away is left as faint stripes.
fn faded_if_clipped(color: vec3f, pixel: vec4f) -> vec4f {
    let ndc = (pixel.xy / frame.viewport - 0.5) * vec2f(2.0, -2.0);
    let distance = dot(guides.camera_distance, vec4f(ndc, pixel.z, 1.0));
    // Reversed depth swaps the two planes, so either may come first.
    let is_between = (distance - frame.near_far.x) * (distance - frame.near_far.y) <= 0.0;
    let stripe = abs(fract((pixel.x + pixel.y) / (6.0 * guides.pen)) - 0.5);
    let faded = mix(BACKDROP, color, mix(0.05, 0.45, smoothstep(0.3, 0.45, stripe)));
    return vec4f(select(faded, color, is_between || !clips), 1.0);
}

// Lit from the viewer and from above, so that no side is too dark to read.
@fragment
fn paint_surface(in: Varyings, @builtin(front_facing) front_facing: bool) -> @location(0) vec4f {
    let surface = read_surface(in, front_facing);
    let facing = abs(dot(surface.smooth_normal, normalize(frame.eye - in.position)));
    let color = (surface.color + 0.03) * (0.65 + 0.5 * facing + 0.3 * surface.smooth_normal.y);
    if !cut_open {
        return faded_if_clipped(color, in.clip);
    }
    // The inside of a closed mesh shows only through the cut. Painted flat, it looks like the face of that cut.
    let is_cut = closed && !front_facing;
    let beyond = mix(BACKDROP, color, 0.16 * exp(-40.0 * in.clip.z));
    return vec4f(select(beyond, 0.6 * surface.color + 0.02, is_cut), 1.0);
}

// For a draw that leaves no colour of its own, such as a shadow volume.
@fragment
fn paint_volume(@builtin(position) pixel: vec4f) -> @location(0) vec4f {
    return faded_if_clipped(vec3f(0.13, 0.09, 0.26), pixel);
}

// Every texel of the target is the same pixel. A fragment marks only those that stand for its own distance.
@fragment
fn mark_distance(in: Varyings, @builtin(front_facing) front_facing: bool) -> @location(0) vec4f {
    _ = read_surface(in, front_facing);
    let distance = (frame.clip_from_world * vec4f(in.position, 1.0)).w;
    let along = (distance - guides.ray_distances.x) / (guides.ray_distances.y - guides.ray_distances.x);
    return vec4f(step(abs(along * RAY_TEXELS - in.clip.x), 0.75));
}
