// What the view from the side draws over the scene. Its twin is `Guides` in src/plan/diagram.rs.
struct Guides {
    quads: array<Quad, 30>,
    // The corners of the plane on which the sun's box is cut open, in world space.
    sun_slice: mat4x4f,
    // Its dot product with a point of the side's clip space is how far that lies in front of the camera.
    camera_distance: vec4f,
    // Where the ray starts and ends, in normalised device coordinates, and how far from the camera.
    ray_ends: vec4f,
    ray_distances: vec2f,
    // The width of a thin line, in pixels.
    pen: f32,
}

// A line or a plane.
struct Quad {
    corners: mat4x4f,
    color: vec4f,
}

@group(0) @binding(2) var<uniform> guides: Guides;

// The twins of these two are in src/passes/side_view.rs.
const BACKDROP = vec3f(0.0052, 0.0065, 0.0097);
const RAY_TEXELS = 256.0;
