// Group 0 is the same for every draw. Its matrix takes a point in the world to clip space.
@group(0) @binding(0) var<uniform> camera: mat4x4f;

// Each planet has a group 1 of its own.
@group(1) @binding(0) var<uniform> planet: Planet;
@group(1) @binding(1) var pattern: texture_2d<f32>;
@group(1) @binding(2) var reader: sampler;

struct Planet {
    position: vec2f, // Bytes 0 to 7.
    radius: f32,     // Bytes 8 to 11.
    tint: vec3f,     // Bytes 16 to 27, since a vec3f starts at a multiple of 16.
}

struct Varyings {
    @builtin(position) clip: vec4f,
    @location(0) normal: vec3f,
}

@vertex
fn place_planet(@location(1) normal: vec3f) -> Varyings {
    let world = vec3f(planet.position, 0) + planet.radius * normal;
    return Varyings(camera * vec4f(world, 1), normal);
}

@fragment
fn shade_planet(in: Varyings) -> @location(0) vec4f {
    let normal = normalize(in.normal);
    // Longitude and latitude wrap the texture round the ball.
    let uv = vec2f(atan2(normal.x, normal.z) / radians(360.0) + 0.5, acos(clamp(normal.y, -1, 1)) / radians(180.0));
    let sunlight = smoothstep(-0.25, 1, dot(normal, normalize(vec3f(-1, 0.7, 1.3))));
    let color = planet.tint * textureSample(pattern, reader, uv).r;
    return vec4f(color * (0.02 + sunlight), 1);
}

// A small square for each instance, in a direction that its number picks. It uses nothing of group 1.
@vertex
fn place_star(@builtin(vertex_index) index: u32, @builtin(instance_index) star: u32) -> @builtin(position) vec4f {
    let dice = vec4f((star * star * vec4u(73856093, 19349663, 83492791, 49979687) + star) % 1021021) / 1021021;
    let direction = normalize(dice.xyz - 0.5);
    let across = normalize(cross(direction, vec3f(0, 1, 0)));
    let corner = (vec2f(vec2(index % 2, index / 2)) - 0.5) * (0.001 + 0.003 * dice.w * dice.w);
    let clip = camera * vec4f(direction + corner.x * across + corner.y * cross(across, direction), 0);
    return vec4f(clip.xy, 0.9999 * clip.w, clip.w);
}

@fragment
fn shade_star() -> @location(0) vec4f {
    return vec4f(0.7, 0.75, 0.9, 1);
}

// Stands in for the fragment stages when fragments are counted.
@fragment
fn count() -> @location(0) vec4f {
    return vec4f(1);
}
