struct Job { @size(16) size: u32 }

@group(0) @binding(0) var<uniform> job: Job;
@group(0) @binding(1) var<storage, read_write> cells: array<u32>;

@compute @workgroup_size(64)
fn main(@builtin(global_invocation_id) id: vec3u) {
    // The last workgroup may reach past the end.
    if id.x >= job.size {
        return;
    }
    cells[id.x] = pack4x8unorm(paint(id.x));
}

// The buffer is shown 64 cells to a row.
fn paint(index: u32) -> vec4f {
    let cell = vec2f(vec2u(index % 64u, index / 64u));
    let c = (cell - vec2f(42.0, 18.0)) / 17.0;
    var z = c;
    var steps = 0;
    while steps < 24 && dot(z, z) < 4.0 {
        z = vec2f(z.x * z.x - z.y * z.y, 2.0 * z.x * z.y) + c;
        steps++;
    }
    let share = f32(steps) / 24.0;
    return vec4f(sqrt(share), share, 0.45 - 0.2 * share, 1.0);
}

// WebGL2 has no compute stage, and runs this instead.
@fragment
fn by_pixel(@builtin(position) at: vec4f) -> @location(0) vec4f {
    let index = u32(at.y) * 64u + u32(at.x);
    return select(vec4f(0.0), paint(index), index < job.size);
}
