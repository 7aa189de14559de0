//! The numbers that change from frame to frame, worked out from the settings.

use bytemuck::{Pod, Zeroable};
use glam::camera::rh::proj::directx::perspective;
use glam::{Mat3, Mat4, Vec2, Vec3, Vec4, vec2, vec3};

use super::camera::{Camera, axes_facing};
use super::{Fit, GROUND_RADIUS, linear_from_srgb};
use crate::base::settings::Settings;
use crate::base::settings::common::{
    BACKGROUND, EXPOSURE, FAR, GROUND, LIGHT_FROM, NEAR, RECEIVER_BIAS, REVERSED_DEPTH, SHADOW_SIZE,
};

/// How much the camera's picture shrinks in half of the room. It then loses only the margins at its sides.
const HALF_ZOOM: f32 = 0.7;

/// The twin of `Frame` in `shaders/shared/frame.wgsl`, which explains the fields.
#[repr(C)]
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
pub struct FrameUniforms {
    pub clip_from_world: Mat4,
    pub light_clip_from_world: Mat4,
    pub light_clip_from_world_normal: [Vec4; 3],
    pub ray_from_ndc: [Vec4; 3],
    pub eye: Vec3,
    pub exposure: f32,
    pub toward_sun: Vec3,
    pub shadow_lift: f32,
    pub background: Vec4,
    pub near_far: Vec2,
    pub model_depths: Vec2,
    pub viewport: Vec2,
    pub shadow_texel: f32,
    pub ground_radius: f32,
    pub max_shadow_slope: f32,
    padding: [f32; 3],
}

impl FrameUniforms {
    pub fn new(settings: &Settings, fit: &Fit, [width, height]: [u32; 2]) -> Self {
        let camera = Camera::of(settings);
        let viewport = vec2(width as f32, height as f32);
        let axes = camera.axes().as_mat3();
        // From farther than this the model is smaller than a pixel, and distances would overflow.
        let eye = fit.world_from_model(camera.eye).clamp_length_max(1e6).as_vec3();
        let slopes = vec2(viewport.x / viewport.y, 1.0) * camera.tan_half_fov() as f32;
        let frustum = Frustum { eye, forward: -axes.z_axis, slopes };

        let model = [-Vec3::from(fit.half_size), fit.half_size.into()];
        let ground = [-GROUND_RADIUS, GROUND_RADIUS].map(|edge| vec3(edge, fit.ground_height(), edge));
        let focus = camera.focus(fit);
        let near_far = match settings.given(NEAR) {
            Some(near) => vec2(near as f32, settings.get(FAR) as f32) * focus.clamp(1e-6, 1e6),
            None => frustum.near_far(&[model, ground][..1 + usize::from(settings.get(GROUND))], focus),
        };
        let near_far = if settings.get(REVERSED_DEPTH) { vec2(near_far.y, near_far.x) } else { near_far };

        // The sun's box hugs the model's, with a border so that no shadow sample falls off the map.
        let light_axes = axes_facing(settings.get(LIGHT_FROM)).as_mat3();
        let light_from_world = light_axes.transpose();
        let reach = light_from_world.abs() * model[1] * 1.03 + 0.005;
        let light_scale = vec3(1.0, 1.0, -0.5) / reach;
        let light_linear = Mat3::from_diagonal(light_scale) * light_from_world;
        let shadow_texel = 1.0 / settings.get(SHADOW_SIZE) as f32;
        let receiver_bias = settings.get(RECEIVER_BIAS) as f32;

        let background = settings.get(BACKGROUND).map(|rgb| Vec3::from(rgb.map(linear_from_srgb)).extend(1.0));
        Self {
            clip_from_world: clip_from_view(&camera, viewport, near_far) * view_from_world(axes, eye),
            light_clip_from_world: Mat4::from_translation(Vec3::Z * 0.5) * Mat4::from_mat3(light_linear),
            light_clip_from_world_normal: padded(Mat3::from_diagonal(light_scale.recip()) * light_from_world),
            ray_from_ndc: padded(axes * Mat3::from_diagonal(slopes.extend(-1.0))),
            eye,
            exposure: settings.get(EXPOSURE) as f32,
            toward_sun: light_axes.z_axis,
            // A filtered sample reads texels up to one away on each axis, so √2 texels would just do.
            shadow_lift: 1.5 * 2.0 * reach.x.max(reach.y) * shadow_texel * receiver_bias,
            background: background.unwrap_or_default(),
            near_far,
            model_depths: frustum.depths(model) + vec2(-0.001, 0.001),
            viewport,
            shadow_texel,
            ground_radius: GROUND_RADIUS,
            max_shadow_slope: 8.0 * receiver_bias.min(1.0),
            padding: [0.0; 3],
        }
    }

