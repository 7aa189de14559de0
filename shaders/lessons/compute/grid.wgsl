// Shows the painted cells, with a line between workgroups. `cell` comes from the file that follows this one.
struct Grid {
    size: u32,
    rows: u32,
    workgroup_size: u32,
    invocations: u32,
}

@group(1) @binding(0) var<uniform> grid: Grid;

const COLUMNS = 64u;
const PAPER = vec3f(0.08, 0.09, 0.11);

@fragment
fn show(in: Fullscreen) -> @location(0) vec4f {
    // The twin of `cell_under` in src/lessons/compute.rs.
    let cells = vec2f(vec2u(COLUMNS, grid.rows));
    let scale = min(frame.viewport.x / cells.x, frame.viewport.y / cells.y);
    let at = (in.pixel.xy - frame.viewport / 2.0) / scale + cells / 2.0;
    let index = u32(at.y) * COLUMNS + u32(at.x);
    if any(at < vec2f(0.0)) || any(at >= cells) || index >= grid.invocations {
        return as_shown(PAPER);
    }

    let painted = cell(index);
    var color = painted.rgb;
    // Past the end, stripes show that nothing should be written: grey where nothing was, and red where something was.
    if index >= grid.size && (u32(in.pixel.x + in.pixel.y) & 4u) == 0u {
        color = select(vec3f(0.35), vec3f(1.0, 0.15, 0.1), any(painted != vec4f(0.0)));
    }
    let on_edge = fract(at) * scale < vec2f(1.0);
    let group = index / grid.workgroup_size;
    let parted = vec2(index % grid.workgroup_size == 0u, index >= COLUMNS && (index - COLUMNS) / grid.workgroup_size != group);
    if scale >= 4.0 && any(on_edge) {
        color *= select(0.92, 0.45, (on_edge.x && parted.x) || (on_edge.y && parted.y));
    }
    return as_shown(color);
}
