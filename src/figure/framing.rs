//! Fits the picture to the figure's shape.
//!
//! A lesson is composed for one shape. A narrower one gets a larger `camera.fov`, so it shows the same width and more
//! above and below. Moving the eye back would do that too, but would change what the lesson is about: which faces turn
//! away, where the near plane cuts, how strong the perspective is. A model has no such needs, and is framed by distance.

use super::model::is_of_camera;
use super::{Figure, Picture};
use crate::base::settings::Settings;
use crate::base::settings::common::{EYE, FOV, TARGET};
use crate::scene::camera::Camera;

/// In degrees. Beyond it, the top and bottom are stretched past recognition.
const MAX_FITTED_FOV: f64 = 120.0;

impl Figure {
    /// The picture's width over its height.
    pub fn aspect(&self) -> f64 {
        self.aspect
    }

    /// A camera that the figure chose follows the new shape. One that the page or the reader chose stays.
    pub fn set_aspect(&mut self, aspect: f64) {
        if aspect == self.aspect || !aspect.is_normal() {
            return;
        }
        let was_framed = self.is_model_framed();
        let before = std::mem::replace(&mut self.aspect, aspect);
        self.fit_fov(before);
        if was_framed && let Some(framed) = self.camera_for_model() {
            self.picture.aim(&framed);
            self.reported.apply(&framed);
        }
    }

    /// Runs `work` on the picture as it would be in an element of another size, and leaves the figure as it was.
    pub fn at_size<T>(&mut self, size: [f64; 2], work: impl FnOnce(&mut Picture) -> T) -> T {
        let camera = |figure: &Self| figure.settings().values_of(|key| is_of_camera(key) || key == FOV.key);
        let (room, aspect, reported, before) = (self.picture.room(), self.aspect, self.reported.clone(), camera(self));
        self.picture.resize(size);
        self.set_aspect(size[0] / size[1]);
        let result = work(&mut self.picture);
        (self.aspect, self.reported) = (aspect, reported);
        self.picture.resize(room);
        if camera(self) != before {
            self.picture.aim(&before);
        }
        result
    }

    /// The keys whose values follow from the figure's shape. They are not the reader's, and so are not saved or described.
    pub(super) fn fitted_keys(&self) -> Vec<&'static str> {
        let is_fov_fitted = self.fitted_fov(self.aspect).is_some_and(|fov| fov == self.settings().get(FOV));
        let is_framed = self.is_model_framed();
        let keys = [(FOV.key, is_fov_fitted), (EYE.key, is_framed), (TARGET.key, is_framed)];
        keys.into_iter().filter_map(|(key, is_fitted)| is_fitted.then_some(key)).collect()
    }

    fn is_model_framed(&self) -> bool {
        self.camera_for_model().is_some_and(|framed| framed == Camera::of(self.settings()).as_changes())
    }

    /// `None` where the lesson has no camera, or the page has named it.
    fn fitted_fov(&self, aspect: f64) -> Option<f64> {
        let is_named = [EYE.key, TARGET.key, FOV.key].into_iter().any(|key| self.is_named(key));
        let usual = self.usual_fov().filter(|_| !is_named)?;
        Some(if self.picture.model().is_some() { usual } else { widened(usual, self.picture.lesson.aspect / aspect) })
    }

    fn usual_fov(&self) -> Option<f64> {
        Settings::defaults(self.settings().declarations().clone()).given(FOV)
    }

    /// Fits `camera.fov`, if it is the lesson's own or was fitted to the aspect `before`. That is no change to report.
    pub(super) fn fit_fov(&mut self, before: f64) {
        let Some((usual, fitted)) = self.usual_fov().zip(self.fitted_fov(self.aspect)) else { return };
        let composed_for = self.picture.lesson.aspect;
        let is_automatic = |fov: f64| fov == usual || fov == widened(usual, composed_for / before);
        let fov = self.settings().get(FOV);
        if !is_automatic(fov) || fov == fitted {
            return;
        }
        self.picture.aim(&[FOV.to(fitted)]);
        if self.reported.given(FOV).is_some_and(is_automatic) {
            self.reported.set(FOV, fitted);
        }
    }
}

/// The vertical field of view, in whole degrees, that shows `taller` times as much height as `fov`, and never less.
fn widened(fov: f64, taller: f64) -> f64 {
    let half_height = (fov / 2.0).to_radians().tan() * taller;
    (2.0 * half_height.atan()).to_degrees().round().min(MAX_FITTED_FOV).max(fov)
}