    /// The two factors of `clip_from_world`, which only a reader's shader asks for.
    pub fn view_from_world(&self, settings: &Settings) -> Mat4 {
        view_from_world(Camera::of(settings).axes().as_mat3(), self.eye)
    }

    pub fn clip_from_view(&self, settings: &Settings) -> Mat4 {
        clip_from_view(&Camera::of(settings), self.viewport, self.near_far)
    }

    pub fn flipped_if(mut self, flip_y: bool) -> Self {
        if flip_y {
            self.clip_from_world = Mat4::from_scale(vec3(1.0, -1.0, 1.0)) * self.clip_from_world;
            self.ray_from_ndc[1] *= -1.0;
        }
        self
    }

    /// Moves the middle of the view to the middle of the picture's left half.
    pub fn in_left_half_if(mut self, is_halved: bool) -> Self {
        if is_halved {
            let moved = Mat4::from_translation(Vec3::X * -0.5) * Mat4::from_scale(vec3(HALF_ZOOM, HALF_ZOOM, 1.0));
            self.clip_from_world = moved * self.clip_from_world;
            let [right, up, forward] = self.ray_from_ndc;
            self.ray_from_ndc = [right / HALF_ZOOM, up / HALF_ZOOM, forward + 0.5 * right / HALF_ZOOM];
        }
        self
    }

    /// Half the width and height of the picture's left half, at a depth of 1.
    pub fn left_half_slopes(&self) -> Vec2 {
        vec2(self.ray_from_ndc[0].length() / 2.0, self.ray_from_ndc[1].length())
    }

    /// The view of one pixel, in the middle of the picture's left half.
    pub fn of_left_half_middle(self) -> Self {
        let magnified = Mat4::from_scale(self.viewport.extend(1.0)) * Mat4::from_translation(Vec3::X * 0.5);
        Self { clip_from_world: magnified * self.clip_from_world, ..self }
    }

    /// The same view with every depth near one half, so that only what is behind the eye is clipped.
    pub fn unclipped(self) -> Self {
        let mut rows = self.clip_from_world.transpose();
        rows.z_axis = 0.5 * (rows.w_axis - Vec4::W * (self.near_far.min_element() * 0.01));
        Self { clip_from_world: rows.transpose(), ..self }
    }
}

fn view_from_world(axes: Mat3, eye: Vec3) -> Mat4 {
    Mat4::from_mat3(axes.transpose()) * Mat4::from_translation(-eye)
}

fn clip_from_view(camera: &Camera, viewport: Vec2, near_far: Vec2) -> Mat4 {
    perspective(camera.fov as f32, viewport.x / viewport.y, near_far.x, near_far.y)
}

/// WGSL gives each column of a `mat3x3f` the room of four floats.
fn padded(matrix: Mat3) -> [Vec4; 3] {
    [matrix.x_axis, matrix.y_axis, matrix.z_axis].map(|column| column.extend(0.0))
}

struct Frustum {
    eye: Vec3,
    forward: Vec3,
    /// Half the picture's width and height, at a depth of 1.
    slopes: Vec2,
}

impl Frustum {
    /// The least and greatest depth of a box.
    fn depths(&self, [min, max]: [Vec3; 2]) -> Vec2 {
        let middle = ((min + max) / 2.0 - self.eye).dot(self.forward);
        middle + vec2(-0.5, 0.5) * (max - min).dot(self.forward.abs())
    }

    /// Planes that hold all that can be seen of the boxes. From inside one, near is a share of the focus distance.
    fn near_far(&self, boxes: &[[Vec3; 2]], focus: f32) -> Vec2 {
        let (mut near, mut far) = (f32::MAX, 0.0f32);
        for &[min, max] in boxes {
            let depths = self.depths([min, max]);
            // The least depth for a given distance is in a corner of the picture.
            let by_distance = self.eye.distance(self.eye.clamp(min, max)) / self.slopes.extend(1.0).length();
            near = near.min(depths.x.max(by_distance));
            far = far.max(depths.y);
        }
        let near = (near * 0.95).max(focus.clamp(0.01, 1.0) * 0.004);
        vec2(near, (far * 1.05).max(near * 2.0))
    }
}
