// What changes from one frame to the next. Its twin is `FrameUniforms` in src/scene/uniforms.rs.
// World space is the model, centred and scaled to fit a sphere of radius 1.
struct Frame {
    clip_from_world: mat4x4f,
    light_clip_from_world: mat4x4f,
    // The inverse transpose of the matrix above, for normals.
    light_clip_from_world_normal: mat3x3f,
    // Turns (x, y, 1) in normalised device coordinates into a view ray.
    ray_from_ndc: mat3x3f,
    eye: vec3f,
    exposure: f32,
    toward_sun: vec3f,
    // How far a surface is lifted along its normal before the shadow map is read.
    shadow_lift: f32,
    // Linear colour. Alpha is 0 where the sky shows instead.
    background: vec4f,
    // The distances at which depth is 0 and 1. Reversed depth swaps them.
    near_far: vec2f,
    // The depths between which the model lies.
    model_depths: vec2f,
    viewport: vec2f,
    // The width of one shadow map texel, in texture coordinates.
    shadow_texel: f32,
    ground_radius: f32,
    // The share of the shadow map's width and height that the model's box fills.
    shadow_used: vec2f,
    // The steepest surface that the shadow samples follow.
    max_shadow_slope: f32,
    // The corner and the size of the part of the picture that is drawn on its own, in pixels.
    crop: vec4f,
}

@group(0) @binding(0) var<uniform> frame: Frame;
