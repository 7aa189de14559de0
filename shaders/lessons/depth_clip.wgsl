// How far a shadow volume reaches: well past the far plane.
const LENGTH = 12.0;

fn comes_first(a: vec3f, b: vec3f) -> bool {
    return a.x < b.x || (a.x == b.x && (a.y < b.y || (a.y == b.y && a.z < b.z)));
}

// Each instance is a triangle of a closed mesh. One that faces away from the sun becomes a closed prism of 24
// vertices: a near cap, a far cap, and three sides. The sides that two prisms share cancel in the stencil.
@vertex
fn volume(
    @builtin(vertex_index) index: u32,
    @location(0) a: vec3f,
    @location(1) b: vec3f,
    @location(2) c: vec3f,
) -> @builtin(position) vec4f {
    if dot(cross(b - a, c - a), frame.toward_sun) >= 0.0 {
        return vec4f(0.0, 0.0, 0.0, 1.0);
    }
    var corners = array(a, b, c);
    var position: vec3f;
    var far: bool;
    if index < 6u {
        far = index >= 3u;
        position = corners[select(2u - index, index - 3u, far)];
    } else {
        let start = corners[index / 6u - 1u];
        let end = corners[(index / 6u) % 3u];
        // Both prisms must split a shared side along the same diagonal, or its two depths would differ a little.
        // Bit 0 picks the end of the edge, and bit 1 the far cap.
        var splits = array(0u, 1u, 3u, 0u, 3u, 2u, 0u, 1u, 2u, 1u, 3u, 2u);
        let pick = splits[index % 6u + select(6u, 0u, comes_first(start, end))];
        position = select(start, end, (pick & 1u) == 1u);
        far = pick >= 2u;
    }
    // The near cap is moved off the mesh, so that the two do not fight.
    return frame.clip_from_world * vec4f(position - frame.toward_sun * select(0.002, LENGTH, far), 1.0);
}

// Multiplies the picture wherever the stencil is not 0.
@fragment
fn darken() -> @location(0) vec4f {
    return vec4f(0.22, 0.26, 0.36, 1.0);
}
