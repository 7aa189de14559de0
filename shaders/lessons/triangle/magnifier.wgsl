// Shows each pixel of the small target as a large square, and draws the ideal triangle over them.
// Lengths are in those squares, from the middle of the target, with y up.

// Its twin is `Diagram` in src/lessons/triangle/magnifier.rs.
struct Diagram {
    corners: array<vec4f, 3>,
    colors: array<vec4f, 3>,
    shows_edges: u32,
    shows_area: u32,
    shows_pixels: u32,
    is_culled: u32,
}

@group(1) @binding(0) var<uniform> diagram: Diagram;
@group(1) @binding(1) var small_picture: texture_2d<f32>;

// Half the width of the target, and the squares that always fit in the picture.
const HALF = 8.0;
const ROOM = vec2f(32.0, 18.0);

const MARGIN = vec3f(0.007, 0.0086, 0.0116);
const EMPTY = vec3f(0.016, 0.021, 0.034);
const AREA = vec3f(0.05, 0.25, 0.65);
const GREY = vec3f(0.2, 0.22, 0.27);
const WHITE = vec3f(1.0);

fn corner(index: u32) -> vec2f {
    return diagram.corners[index % 3].xy * HALF;
}

// It is negative inside.
fn distance_to_triangle(point: vec2f) -> f32 {
    var nearest = 1e9;
    var turns = 0.0;
    for (var index = 0u; index < 3; index++) {
        let edge = corner(index + 1) - corner(index);
        let offset = point - corner(index);
        let along = saturate(dot(offset, edge) / max(dot(edge, edge), 1e-9));
        nearest = min(nearest, length(offset - along * edge));
        turns += sign(edge.x * offset.y - edge.y * offset.x);
    }
    return select(nearest, -nearest, abs(turns) == 3.0);
}

// How much of a pixel of the screen a shape covers, when its edge is this far away. It keeps lines smooth.
fn coverage(to_edge: f32, pixel_width: f32) -> f32 {
    return saturate(0.5 - to_edge / pixel_width);
}

@fragment
fn magnify(in: Fullscreen) -> @location(0) vec4f {
    let pixel_width = max(ROOM.x / frame.viewport.x, ROOM.y / frame.viewport.y);
    let point = (in.pixel.xy - frame.viewport / 2.0) * vec2f(pixel_width, -pixel_width);
    let to_target = max(abs(point.x), abs(point.y)) - HALF;
    let to_triangle = distance_to_triangle(point);
    let to_clipped = max(to_triangle, to_target);

    var color = MARGIN;
    if to_target < 0.0 {
        color = EMPTY;
        let in_square = abs(fract(point) - 0.5);
        if diagram.shows_pixels == 1 {
            color = textureLoad(small_picture, vec2u(vec2f(point.x, -point.y) + HALF), 0).rgb;
            let center = select(GREY, MARGIN, max(color.r, max(color.g, color.b)) > 0.08);
            color = mix(color, center, coverage(length(in_square) - 0.09, pixel_width));
        } else if diagram.shows_area == 1 && diagram.is_culled == 0 {
            color = mix(color, AREA, coverage(to_triangle, pixel_width));
        }
        color = mix(color, MARGIN * 0.3, coverage(0.47 - max(in_square.x, in_square.y), pixel_width));
    }
    color = mix(color, GREY, coverage(abs(to_target) - 0.03, pixel_width));

    if diagram.shows_edges == 1 {
        // What clipping or culling takes away stays grey.
        color = mix(color, GREY, coverage(abs(to_triangle) - 0.03, pixel_width));
        if diagram.is_culled == 0 {
            // A dark rim keeps the outline in sight over bright pixels.
            color = mix(color, MARGIN, coverage(abs(to_clipped) - 0.09, pixel_width));
            color = mix(color, WHITE, coverage(abs(to_clipped) - 0.04, pixel_width));
        }
    }
    for (var index = 0u; index < 3; index++) {
        let to_vertex = distance(point, corner(index));
        color = mix(color, WHITE, coverage(to_vertex - 0.74, pixel_width));
        color = mix(color, diagram.colors[index].rgb, coverage(to_vertex - 0.64, pixel_width));
    }
    return vec4f(color, 1.0);
}
