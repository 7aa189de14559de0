//! The inspector's side of a figure.

use js_sys::Promise;
use wasm_bindgen::prelude::*;

use super::figure::CanvasFigure;
use super::{promise, to_js};
use crate::gpu::probe::Probe;
use crate::inspector::{self, comparison, history, take_home};
use crate::lessons::Comparison;
use crate::message::{Message, Result};
use crate::passes::views;
use crate::scene::uniforms::FrameUniforms;
use crate::settings::Value;
use crate::settings::common::TIME;

#[wasm_bindgen(js_class = Figure)]
impl CanvasFigure {
    /// The passes on show, with their attachments and their pipelines' code.
    pub fn inspect(&mut self) -> JsValue {
        let size = self.size;
        to_js(&self.figure.derive(|context, plan| inspector::report(context, &views::apply(context, plan), size)))
    }

    #[wasm_bindgen(js_name = pixelHistory)]
    pub fn pixel_history(&mut self, x: f64, y: f64) -> Result<Promise> {
        let [width, height] = self.size.map(f64::from);
        if !(0.0..width).contains(&x) || !(0.0..height).contains(&y) {
            return Err(Message::new("history.outside").number("width", width).number("height", height));
        }
        let scene = self.uploaded_scene()?;
        let plan = self.figure.derive(|_, plan| plan);
        let settings = self.figure.shown();
        let uniforms = FrameUniforms::new(settings, &scene.data.fit, self.size);
        let probe =
            Probe { gpu: self.gpu.clone(), scene, uniforms, time: settings.number(&TIME), pixel: [x as u32, y as u32] };
        Ok(promise(async move {
            let history =
                history::explain(&plan, &probe.scene.data, uniforms.eye.into(), async |trials| probe.run(trials).await);
            Ok(to_js(&history.await?))
        }))
    }

    #[wasm_bindgen(js_name = takeHome)]
    pub fn take_home(&mut self) -> Result<String> {
        let size = self.size;
        self.figure
            .derive(|context, plan| take_home::page(context, &plan, size))
            .ok_or(Message::new("inspector.noTakeHome"))
    }

    /// The setting that the lesson's comparison switches, if it has one.
    #[wasm_bindgen(js_name = comparedKey)]
    pub fn compared_key(&self) -> Option<String> {
        self.figure.lesson.comparison.map(|comparison| comparison.key.into())
    }

    pub fn compare(&mut self) -> Result<Promise> {
        let Comparison { key, passes } = self.figure.lesson.comparison.ok_or(Message::new("comparison.none"))?;
        let sides = [true, false].map(|on| self.figure.variation((key, Value::Boolean(on))));
        let rounds = crate::gpu::alternate(self.gpu.clone(), self.uploaded_scene()?, sides, passes, self.size);
        Ok(promise(async { Ok(to_js(&comparison::judge(rounds.await?))) }))
    }
}
