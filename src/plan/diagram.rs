//! Where the view from the side stands, and the lines that it draws over the scene. They follow the camera and the sun,
//! so they are uniforms, worked out for each frame from the numbers that the camera's own picture is drawn with.

use bytemuck::{Pod, Zeroable};
use glam::{Mat3, Mat4, Vec2, Vec3, Vec4, vec2, vec3, vec4};

use crate::base::settings::Settings;
use crate::scene::Fit;
use crate::scene::camera::{Camera, axes_facing};
use crate::scene::uniforms::FrameUniforms;

/// What a frame's view from the side is about.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Diagram {
    /// The camera, its frustum, and the near and far planes.
    #[default]
    Frustum,
    /// The same, with a line at each tenth of the range of depths, and the middle pixel's ray.
    Depths,
    /// The middle pixel's ray from close by, with the scene cut open along it.
    Ray,
    /// The sun's box, cut open through this point of the world.
    Sun(Vec3),
}

impl Diagram {
    pub fn has_ray(self) -> bool {
        matches!(self, Self::Depths | Self::Ray)
    }

    pub fn is_cut_open(self) -> bool {
        matches!(self, Self::Ray | Self::Sun(_))
    }
}

/// The uniform buffers that a diagram fills.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum DiagramPart {
    /// [`FrameUniforms`] for the viewer at the side.
    SideFrame,
    /// [`FrameUniforms`] for the camera, with its middle pixel stretched over the whole target.
    RayFrame,
    Guides,
}

/// As many as [`Diagram::Depths`] has.
pub const MAX_QUADS: usize = 30;

/// The twin of `Guides` in `shaders/side_view/guides.wgsl`, which explains the fields.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct Guides {
    quads: [Quad; MAX_QUADS],
    sun_slice: [Vec4; 4],
    camera_distance: Vec4,
    ray_ends: [Vec2; 2],
    ray_distances: Vec2,
    pen: f32,
    padding: f32,
}

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
struct Quad {
    corners: [Vec4; 4],
    color: Vec4,
}

// Linear colours. The planes' are sky blue and orange, which differ for every kind of colour vision.
const INK: Vec3 = vec3(0.8, 0.83, 0.88);
const NEAR_COLOR: Vec3 = vec3(0.09, 0.46, 0.82);
const FAR_COLOR: Vec3 = vec3(0.79, 0.35, 0.0);
const SUN_COLOR: Vec3 = vec3(1.0, 0.75, 0.2);

/// In the order of a triangle strip.
const CORNERS: [Vec2; 4] = [vec2(-1.0, -1.0), vec2(1.0, -1.0), vec2(-1.0, 1.0), vec2(1.0, 1.0)];

/// A diagram, laid out for one frame in the right half of the picture.
pub struct Drawing {
    camera: FrameUniforms,
    side: FrameUniforms,
    guides: Guides,
    quad_count: usize,
    /// Keys of the locale files, each with its place as shares of the picture from the top left.
    pub captions: Vec<([f32; 2], &'static str)>,
}

impl Drawing {
    /// `camera` is that of the picture's left half.
    pub fn new(diagram: Diagram, settings: &Settings, fit: &Fit, camera: &FrameUniforms) -> Self {
        let guides = Guides { pen: (camera.viewport.min_element() / 260.0).max(1.0), ..Guides::zeroed() };
        let captions = vec![([0.25, 0.07], "caption.cameraPicture"), ([0.75, 0.07], "caption.sideView")];
        let mut drawing = Self { camera: *camera, side: *camera, guides, quad_count: 0, captions };
        let lens = Camera::of(settings);
        let (axes, focus) = (lens.axes().as_mat3(), lens.focus(fit).clamp(1e-6, 1e6));
        match diagram {
            Diagram::Frustum | Diagram::Depths => drawing.frustum(axes, focus, diagram == Diagram::Depths),
            Diagram::Ray => drawing.close_up(axes, fit),
            Diagram::Sun(through) => drawing.sun_box(through),
        }
        let distance_from_world = camera.clip_from_world.row(3);
        drawing.guides.camera_distance = drawing.side.clip_from_world.inverse().transpose() * distance_from_world;
        drawing
    }

