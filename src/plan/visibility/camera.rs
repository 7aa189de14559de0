//! The point of view that a list is made for.

use bytemuck::{Pod, Zeroable};
use glam::{Mat3, Mat4, Vec2, Vec3};

use crate::base::settings::Settings;
use crate::base::settings::common::{CULLING, CULLING_EYE, CULLING_TARGET, Culling, EYE, LOD, PREPASS, TARGET};
use crate::scene::bounds::BoundingSphere;
use crate::scene::lod::rounded_down;
use crate::scene::uniforms::FrameUniforms;

/// The twin of `CullCamera` in `shaders/visibility/camera.wgsl`, which explains the fields.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
pub struct CullCamera {
    pub view_from_world: Mat4,
    pub coarse_eye: Vec3,
    padding: f32,
    pub slopes: Vec2,
    pub secants: Vec2,
    pub viewport: Vec2,
    pub near_far: Vec2,
    pub model_depths: Vec2,
    pub focal_pixels: f32,
    pub error_per_distance: f32,
    pub least_error: f32,
    pub most_radii: f32,
    pub slack: f32,
    pub culls: u32,
    pub keeps_order: u32,
    pub trusts_last_frame: u32,
    end_padding: [u32; 2],
}

/// The shadow samples blur the map over several texels, which hides more error than a pixel does.
const TEXELS_PER_PIXEL: f32 = 2.0;

/// On something a few pixels wide, half a pixel is much of its shape, and a screenful of those would look different.
/// So for each pixel of `lod`, the error is also held to this share of the radius: for the camera, and for the sun.
const RADII_PER_PIXEL: [f32; 2] = [0.085, 0.26];

/// Levels are chosen from the middle of the eye's cell in a grid, so they stay as they are for several frames.
const CELL: f32 = 1.0 / 64.0;
const CELL_DIAGONAL: f32 = 1.74 * CELL;
/// The CPU keeps a list while the eye stays in its cell, and has turned by no more radians than this.
const MAX_TURN: f32 = 0.02;

impl CullCamera {
    pub fn of_camera(settings: &Settings, frame: &FrameUniforms) -> Self {
        let (culls, lod) = (settings.get(CULLING) != Culling::Off, settings.get(LOD) as f32);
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
            model_depths: frame.model_depths,
            focal_pixels,
            coarse_eye: (frame.eye / CELL).round() * CELL,
            error_per_distance: lod / focal_pixels,
            least_error: -lod / focal_pixels * CELL_DIAGONAL / 2.0,
            most_radii: lod * RADII_PER_PIXEL[0],
            slack: 1e-6 * (1.0 + frame.eye.length()),
            culls: culls.into(),
            keeps_order: (!settings.get(PREPASS)).into(),
            ..Self::zeroed()
        }
    }

    /// The sun's box holds the whole model, and its texels are the same size all through it.
    pub fn of_sun(settings: &Settings, frame: &FrameUniforms) -> Self {
        let lod = settings.get(LOD) as f32;
        // Any more, and a surface would be shadowed by its own coarser self.
        let error = frame.shadow_lift * (lod * TEXELS_PER_PIXEL / 1.5).min(1.0);
        // Rounded, so that the list seldom changes as the sun moves.
        Self { least_error: rounded_down(error), most_radii: lod * RADII_PER_PIXEL[1], ..Self::zeroed() }
    }

    /// How many of its radii a level of the sphere's mesh may be off by, and whether any of it may be seen from a view
    /// that this one [`Self::is_valid_for`].
    pub fn test(&self, sphere: &BoundingSphere) -> (f32, bool) {
        let (distance, radius) = (sphere.center.distance(self.coarse_eye), sphere.signed_radius.abs());
        let allowed = (self.least_error + self.error_per_distance * (distance - radius)) / radius;
        let center = self.view_from_world.transform_point3(sphere.center);
        let reach = radius + self.slack + CELL_DIAGONAL + MAX_TURN * (distance + CELL_DIAGONAL);
        let beyond = center.truncate().abs() - center.z * self.slopes - reach * self.secants;
        let is_seen = self.culls == 0 || (beyond.x <= 0.0 && beyond.y <= 0.0);
        (if allowed < self.most_radii { allowed } else { self.most_radii }, is_seen)
    }

    /// Whether a list that was made for this view is right for `now` too.
    pub fn is_valid_for(&self, now: &Self) -> bool {
        let turn = Mat3::from_mat4(self.view_from_world - now.view_from_world).to_cols_array();
        let Self { view_from_world, near_far, model_depths, slack, .. } = *self;
        *self == Self { view_from_world, near_far, model_depths, slack, ..*now }
            && turn.iter().map(|part| part * part).sum::<f32>() <= 2.0 * MAX_TURN * MAX_TURN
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
    let eye = settings.get(CULLING_EYE)?;
    let mut frozen = settings.clone();
    frozen.set(EYE, eye);
    frozen.set(TARGET, settings.get(CULLING_TARGET).unwrap_or(settings.get(TARGET)));
    Some(frozen)
}
