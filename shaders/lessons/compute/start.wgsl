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
    let x = i32(index % 64u) - 22;
    let y = i32(index / 64u) - 15;
    let ring = (x * x + y * y) / 48 % 8;
    let color = vec3i(20, 70, 150) + vec3i(33, 18, -14) * ring;
    return vec4f(vec3f(color) / 255.0, 1.0);
}

// WebGL2 has no compute stage, and runs this instead.
@fragment
fn by_pixel(@builtin(position) at: vec4f) -> @location(0) vec4f {
    let index = u32(at.y) * 64u + u32(at.x);
    return select(vec4f(0.0), paint(index), index < job.size);
}
