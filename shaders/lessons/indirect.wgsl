// Writes the arguments of `drawIndexedIndirect`, one set for each mesh. Every object is kept, so that all strategies
// draw the same triangles. An engine would cull here.
struct Mesh {
    first_index: u32,
    indices: u32,
    first_instance: u32,
    instances: u32,
}

struct Arguments {
    index_count: u32,
    instance_count: u32,
    first_index: u32,
    base_vertex: i32,
    first_instance: u32,
}

@group(0) @binding(0) var<storage, read_write> meshes: array<Mesh>;
@group(0) @binding(1) var<storage, read_write> draws: array<Arguments>;

@compute @workgroup_size(64)
fn fill(@builtin(global_invocation_id) id: vec3u) {
    if id.x < arrayLength(&draws) {
        let mesh = meshes[id.x];
        draws[id.x] = Arguments(mesh.indices, mesh.instances, mesh.first_index, 0, mesh.first_instance);
    }
}
