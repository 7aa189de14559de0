struct Corner {
    @builtin(position) position: vec4f,
    @location(0) color: vec3f,
}

// The vertex shader runs once for each vertex, and says where it goes. The picture runs from -1 to 1, across and up.
// The third number is depth: 0 is nearest, and 1 is farthest.
@vertex
fn place(@location(0) position: vec2f, @location(1) color: vec3f) -> Corner {
    return Corner(vec4f(position, 0.5, 1.0), color);
}

// A fragment shader runs once for each covered pixel, and says what colour it is. A pipeline names one of these.
@fragment
fn plain() -> @location(0) vec4f {
    return vec4f(0.05, 0.25, 0.65, 1.0);
}

// The colour arrives already mixed from the three vertices' own.
@fragment
fn mixed(fragment: Corner) -> @location(0) vec4f {
    return vec4f(fragment.color, 1.0);
}

// Here, `position` is in pixels. The fourth number of the result is opacity, which matters only to blending.
@fragment
fn striped(fragment: Corner) -> @location(0) vec4f {
    let is_odd_row = u32(fragment.position.y) % 2 == 1;
    return vec4f(fragment.color * select(1.0, 0.35, is_odd_row), 0.6);
}

// The page uses this one to count the fragments.
@fragment
fn count() -> @location(0) vec4f {
    return vec4f(1.0);
}
