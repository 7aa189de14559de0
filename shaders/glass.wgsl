// Glass shows the picture that was drawn before it: bent, blurred and tinted. src/passes/glass.rs explains the passes.

// `shade_glass` binds the picture of what is behind the glass, and `shade_beside_glass` the glass's depth.
@group(3) @binding(0) var screen_map: texture_2d<f32>;
@group(3) @binding(1) var screen_sampler: sampler;

// How wide the roughest glass spreads a point, in radii of the model.
const WIDEST_BLUR = 0.4;

fn screen_uv(clip: vec4f) -> vec2f {
    return clip.xy / max(clip.w, 1e-9) * vec2f(0.5, -0.5) + 0.5;
}

// The mean colour of a patch of the picture, around a point of the world.
fn blurred_picture(position: vec3f, width: f32) -> vec3f {
    let clip = frame.clip_from_world * vec4f(position, 1.0);
    let size = vec2f(textureDimensions(screen_map));
    let clip_y_from_world = transpose(frame.clip_from_world)[1].xyz;
    let texels = max(width * length(clip_y_from_world) / max(clip.w, 1e-9) * size.y / 2.0, 1.0);

    // One sample of a small level would show its texels as squares. Four, of the next larger level, round them off.
    let level = max(log2(texels) - 0.5, 0.0);
    let reach = (texels - 1.0) * 0.35 / size;
    var sum = vec3f(0.0);
    for (var tap = 0; tap < 4; tap++) {
        let corner = vec2f(vec2i(tap % 2, tap / 2) * 2 - 1);
        sum += textureSampleLevel(screen_map, screen_sampler, screen_uv(clip) + corner * reach, level).rgb;
    }
    return sum / 4.0;
}

@fragment
fn shade_glass(in: Varyings, @builtin(front_facing) front_facing: bool) -> @location(0) vec4f {
    let surface = read_surface(in, front_facing);
    let layers = read_layers(in, surface, front_facing);
    let shaded = light_layers(in, surface, layers, layers.transmission);

    // A thin wall bends a ray twice, and so not at all. In a volume, the ray is followed for its thickness.
    var exit = in.position;
    var kept = shaded.transmittance;
    if has_volume {
        let ray = normalize(in.position - frame.eye);
        exit += refract(ray, faceForward(surface.normal, ray, surface.normal), 1.0 / layers.ior) * layers.thickness;
        kept *= exp(-layers.absorption * layers.thickness);
    }
    // With an index of 1 nothing is bent, however rough the surface.
    let blur = WIDEST_BLUR * shaded.roughness * shaded.roughness * saturate(2.0 * layers.ior - 2.0);
    // The picture has been exposed and tone-mapped already.
    return vec4f(saturate(shaded.color.rgb + kept * blurred_picture(exit, blur)), shaded.color.a);
}

// A blended surface is drawn before the glass and again after it. Each of its fragments is kept only once.
override after_glass = false;

// So that a label which lies on the glass counts as in front of it.
const DEPTH_TOLERANCE = 1e-5;

@fragment
fn shade_beside_glass(in: Varyings, @builtin(front_facing) front_facing: bool) -> @location(0) vec4f {
    let color = layered_color(in, front_facing);
    let clip = frame.clip_from_world * vec4f(in.position, 1.0);
    // Reversed depth puts the far plane at 0.
    let far = select(0.0, 1.0, frame.near_far.x < frame.near_far.y);
    let glass_nearness = abs(textureSampleLevel(screen_map, screen_sampler, screen_uv(clip), 0.0).r - far);
    let covers_glass = glass_nearness > 0.0 && abs(clip.z / clip.w - far) > glass_nearness - DEPTH_TOLERANCE;
    if covers_glass != after_glass {
        discard;
    }
    return color;
}
