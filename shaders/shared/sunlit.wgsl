// Reads the shadow map. The module that includes this declares `shadow_samples`: 0, 1, 9 or 25.
@group(2) @binding(0) var shadow_map: texture_depth_2d;
@group(2) @binding(1) var shadow_sampler: sampler_comparison;

// The share of the sun that reaches a point: the mean of a square of depth comparisons.
fn sunlit(position: vec3f, normal: vec3f) -> f32 {
    if shadow_samples == 0 {
        return 1.0;
    }
    let in_light = frame.light_clip_from_world * vec4f(position + normal * frame.shadow_lift, 1.0);
    let uv = in_light.xy * vec2f(0.5, -0.5) + 0.5;
    // The map holds only the model's box. Whatever lies beside it, such as most of the ground, is lit.
    if any(abs(in_light.xy) > frame.shadow_used) {
        return 1.0;
    }
    // Each sample compares at the depth that the surface has there, or a slope would shadow itself.
    let plane = frame.light_clip_from_world_normal * normal;
    let slope = clamp(plane.xy * vec2f(-2.0, 2.0) / min(plane.z, -1e-6), vec2f(-frame.max_shadow_slope), vec2f(frame.max_shadow_slope));

    // One flat loop: drivers unroll it, where they leave two nested ones alone.
    let side = select(select(1, 3, shadow_samples == 9), 5, shadow_samples == 25);
    var lit = 0.0;
    for (var tap = 0; tap < shadow_samples; tap++) {
        let offset = vec2f(vec2i(tap % side, tap / side) - side / 2) * frame.shadow_texel;
        let depth = saturate(in_light.z + dot(slope, offset));
        lit += textureSampleCompareLevel(shadow_map, shadow_sampler, uv + offset, depth);
    }
    return lit / max(f32(shadow_samples), 1.0);
}
