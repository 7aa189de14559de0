// WebGL2 wants a uniform's size to be a multiple of 16 bytes.
struct Picture { @size(16) resolution: vec2f }

@group(0) @binding(0) var<uniform> picture: Picture;

struct Corner {
    @builtin(position) position: vec4f,
    @location(0) color: vec3f,
}

// The shader never sees bytes. Each `@location` is filled by the attribute with that `shaderLocation`.
@vertex
fn place(@location(0) position: vec2f, @location(1) color: vec3f) -> Corner {
    return Corner(beside_the_bytes(position), color);
}

// Nor can it tell that `shift` comes from another buffer, or how often that one steps.
@vertex
fn place_copy(@location(0) position: vec2f, @location(1) color: vec3f, @location(2) shift: vec2f) -> Corner {
    return Corner(beside_the_bytes(position / 2 + shift), color);
}

@fragment
fn paint(fragment: Corner) -> @location(0) vec4f {
    return vec4f(fragment.color, 1.0);
}

// Fits -1 to 1 into a square at the right of the picture.
fn beside_the_bytes(position: vec2f) -> vec4f {
    let side = min(0.36 * picture.resolution.x, 0.92 * picture.resolution.y);
    return vec4f(position * side / picture.resolution + vec2f(0.62, 0.0), 0.0, 1.0);
}

// The page uses this one to count the fragments.
@fragment
fn count() -> @location(0) vec4f {
    return vec4f(1.0);
}
