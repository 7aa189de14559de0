// Reduces the depth buffer to a pyramid. What is behind a texel's farthest depth is behind all that it covers.
var<workgroup> tile: array<array<f32, 16>, 16>;

@compute @workgroup_size(16, 16)
fn reduce(@builtin(global_invocation_id) texel: vec3u, @builtin(local_invocation_id) at: vec3u) {
    var stored = 0.0;
    for (var corner = 0u; corner < 4u; corner++) {
        let pixel = texel.xy * 2u + vec2u(corner & 1u, corner >> 1u);
        stored = max(stored, farthest_at(min(pixel, vec2u(view.viewport) - 1u)));
    }
    // A few steps of a 24-bit depth buffer are added, so that a surface is never behind itself.
    let ratio = view.near_far.x / view.near_far.y;
    var farthest = view.near_far.x / max(1.0 - (stored + 1e-6) * (1.0 - ratio), 1e-9);

    for (var level = 0u; level <= TOP; level++) {
        let step = 1u << level;
        if ((at.x | at.y) & (step - 1u)) == 0u {
            if level > 0u {
                let next = at.xy + step / 2u;
                farthest = max(max(farthest, tile[at.y][next.x]), max(tile[next.y][at.x], tile[next.y][next.x]));
            }
            tile[at.y][at.x] = farthest;
            pyramid[pyramid_index(view.viewport, level, texel.xy >> vec2u(level))] = farthest;
        }
        workgroupBarrier();
    }
}
