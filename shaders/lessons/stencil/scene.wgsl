@group(0) @binding(0) var<uniform> clip_from_world: mat4x4f;
@group(0) @binding(1) var<uniform> thing: Thing;
@group(0) @binding(2) var<uniform> outline_width: f32;
@group(0) @binding(3) var numbers: texture_2d<f32>;

struct Thing {
    centre: vec3f,
    // About the x axis, in radians.
    tilt: f32,
    size: vec3f,
    // How far its surface moves out along its normals.
    swell: f32,
    color: vec3f,
}

struct Varyings {
    @builtin(position) clip: vec4f,
    @location(0) world: vec3f,
    @location(1) normal: vec3f,
    @location(2) color: vec3f,
}

const DAYLIGHT = vec3f(0.82, 0.89, 0.96);

// The scene has the left half of the picture.
fn project(point: vec4f) -> vec4f {
    let clip = clip_from_world * point;
    return vec4f(clip.x - 0.5 * clip.w, clip.yzw);
}

fn place_thing(position: vec3f, normal: vec3f, swell: f32) -> Varyings {
    let turn = mat3x3f(1, 0, 0, 0, cos(thing.tilt), sin(thing.tilt), 0, -sin(thing.tilt), cos(thing.tilt));
    let world = thing.centre + turn * (position * thing.size + normal * swell);
    return Varyings(project(vec4f(world, 1)), world, turn * normal, thing.color);
}

@vertex
fn place(@location(0) position: vec3f, @location(1) normal: vec3f) -> Varyings {
    return place_thing(position, normal, thing.swell);
}

@vertex
fn place_fatter(@location(0) position: vec3f, @location(1) normal: vec3f) -> Varyings {
    return place_thing(position, normal, thing.swell + outline_width);
}

fn light_on(normal: vec3f) -> f32 {
    return 0.5 + 0.5 * dot(normalize(normal), normalize(vec3f(-1, 1.6, 1.3)));
}

@fragment
fn shade(in: Varyings) -> @location(0) vec4f {
    let light = light_on(in.normal);
    return vec4f(in.color * (0.4 + 0.7 * light) + 0.3 * pow(light, 60), 1);
}

@fragment
fn tiles(in: Varyings) -> @location(0) vec4f {
    let tile = vec2i(floor(in.world.xz * 2 + 0.5));
    let color = in.color * select(1.0, 0.9, (tile.x + tile.y) % 2 == 0);
    return vec4f(mix(color, DAYLIGHT, smoothstep(1, 3, length(in.world.xz))), 1);
}

@fragment
fn ink() -> @location(0) vec4f {
    return vec4f(1, 0.5, 0, 1);
}

// The world behind the window. Instance 0 is its sky, and the others are planets.
@vertex
fn place_night(@location(0) position: vec3f, @builtin(instance_index) instance: u32) -> Varyings {
    if instance == 0 {
        // With a w of 0 it is a direction, which stays as far away wherever the camera goes.
        let clip = project(vec4f(position, 0));
        return Varyings(vec4f(clip.xy, 0.9999 * clip.w, clip.w), position, vec3f(0), vec3f(0));
    }
    var planets = array(vec4f(-0.95, -0.62, -2, 1.3), vec4f(-0.1, 0.05, -1.4, 0.3), vec4f(0.1, 0.95, -2.6, 0.7));
    var colors = array(vec3f(1, 0.55, 0.3), vec3f(0.85, 0.9, 1), vec3f(0.3, 0.85, 0.75));
    let world = planets[instance - 1].xyz + position * planets[instance - 1].w;
    return Varyings(project(vec4f(world, 1)), world, position, colors[instance - 1]);
}

@fragment
fn night(in: Varyings) -> @location(0) vec4f {
    if any(in.color > vec3f(0)) {
        let bands = 0.93 + 0.07 * sin(45 * (in.normal.y + 0.3 * in.normal.x));
        return vec4f(mix(vec3f(0.1, 0.05, 0.2), in.color * bands, pow(light_on(in.normal), 1.5)), 1);
    }
    // Space is cut into cubes, and a few of them have a star in the middle.
    let direction = normalize(in.world);
    let cube = vec3u(direction * 45 + 45);
    let has_star = ((cube.x * 73856093) ^ (cube.y * 19349663) ^ (cube.z * 83492791)) % 3 == 0;
    let star = 1 - smoothstep(0.05, 0.2, length(fract(direction * 45) - 0.5));
    let sky = mix(vec3f(0.24, 0.1, 0.4), vec3f(0.03, 0.04, 0.15), smoothstep(-0.5, 0.2, direction.y));
    return vec4f(sky + select(0, star, has_star), 1);
}

// The rest shows the stencil buffer. WebGL2 cannot read one, so the stencil test itself copies it to `numbers`:
// there is a draw for each reference from 1 to 3, which adds 1 wherever the buffer holds at least that.
@vertex
fn cover(@builtin(vertex_index) index: u32) -> @builtin(position) vec4f {
    return vec4f(vec2f(vec2(index % 2, index / 2)) * 4 - 1, 0, 1);
}

@fragment
fn add_one() -> @location(0) vec4f {
    return vec4f(1.0 / 255);
}

@vertex
fn cover_right_half(@builtin(vertex_index) index: u32) -> @builtin(position) vec4f {
    return vec4f(vec2f(vec2(index % 2, index / 2)) * 4 - vec2f(0, 1), 0, 1);
}

fn number_at(pixel: vec2u) -> u32 {
    return u32(round(255 * textureLoad(numbers, min(pixel, textureDimensions(numbers) - 1), 0).r));
}

// Each number has a colour, and is written wherever there is room for its digit.
@fragment
fn show_numbers(@builtin(position) at: vec4f) -> @location(0) vec4f {
    // Three dots across and five down, with one bit for each.
    var digits = array(0x7b6fu, 0x749au, 0x73e7u, 0x79e7u);
    var papers = array(vec3f(0.1, 0.11, 0.15), vec3f(1, 0.85, 0.3), vec3f(0.4, 0.85, 0.8), vec3f(1, 0.6, 0.75));

    let size = textureDimensions(numbers);
    let pixel = vec2u(at.xy) - vec2u(size.x / 2, 0);
    let number = number_at(pixel);

    let dot_size = max(1, (size.y + 60) / 140);
    let corner = pixel - pixel % (7 * dot_size);
    let spot = (pixel - corner) / dot_size;
    let span = vec2u(3, 5) * dot_size;
    let has_room = number_at(corner) == number && number_at(corner + span) == number
        && number_at(corner + vec2u(span.x, 0)) == number && number_at(corner + vec2u(0, span.y)) == number;
    let is_inked = has_room && all(spot < vec2u(3, 5)) && ((digits[number] >> (3 * spot.y + spot.x)) & 1) == 1;
    return vec4f(select(papers[number], vec3f(0.3, 0.3, 0.34), is_inked), 1);
}
