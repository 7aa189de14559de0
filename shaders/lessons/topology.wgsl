@group(0) @binding(0) var<uniform> clip_from_world: mat4x4f;

// Points and lines have no sides and no edges.
override triangles = true;

struct Corner {
    @builtin(position) clip: vec4f,
    // 1 at this vertex, in one of three channels. Any three vertices in a row have all three.
    @location(0) weights: vec3f,
}

fn corner(position: vec2f, index: u32) -> Corner {
    return Corner(clip_from_world * vec4f(position, 0.0, 1.0), vec3f(vec3u(index % 3u) == vec3u(0u, 1u, 2u)));
}

@vertex
fn from_buffer(@location(0) position: vec2f, @builtin(vertex_index) index: u32) -> Corner {
    return corner(position, index);
}

// The two low bits of the index are the corner.
@vertex
fn quad(@builtin(vertex_index) index: u32) -> Corner {
    return corner((vec2f(f32(index & 1u), f32(index >> 1u)) - 0.5) * 0.6, index);
}

@fragment
fn paint(in: Corner, @builtin(front_facing) front: bool) -> @location(0) vec4f {
    let to_edges = in.weights / max(fwidth(in.weights), vec3f(1e-6));
    let inside = triangles && min(to_edges.x, min(to_edges.y, to_edges.z)) > 1.0;
    return vec4f(select(vec3f(1.0), select(vec3f(0.791, 0.347, 0.0), vec3f(0.0, 0.168, 0.445), front), inside), 1.0);
}

struct Land {
    @builtin(position) clip: vec4f,
    @location(0) color: vec3f,
}

// The vertex shader's weight. Unless that is what limits the frame, running it less often cannot show.
override waves = 400;

// Height and its two slopes: a sum of waves, each a little shorter and lower than the last.
fn hills(place: vec2f) -> vec3f {
    let share = 1.0 / f32(waves);
    let next_wave = mat2x2f(0.111, 0.9938, -0.9938, 0.111) * pow(20.0, share);
    var wave = vec2f(6.5, 3.1);
    var height = 0.16 * sqrt(share);
    var sum = vec3f(0.0);
    for (var i = 0; i < waves; i++) {
        let phase = dot(wave, place) + f32((i * i) % 71);
        sum += height * vec3f(sin(phase), cos(phase) * wave);
        wave = next_wave * wave;
        height *= pow(0.006, share);
    }
    return sum;
}

@vertex
fn terrain(@location(0) place: vec2f) -> Land {
    let land = hills(place);
    let light = 0.2 + max(dot(normalize(vec3f(-land.y, 1.0, -land.z)), vec3f(-0.7, 0.6, 0.39)), 0.0);
    let soil = mix(vec3f(0.05, 0.2, 0.1), vec3f(0.55, 0.4, 0.22), smoothstep(-0.04, 0.06, land.x));
    let color = mix(soil, vec3f(0.85), smoothstep(0.06, 0.075, land.x));
    // Tilted toward the camera, which starts level with it.
    let tilted = mat2x2f(0.77, 0.64, -0.64, 0.77) * vec2f(land.x, place.y);
    return Land(clip_from_world * vec4f(place.x, tilted, 1.0), color * light);
}

@fragment
fn paint_land(in: Land) -> @location(0) vec4f {
    return vec4f(in.color, 1.0);
}

@fragment
fn count() -> @location(0) vec4f {
    return vec4f(1.0);
}
