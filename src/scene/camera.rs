//! The camera, in the model's own units, and the moves that the reader can make with it.

use glam::{DMat3, DVec2, DVec3};

use super::Fit;
use crate::base::settings::common::{EYE, FOV, TARGET};
use crate::base::settings::{Change, Settings};

/// How close an orbit comes to the poles, where up would flip.
const MAX_ELEVATION: f64 = 1.55;

#[derive(Clone, Copy, Debug)]
pub struct Camera {
    pub eye: DVec3,
    pub target: DVec3,
    /// Vertical, in radians.
    pub fov: f64,
}

impl Camera {
    pub fn of(settings: &Settings) -> Self {
        Self { eye: settings.get(EYE), target: settings.get(TARGET), fov: settings.get(FOV).to_radians() }
    }

    pub fn as_changes(&self) -> [Change; 2] {
        [EYE.to(self.eye), TARGET.to(self.target)]
    }

    pub fn tan_half_fov(&self) -> f64 {
        (self.fov / 2.0).tan()
    }

    /// The distance to the target, in world units.
    pub fn focus(&self, fit: &Fit) -> f32 {
        (self.eye.distance(self.target) / fit.radius) as f32
    }

    /// Its columns point right, up and backward.
    pub fn axes(&self) -> DMat3 {
        axes_facing(self.eye - self.target)
    }

    /// Looks at the whole model from the front, a little above and to the right.
    pub fn framing(self, fit: &Fit, aspect: f64) -> Self {
        let axes = axes_facing(DVec3::new(0.45, 0.3, 1.0));
        let slopes = DVec2::new(aspect, 1.0) * self.tan_half_fov() * 0.92;
        let distance = fit.corners().fold(0.0, |distance: f64, corner| {
            let seen = axes.transpose() * corner.as_dvec3();
            distance.max(seen.z + (seen.truncate().abs() / slopes).max_element())
        });
        let target = DVec3::from(fit.center);
        Self { eye: target + axes.z_axis * distance * fit.radius, target, ..self }
    }

    /// Swings about the target, by radians.
    pub fn orbited(self, around: f64, upward: f64) -> Self {
        let axes = self.axes();
        let elevation = axes.z_axis.y.atan2(axes.y_axis.y);
        let raised = (elevation + upward).clamp(-MAX_ELEVATION, MAX_ELEVATION) - elevation;
        let turn = DMat3::from_rotation_y(around) * DMat3::from_axis_angle(axes.x_axis, -raised);
        let direction = (turn * axes.z_axis).normalize();
        Self { eye: self.target + direction * self.eye.distance(self.target), ..self }
    }

    /// Slides sideways and up, in heights of the picture at the target.
    pub fn panned(self, right: f64, up: f64) -> Self {
        let picture_height = 2.0 * self.eye.distance(self.target) * self.tan_half_fov();
        let shift = self.axes() * DVec3::new(right, up, 0.0) * picture_height;
        Self { eye: self.eye + shift, target: self.target + shift, ..self }
    }

    /// Multiplies the distance to the target, keeping the model in sight.
    pub fn zoomed(self, factor: f64, fit: &Fit) -> Self {
        let distance = self.eye.distance(self.target);
        let zoomed = (distance * factor).max(distance.min(fit.radius * 0.01)).min(distance.max(fit.radius * 100.0));
        Self { eye: self.target + self.axes().z_axis * zoomed, ..self }
    }
}

/// Right, up and backward for a viewer who looks along `-backward`, with +Y up. Straight down, -Z is up.
pub fn axes_facing(backward: DVec3) -> DMat3 {
    let backward = backward.normalize_or(DVec3::Z);
    let right = DVec3::Y.cross(backward).normalize_or(DVec3::X);
    DMat3::from_cols(right, backward.cross(right), backward)
}
