// One shader for every strategy. Its flags are declared at the end, each as a `const`, an `override` or a variable that
// `load_flags` fills from uniforms. The code that reads them is the same in all three cases.
struct Material {
    color: vec3f,
    flags: u32,
}

@group(0) @binding(1) var<uniform> fog_uniform: vec4f;
@group(0) @binding(2) var pattern: texture_2d<f32>;
@group(0) @binding(3) var pattern_sampler: sampler;
// WebGL2 has no first instance. With instances in a vertex buffer, wgpu would set up its attributes again for every
// draw; with them here, it sets one uniform.
@group(0) @binding(4) var instances: texture_2d<f32>;
// The draw's one material, or all of them where one draw has all the objects.
@group(1) @binding(0) var<uniform> materials: array<Material, bound_materials>;

// A benchmark sets this to a new, tiny number. It reaches the output, so no cache can have seen the pipeline.
override salt = 0.0;

struct Varyings {
    @builtin(position) clip: vec4f,
    @location(0) position: vec3f,
    @location(1) normal: vec3f,
    @location(2) @interpolate(flat, either) material: u32,
}

@vertex
fn place(@location(0) position: vec3f, @location(5) normal: vec3f, @builtin(instance_index) index: u32) -> Varyings {
    let at = vec2u((index % 512u) * 4u, index / 512u);
    let instance = Instance(
        textureLoad(instances, at, 0),
        textureLoad(instances, at + vec2u(1u, 0u), 0),
        textureLoad(instances, at + vec2u(2u, 0u), 0),
        u32(textureLoad(instances, at + vec2u(3u, 0u), 0).x),
    );
    let world = world_position(instance, position);
    let turned = world_normal(instance, normal);
    let unit = turned * inverseSqrt(max(dot(turned, turned), 1e-36));
    return Varyings(frame.clip_from_world * vec4f(world, 1.0), world, unit, instance.material);
}

// Each round folds the last one's result, so the compiler can skip none of them.
fn ripples(start: vec3f) -> vec3f {
    var point = start;
    for (var i = 0; i < rounds; i++) {
        point += sin(point.yzx * 1.3 + f32(i)) * (0.9 / f32(i + 1));
    }
    return sin(point);
}

fn reflection(color: vec3f, normal: vec3f, view: vec3f, toward_light: vec3f) -> vec3f {
    let facing = max(dot(normal, toward_light), 0.0);
    if glossy {
        return (color * 0.8 + pow(max(dot(normal, normalize(view + toward_light)), 1e-4), 48.0)) * facing;
    }
    return color * facing;
}

@fragment
fn shade(in: Varyings) -> @location(0) vec4f {
    let material = materials[in.material % bound_materials];
    load_flags(material.flags);
    let view = normalize(frame.eye - in.position);
    // A mesh with no normals is shaded flat.
    let given = select(cross(dpdx(in.position), dpdy(in.position)), in.normal, dot(in.normal, in.normal) > 0.01);
    let smooth_normal = faceForward(normalize(given), -view, given);

    // A branch on an object's flag is not uniform, so the derivatives are taken before it.
    let uv = smooth_normal.xy * 0.6;
    let uv_dx = dpdx(uv);
    let uv_dy = dpdy(uv);
    var color = material.color;
    if textured {
        color *= 2.0 * textureSampleGrad(pattern, pattern_sampler, uv, uv_dx, uv_dy).rgb;
    }
    var normal = smooth_normal;
    if bumpy {
        normal = normalize(normal + 0.16 * ripples(normal * 9.0));
    }

    var light = color * sky_diffuse(normal.y);
    light += SUN * 0.3 * sunlit(in.position, smooth_normal) * reflection(color, normal, view, frame.toward_sun);
    for (var i = 0; i < lamps * lamp_parts; i++) {
        let angle = f32(i) * 2.4;
        let lamp = vec3f(cos(angle), 0.3, sin(angle)) * 1.5 - in.position;
        light += reflection(color, normal, view, normalize(lamp)) * (0.15 / f32(lamp_parts)) / dot(lamp, lamp);
    }
    if rim {
        light += 0.5 * pow(saturate(1.0 - dot(normal, view)) + 1e-4, 3.0);
    }
    var shown = tone_map(light * frame.exposure);
    if fog {
        let behind = mix(sky_backdrop(-view), frame.background.rgb, frame.background.a);
        shown = mix(shown, behind, smoothstep(frame.model_depths.x, frame.model_depths.y, distance(frame.eye, in.position)));
    }
    return vec4f(shown + salt, 1.0);
}

@fragment
fn count() -> @location(0) vec4f {
    return vec4f(1.0);
}
