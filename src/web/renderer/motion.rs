//! Draws the frames that the page's animation callback asks for, at a pace and a size that the GPU can keep up.

use std::cell::RefCell;
use std::rc::Rc;

use js_sys::Promise;
use wasm_bindgen::prelude::*;

use super::figure::CanvasFigure;
use super::promise;
use crate::figure::motion::{DynamicResolution, FrameQueue};

/// Shared with the futures that wait for its frames.
pub(super) type SharedPacing = Rc<RefCell<Pacing>>;

#[derive(Default)]
pub(super) struct Pacing {
    queue: FrameQueue,
    resolution: DynamicResolution,
}

#[wasm_bindgen(js_class = Figure)]
impl CanvasFigure {
    /// Whether the GPU still has enough to do, so that the next frame should wait.
    #[wasm_bindgen(js_name = isBehind)]
    pub fn is_behind(&self) -> bool {
        self.resources.pacing.borrow().queue.is_full(self.gpu.clock.now())
    }

    /// As `draw`, but a frame in motion may have fewer pixels. If it drew, the promise says when the GPU has finished.
    #[wasm_bindgen(js_name = drawPaced, unchecked_return_type = "Promise<void> | undefined")]
    pub fn draw_paced(&mut self, is_in_motion: bool) -> Option<Promise> {
        let (gpu, pacing, exact) = (self.gpu.clone(), self.resources.pacing.clone(), self.size());
        let (start, may_shrink) = (gpu.clock.now(), is_in_motion && !self.figure.needs_every_pixel());
        let level = may_shrink.then(|| pacing.borrow_mut().resolution.level_for(exact));
        if !self.draw_at(level.unwrap_or_default().size_of(exact)) {
            return None;
        }
        pacing.borrow_mut().queue.push(start, level);
        let fence = gpu.fence();
        Some(promise(async move {
            // A device that is lost has finished too.
            _ = gpu.wait(fence).await;
            let Pacing { queue, resolution } = &mut *pacing.borrow_mut();
            if let Some((level, cost)) = queue.finish(gpu.clock.now()) {
                resolution.record(level, cost);
            }
            Ok(JsValue::UNDEFINED)
        }))
    }

    /// Of the picture at rest, in pixels.
    #[wasm_bindgen(js_name = exactSize, unchecked_return_type = "[number, number]")]
    pub fn exact_size(&self) -> JsValue {
        super::to_js(&self.size())
    }
}
