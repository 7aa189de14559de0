//! The box that the shadow map covers.

use glam::{Mat3, Mat4, Vec2, Vec3, Vec3Swizzles, vec3};

use super::Fit;
use super::camera::{Camera, axes_facing};
use super::lod::rounded_down;
use crate::base::settings::Settings;
use crate::base::settings::common::{LIGHT_FROM, LOD, SHADOW_SIZE};

/// How many pixels a texel may span on screen, for each pixel of `lod`.
const PIXELS_PER_TEXEL: f32 = 4.0;
/// So few cost next to nothing, and fewer would blur a small picture's shadows for no gain.
const MIN_TEXELS: f32 = 768.0;

pub struct SunBox {
    /// Z points toward the sun.
    pub axes: Mat3,
    /// From the middle to the sides, along those axes: of the model's box, and of the whole map.
    model_reach: Vec3,
    reach: Vec3,
    /// Texels across the map.
    pub side: f32,
}

impl SunBox {
    /// It hugs the model's box, with a border so that no shadow sample falls off the map.
    pub fn around(model: &Fit, settings: &Settings) -> Self {
        let axes = axes_facing(settings.get(LIGHT_FROM)).as_mat3();
        let reach = axes.transpose().abs() * Vec3::from(model.half_size) * 1.03 + 0.005;
        Self { axes, model_reach: reach, reach, side: settings.get(SHADOW_SIZE) as f32 }
    }

    /// Widened, so that the model fills no more texels than its nearest point needs in a picture of so many rows.
    pub fn seen_from(self, eye: Vec3, rows: u32, model: &Fit, settings: &Settings) -> Self {
        let distance = (eye.abs() - Vec3::from(model.half_size)).max(Vec3::ZERO).length();
        let pixel = 2.0 * distance * Camera::of(settings).tan_half_fov() as f32 / rows as f32;
        // It changes in steps, so that the map can be kept while the camera moves.
        let texel = rounded_down(pixel * PIXELS_PER_TEXEL * settings.get(LOD) as f32);
        let texel = texel.min(2.0 * self.reach.xy().max_element() / MIN_TEXELS);
        Self { reach: self.reach.max(Vec2::splat(texel * self.side / 2.0).extend(0.0)), ..self }
    }

    pub fn clip_from_world(&self) -> Mat4 {
        Mat4::from_translation(Vec3::Z * 0.5)
            * Mat4::from_mat3(Mat3::from_diagonal(self.scale()) * self.axes.transpose())
    }

    /// The inverse transpose of [`Self::clip_from_world`].
    pub fn clip_from_world_normal(&self) -> Mat3 {
        Mat3::from_diagonal(self.scale().recip()) * self.axes.transpose()
    }

    /// The share of the map's width and height that the model's box fills.
    pub fn used(&self) -> Vec2 {
        self.model_reach.xy() / self.reach.xy()
    }

    /// The longer side of a texel, in world units.
    pub fn texel_width(&self) -> f32 {
        2.0 * self.reach.xy().max_element() / self.side
    }

    fn scale(&self) -> Vec3 {
        vec3(1.0, 1.0, -0.5) / self.reach
    }
}