    pub fn write(&self, part: DiagramPart, write: impl FnOnce(&[u8])) {
        match part {
            DiagramPart::SideFrame => write(bytemuck::bytes_of(&self.side)),
            DiagramPart::RayFrame => write(bytemuck::bytes_of(&self.camera.of_left_half_middle())),
            DiagramPart::Guides => write(bytemuck::bytes_of(&self.guides)),
        }
    }

    fn frustum(&mut self, axes: Mat3, focus: f32, shows_depths: bool) {
        let FrameUniforms { eye, near_far, model_depths, .. } = self.camera;
        let (forward, slopes) = (-axes.z_axis, self.camera.left_half_slopes());
        let point = |corner: Vec2, distance: f32| eye + axes * (corner * slopes).extend(-1.0) * distance;
        // The scale ignores the planes, so that the scene stays still while they move.
        let reach = (1.55 * focus).max(1.05 * model_depths.y);
        // A little off the true side, from where a wall that faces the camera would have no width.
        let turn = Mat3::from_rotation_y(1.36) * Mat3::from_rotation_x(-0.1);
        self.stand(axes * turn, eye + forward * 0.48 * reach, vec2(0.66, 0.5) * reach, 16.0 + 2.0 * reach);

        let (near, far) = (near_far.min_element(), near_far.max_element());
        for corner in CORNERS {
            self.line(eye, point(corner, near), 0.7, INK.extend(0.12));
            self.line(point(corner, near), point(corner, far), 0.8, INK.extend(0.4));
        }
        if shows_depths {
            for tenths in 1..10 {
                let distance = near * far / (far - 0.1 * tenths as f32 * (far - near));
                self.line(point(Vec2::NEG_Y, distance), point(Vec2::Y, distance), 0.8, INK.extend(0.16));
            }
        }
        for (distance, color, edge, key) in
            [(far, FAR_COLOR, Vec2::NEG_Y, "caption.far"), (near, NEAR_COLOR, Vec2::Y, "caption.near")]
        {
            let corners = CORNERS.map(|corner| point(corner, distance));
            self.quad(corners.map(|corner| self.project(corner)), color.extend(0.06));
            self.outline(corners, 1.2, color.extend(1.0));
            if distance < 1.1 * reach {
                self.caption(point(edge, distance), 0.08 * edge.y, key);
            }
        }
        if shows_depths {
            self.ray(forward, vec2(0.0, far.min(1.2 * reach)));
        }
        self.camera_icon();
        self.caption(eye, -0.1, "caption.camera");
    }

    fn close_up(&mut self, axes: Mat3, fit: &Fit) {
        let (eye, forward) = (self.camera.eye, -axes.z_axis);
        // Where the ray enters and leaves the scene's box. One that misses is shown where it passes the scene.
        let [low, high] = [-1.0, 1.0].map(|side| (side * Vec3::from(fit.half_size) - eye) / forward);
        let (enters, leaves) = (low.min(high).max_element(), low.max(high).min_element());
        let inside = if enters <= leaves { vec2(enters, leaves) } else { self.camera.model_depths };
        let (middle, half_width) = (inside.element_sum() / 2.0, (inside.y - inside.x).max(0.15));
        let sideways = Mat3::from_cols(forward, axes.y_axis, axes.x_axis);
        self.stand(sideways, eye + forward * middle, vec2(1.0, 0.5) * half_width, 0.0);
        self.ray(forward, vec2((middle - 1.3 * half_width).max(0.0), middle + 1.3 * half_width));
        self.camera_icon();
        self.captions[1].1 = "caption.alongRay";
    }

    fn sun_box(&mut self, through: Vec3) {
        let light_from_world = self.camera.light_clip_from_world;
        let (world_from_light, across) = (light_from_world.inverse(), light_from_world.transform_point3(through).x);
        let corners = CORNERS.map(|it| world_from_light.transform_point3(vec3(across, it.x, 0.5 + 0.5 * it.y)));
        let axes = axes_facing(world_from_light.x_axis.truncate().as_dvec3()).as_mat3();
        let center = corners[0].midpoint(corners[3]);
        let [first, second] = [0, 1].map(|index| (axes.transpose() * (corners[index] - center)).truncate().abs());
        self.stand(axes, center, first.max(second) * vec2(1.03, 1.1), 0.0);

        self.guides.sun_slice = corners.map(|corner| corner.extend(1.0));
        self.outline(corners, 0.8, INK.extend(0.4));
        self.line(corners[0], corners[1], 3.0, SUN_COLOR.extend(1.0));
        self.caption(corners[0].midpoint(corners[1]), 0.0, "caption.sun");
        self.caption(corners[2].midpoint(corners[3]), 0.0, "caption.sunBox");
    }

