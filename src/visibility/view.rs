//! The point of view that a list is made for.

use bytemuck::{Pod, Zeroable};
use glam::{Mat3, Mat4, Vec2};

use super::Sphere;
use crate::scene::uniforms::FrameUniforms;
use crate::settings::Settings;
use crate::settings::common::{CULLING, CULLING_EYE, CULLING_TARGET, EYE, LOD, PREPASS, TARGET};

/// The twin of `View` in `shaders/visibility/view.wgsl`, which explains the fields.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
pub struct View {
    pub view_from_world: Mat4,
    pub slopes: Vec2,
    pub secants: Vec2,
    pub viewport: Vec2,
    pub near_far: Vec2,
    pub focal_pixels: f32,
    pub error_per_depth: f32,
    pub least_error: f32,
    pub slack: f32,
    pub culls: u32,
    pub keeps_order: u32,
    pub trusts_last_frame: u32,
    padding: u32,
}

/// The shadow samples blur the map over several texels, which hides more error than a pixel does.
const TEXELS_PER_PIXEL: f32 = 2.0;

impl View {
    pub fn of_camera(settings: &Settings, frame: &FrameUniforms) -> Self {
        let (culls, lod) = (settings.word(&CULLING) != "off", settings.number(&LOD) as f32);
        if !culls && lod == 0.0 {
            return Self::zeroed();
        }
        let [right, up, forward] = frame.ray_from_ndc.map(|column| column.truncate());
        let axes = Mat3::from_cols(right.normalize(), -up.normalize(), forward);
        let focal_pixels = frame.viewport.y / 2.0 / up.length();
        // A point or a line reaches a pixel past its own place.
        let slopes = (frame.viewport / 2.0 + 2.0) / focal_pixels;
        Self {
            view_from_world: Mat4::from_mat3(axes.transpose()) * Mat4::from_translation(-frame.eye),
            slopes,
            secants: slopes.map(|slope| (1.0 + slope * slope).sqrt()),
            viewport: frame.viewport,
            near_far: frame.near_far,
            focal_pixels,
            error_per_depth: lod / focal_pixels,
            slack: 1e-6 * (1.0 + frame.eye.length()),
            culls: culls.into(),
            keeps_order: (!settings.is_on(&PREPASS)).into(),
            ..Self::zeroed()
        }
    }

    /// The sun's box holds the whole model, and its texels are the same size all through it.
    pub fn of_sun(settings: &Settings, frame: &FrameUniforms) -> Self {
        // Any more, and a surface would be shadowed by its own coarser self.
        let error = frame.shadow_lift * (settings.number(&LOD) as f32 * TEXELS_PER_PIXEL / 1.5).min(1.0);
        // Rounded down to two bits, so that the list seldom changes as the sun moves.
        Self { least_error: f32::from_bits(error.to_bits() & !0x1f_ffff), ..Self::zeroed() }
    }

    /// How many of its radii a level of the sphere's mesh may be off by, and whether any of it is in view.
    pub fn judge(&self, sphere: &Sphere) -> (f32, bool) {
        let (center, radius) =
            (self.view_from_world.transform_point3(sphere.center), sphere.signed_radius.abs() + self.slack);
        let beyond = center.truncate().abs() - center.z * self.slopes - radius * self.secants;
        let allowed = (self.least_error + self.error_per_depth * (center.z - radius)) / radius;
        (allowed, self.culls == 0 || beyond.max_element() <= 0.0)
    }

    pub fn trusting(self, last_frame: bool) -> Self {
        Self { trusts_last_frame: last_frame.into(), ..self }
    }

    /// Whether what was seen from `last` is a fair guess at what is seen now.
    pub fn is_near(&self, last: &Self) -> bool {
        self.view_from_world.abs_diff_eq(last.view_from_world, 0.1) && self.slopes == last.slopes
    }
}

/// The settings with the culling camera in place of the real one, if it is frozen.
pub fn frozen(settings: &Settings) -> Option<Settings> {
    settings.is_given(&CULLING_EYE).then(|| {
        let target = if settings.is_given(&CULLING_TARGET) { &CULLING_TARGET } else { &TARGET };
        let mut frozen = settings.clone();
        frozen.apply(&[(EYE.key, settings.value(&CULLING_EYE)), (TARGET.key, settings.value(target))]);
        frozen
    })
}
