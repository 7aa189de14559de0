//! A frame that is drawn in two parts: a crop around the model, and the backdrop into which that is pasted.

use std::rc::Rc;

use super::memory::Texture;
use super::{Frame, Gpu, GpuScene};
use crate::base::settings::Settings;
use crate::plan::{Crop, FramePlan, Size, Target};
use crate::scene::uniforms::FrameUniforms;

pub struct Inset {
    /// Its corner may move from one frame to the next. Another size takes another frame.
    pub crop: Crop,
    pub(super) frame: Frame,
    pub(super) texture: Rc<Texture>,
}

impl Inset {
    /// What it is drawn into.
    pub fn target(gpu: &Gpu, crop: Crop) -> Target {
        Target::new("inset".into(), Size::Fixed(crop.pixels()), gpu.capabilities.canvas_format, 1)
    }

    pub fn new(gpu: &Gpu, scene: &Rc<GpuScene>, plan: &FramePlan, crop: Crop) -> Self {
        let mut frame = Frame::new(gpu, scene, plan, crop.pixels());
        Self { crop, texture: frame.target(gpu, Self::target(gpu, crop)), frame }
    }

    /// Culling and levels of detail go by the whole picture, so that they do not change with the crop.
    pub(super) fn update(&mut self, gpu: &Gpu, settings: &Settings, whole: &FrameUniforms) {
        self.frame.update_lists(gpu, settings, whole, &self.texture.view);
        self.frame.update_draws(gpu, settings, &whole.cropped());
    }
}
