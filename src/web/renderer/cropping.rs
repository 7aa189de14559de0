//! Decides when the canvas gets a cropped frame, which `passes/backdrop.rs` explains, and keeps one ready.

use std::cell::Cell;
use std::rc::Rc;

use super::figure::{CanvasFigure, Resources};
use crate::base::settings::common::CULLING_EYE;
use crate::gpu::{Frame, Inset, compile};
use crate::passes::{backdrop, shadow};
use crate::plan::{Crop, FramePlan};

/// A picture that is drawn only a few times would not repay the backdrop's pipelines and targets.
const WHOLE_FRAMES_FIRST: u32 = 8;

/// It starts afresh with each new plan or size.
#[derive(Default)]
pub(super) struct Cropping {
    frames_drawn: u32,
    /// The backdrop, which holds the inset.
    pub frame: Option<Frame>,
    /// There once the backdrop's pipelines have been asked for, and true once they have compiled.
    is_compiled: Option<Rc<Cell<bool>>>,
}

impl CanvasFigure {
    /// Brings the cropped frame up to date with the camera, or drops it.
    pub(super) fn follow_crop(&mut self) {
        self.resources.cropping.frame = self.cropped_frame();
    }

    fn cropped_frame(&mut self) -> Option<Frame> {
        let Resources { frame: Some((plan, whole)), cropping, model: Some(model), .. } = &mut self.resources else {
            return None;
        };
        let (gpu, picture) = (&self.gpu, &mut self.figure.picture);
        cropping.frames_drawn = cropping.frames_drawn.saturating_add(1);
        if cropping.frames_drawn <= WHOLE_FRAMES_FIRST || picture.shown().get(CULLING_EYE).is_some() {
            return None;
        }
        let mut last = cropping.frame.take();
        let last_inset = last.as_mut().and_then(|frame| frame.inset.as_mut());
        let camera = whole.uniforms_for(picture.shown());
        let crop = Crop::around(&model.data.hull, &camera, last_inset.as_ref().map(|inset| inset.crop))?;
        if let Some(inset) = last_inset.filter(|inset| crop.fits_targets_of(inset.crop)) {
            inset.crop = crop;
            return last;
        }

        let around = picture.in_context(|context| backdrop::plan(context, plan, Inset::target(gpu, crop)))?;
        let is_compiled = cropping.is_compiled.get_or_insert_with(|| {
            let is_compiled = Rc::new(Cell::new(!compile::lacks_any(gpu, &around)));
            let (compiling, told) = (compile::ahead(gpu, &around), is_compiled.clone());
            wasm_bindgen_futures::spawn_local(async move { told.set(compiling.await.is_ok()) });
            is_compiled
        });
        is_compiled.get().then(|| {
            let [around, inside] = [around, FramePlan::clone(plan)]
                .map(|plan| if crop.halves_shadow_map { shadow::with_halved_map(plan, picture.shown()) } else { plan });
            let mut frame = Frame::new(gpu, model, &around, whole.size);
            frame.inset = Some(Box::new(Inset::new(gpu, model, &inside, crop)));
            frame
        })
    }
}