    /// An orthographic view of at least `half_size` around `center`. It cuts away what is more than `front` nearer.
    fn stand(&mut self, axes: Mat3, center: Vec3, half_size: Vec2, front: f32) {
        let viewport = self.camera.viewport;
        let pixels_per_unit = (viewport * vec2(0.25, 0.5) / half_size).min_element();
        // The scene has a radius of 1 about the origin.
        let depth = 2.0 * front + center.length() + 2.0;
        self.side.clip_from_world = Mat4::from_translation(vec3(0.5, 0.0, front / depth))
            * Mat4::from_scale((2.0 * pixels_per_unit / viewport).extend(-1.0 / depth))
            * Mat4::from_mat3(axes.transpose())
            * Mat4::from_translation(-center);
        self.side.eye = center + axes.z_axis * 100.0 * depth;
    }

    fn project(&self, point: Vec3) -> Vec3 {
        self.side.clip_from_world.transform_point3(point)
    }

    /// The width of a thin line, in normalised device coordinates.
    fn pen(&self) -> Vec2 {
        2.0 * self.guides.pen / self.camera.viewport
    }

    /// Its corners are in normalised device coordinates.
    fn quad(&mut self, corners: [Vec3; 4], color: Vec4) {
        let corners = corners.map(|corner| vec4(corner.x, corner.y, corner.z.clamp(0.0, 1.0), 1.0));
        self.guides.quads[self.quad_count] = Quad { corners, color };
        self.quad_count += 1;
    }

    /// `width` counts pens.
    fn stroke(&mut self, from: Vec3, to: Vec3, width: f32, color: Vec4) {
        let along = ((to - from).truncate() * self.camera.viewport).normalize_or_zero();
        let across = (along.perp() * self.pen() * width / 2.0).extend(0.0);
        self.quad([from - across, from + across, to - across, to + across], color);
    }

    fn line(&mut self, from: Vec3, to: Vec3, width: f32, color: Vec4) {
        self.stroke(self.project(from), self.project(to), width, color);
    }

    fn outline(&mut self, corners: [Vec3; 4], width: f32, color: Vec4) {
        for [from, to] in [[0, 1], [1, 3], [3, 2], [2, 0]] {
            self.line(corners[from], corners[to], width, color);
        }
    }

    /// It is drawn over all that it passes through.
    fn ray(&mut self, forward: Vec3, distances: Vec2) {
        let ends = distances.to_array().map(|distance| self.project(self.camera.eye + forward * distance).truncate());
        (self.guides.ray_ends, self.guides.ray_distances) = (ends, distances);
        self.stroke(ends[0].extend(0.0), ends[1].extend(0.0), 1.2, Vec4::ONE);
        self.captions.push(([0.75, 0.93], "caption.rayKey"));
    }

    /// A body and a lens, which ends at the eye.
    fn camera_icon(&mut self) {
        let (eye, pen) = (self.project(self.camera.eye).truncate(), self.pen());
        for [back, front] in [[vec2(-18.0, 5.0), vec2(-5.0, 5.0)], [vec2(-6.0, 1.0), vec2(0.0, 4.5)]] {
            let corners = [back, back * vec2(1.0, -1.0), front, front * vec2(1.0, -1.0)];
            self.quad(corners.map(|corner| (eye + corner * pen).extend(0.0)), INK.extend(1.0));
        }
    }

    /// `lift` is a share of the picture's height. The caption keeps clear of the edges and of the title.
    fn caption(&mut self, point: Vec3, lift: f32, key: &'static str) {
        let at = 0.5 + self.project(point).truncate() * vec2(0.5, -0.5) - Vec2::Y * lift;
        self.captions.push((at.clamp(vec2(0.57, 0.18), vec2(0.92, 0.82)).into(), key));
    }
}
