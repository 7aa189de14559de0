// One entry of the list of visible instances: the rows of `world_from_object`, and a row of the material table.
struct Instance {
    @location(1) row_x: vec4f,
    @location(2) row_y: vec4f,
    @location(3) row_z: vec4f,
    @location(4) material: u32,
}

fn world_position(instance: Instance, position: vec3f) -> vec3f {
    return vec4f(position, 1.0) * mat3x4f(instance.row_x, instance.row_y, instance.row_z);
}

fn world_tangent(instance: Instance, tangent: vec3f) -> vec3f {
    return vec4f(tangent, 0.0) * mat3x4f(instance.row_x, instance.row_y, instance.row_z);
}

// The cofactor matrix is the inverse transpose times the determinant, so a mirrored instance must negate the result.
fn world_normal(instance: Instance, normal: vec3f) -> vec3f {
    let x = instance.row_x.xyz;
    let y = instance.row_y.xyz;
    let z = instance.row_z.xyz;
    return normal * mat3x3f(cross(y, z), cross(z, x), cross(x, y));
}
