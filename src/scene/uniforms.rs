//! The numbers that change from frame to frame, worked out from the settings.

use bytemuck::{Pod, Zeroable};
use glam::camera::rh::proj::directx::perspective;
use glam::{Mat3, Mat4, Vec2, Vec3, Vec4, Vec4Swizzles, vec2, vec3};

use super::camera::Camera;
use super::sun::SunBox;
use super::{Fit, GROUND_RADIUS, linear_from_srgb};
use crate::base::settings::Settings;
use crate::base::settings::common::{BACKGROUND, EXPOSURE, FAR, GROUND, NEAR, RECEIVER_BIAS, REVERSED_DEPTH};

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
    pub shadow_used: Vec2,
    pub max_shadow_slope: f32,
    padding: f32,
    pub crop: Vec4,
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

        let background = settings.get(BACKGROUND).map(|rgb| Vec3::from(rgb.map(linear_from_srgb)).extend(1.0));
        Self {
            clip_from_world: clip_from_view(&camera, viewport, near_far) * view_from_world(axes, eye),
            ray_from_ndc: padded(axes * Mat3::from_diagonal(slopes.extend(-1.0))),
            eye,
            exposure: settings.get(EXPOSURE) as f32,
            background: background.unwrap_or_default(),
            near_far,
            model_depths: frustum.depths(model) + vec2(-0.001, 0.001),
            viewport,
            ground_radius: GROUND_RADIUS,
            ..Self::zeroed()
        }
        .lit_by(&SunBox::around(fit, settings), settings)
    }

    /// With only as much of the shadow map as a picture of so many rows can show.
    pub fn with_shadows_for(self, rows: u32, settings: &Settings, fit: &Fit) -> Self {
        self.lit_by(&SunBox::around(fit, settings).seen_from(self.eye, rows, fit, settings), settings)
    }

    fn lit_by(self, sun: &SunBox, settings: &Settings) -> Self {
        let receiver_bias = settings.get(RECEIVER_BIAS) as f32;
        Self {
            light_clip_from_world: sun.clip_from_world(),
            light_clip_from_world_normal: padded(sun.clip_from_world_normal()),
            toward_sun: sun.axes.z_axis,
            // A filtered sample reads texels up to one away on each axis, so √2 texels would just do.
            shadow_lift: 1.5 * sun.texel_width() * receiver_bias,
            shadow_texel: 1.0 / sun.side,
            shadow_used: sun.used(),
            // It is a depth across the whole map, so the same steepness is more where the model fills less of that.
            max_shadow_slope: 8.0 * receiver_bias.min(1.0) / sun.used().max_element(),
            ..self
        }
    }

    /// For a shadow map that has only the middle of this one: the same texels, and half as many across.
    pub fn with_halved_shadow_map(self) -> Self {
        let zoom = vec3(2.0, 2.0, 1.0);
        Self {
            light_clip_from_world: Mat4::from_scale(zoom) * self.light_clip_from_world,
            light_clip_from_world_normal: self.light_clip_from_world_normal.map(|column| column / zoom.extend(1.0)),
            shadow_texel: self.shadow_texel * 2.0,
            shadow_used: self.shadow_used * 2.0,
            max_shadow_slope: self.max_shadow_slope / 2.0,
            ..self
        }
    }

    /// The two factors of `clip_from_world`, which only a reader's shader asks for.
    pub fn view_from_world(&self, settings: &Settings) -> Mat4 {
        view_from_world(Camera::of(settings).axes().as_mat3(), self.eye)
    }

    pub fn clip_from_view(&self, settings: &Settings) -> Mat4 {
        clip_from_view(&Camera::of(settings), self.viewport, self.near_far)
    }

    pub fn flipped_if(self, flip_y: bool) -> Self {
        if flip_y { self.reframed(vec2(1.0, -1.0), Vec2::ZERO) } else { self }
    }

    /// Moves the middle of the view to the middle of the picture's left half.
    pub fn in_left_half_if(self, is_halved: bool) -> Self {
        if is_halved { self.reframed(Vec2::splat(HALF_ZOOM), vec2(-0.5, 0.0)) } else { self }
    }

    /// The view in which `crop` fills the picture.
    pub fn cropped(self) -> Self {
        let (origin, size) = (self.crop.xy(), self.crop.zw());
        let shift = (self.viewport - size - 2.0 * origin) / size * vec2(1.0, -1.0);
        Self { viewport: size, ..self.reframed(self.viewport / size, shift) }
    }

    /// Scales normalised device coordinates, and then shifts them.
    fn reframed(self, scale: Vec2, shift: Vec2) -> Self {
        let moved = Mat4::from_translation(shift.extend(0.0)) * Mat4::from_scale(scale.extend(1.0));
        let [right, up, forward] = self.ray_from_ndc;
        let [right, up] = [right / scale.x, up / scale.y];
        let ray_from_ndc = [right, up, forward - shift.x * right - shift.y * up];
        Self { clip_from_world: moved * self.clip_from_world, ray_from_ndc, ..self }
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
