//! Runs a lesson's measurement for the page, and lends a figure's frame to a measurement in the other back end's wasm.

use std::cell::RefCell;
use std::rc::Rc;

use js_sys::Promise;
use serde_json::{Map, Value as Json};
use wasm_bindgen::prelude::*;

use super::figure::CanvasFigure;
use super::{from_js, promise, to_js};
use crate::base::message::{Message, Result};
use crate::lessons::measurements::{Host, Request};
use crate::measure::Pending;
use crate::measure::contender::{GpuTime, Workload};
use crate::measure::offscreen::Offscreen;
use crate::measure::rounds::Observer;

// The methods are those of the traits.
#[wasm_bindgen]
extern "C" {
    pub type JsHost;
    #[wasm_bindgen(method)]
    fn ready(this: &JsHost) -> Promise;
    #[wasm_bindgen(method, js_name = wasDisturbed)]
    fn was_disturbed(this: &JsHost) -> bool;
    #[wasm_bindgen(method)]
    fn report(this: &JsHost, share: f64);
    #[wasm_bindgen(method)]
    fn perform(this: &JsHost, task: JsValue) -> Promise;

    type JsWorkload;
    #[wasm_bindgen(method, catch)]
    fn draw(this: &JsWorkload) -> std::result::Result<(), JsValue>;
    #[wasm_bindgen(method)]
    fn drain(this: &JsWorkload) -> Promise;
    #[wasm_bindgen(method, js_name = timeOnGpu)]
    fn time_on_gpu(this: &JsWorkload, frames: usize) -> Promise;
    #[wasm_bindgen(method)]
    fn labels(this: &JsWorkload) -> JsValue;
    #[wasm_bindgen(method)]
    fn free(this: &JsWorkload);
}

#[wasm_bindgen(js_class = Figure)]
impl CanvasFigure {
    #[wasm_bindgen(unchecked_return_type = "Promise<any>")]
    pub fn measure(&mut self, name: &str, options: JsValue, about: JsValue, host: JsHost) -> Result<Promise> {
        let measurement = self.figure.lesson().measurement(self.figure.picture.lesson, name)?;
        // The bench would have the last settings that broke no rule, and not those on the controls.
        if !self.figure.picture.is_current() {
            return Err(Message::new("comparison.unsound"));
        }
        let bench = self.bench()?;
        let (options, about) = (from_js(options)?, from_js(about)?);
        Ok(wasm_bindgen_futures::future_to_promise(async move {
            let page = Page { host, thrown: RefCell::default() };
            let result = (measurement.run)(&Request { bench, options, about, host: &page }).await;
            result.map(|json| to_js(&json)).map_err(|message| page.thrown.take().unwrap_or_else(|| message.into()))
        }))
    }
}

struct Page {
    host: JsHost,
    /// What JavaScript threw. A `Message` cannot hold that, so it waits here until the measurement has unwound.
    thrown: RefCell<Option<JsValue>>,
}

impl Page {
    fn keep(&self, thrown: JsValue) -> Message {
        self.thrown.replace(Some(thrown));
        Message::new("measure.cancelled")
    }

    async fn wait(&self, promise: Promise) -> Result<JsValue> {
        promise.await.map_err(|thrown| self.keep(thrown))
    }
}

impl Observer for Page {
    fn ready(&self) -> Pending<'_, ()> {
        Box::pin(async { self.wait(self.host.ready()).await.map(drop) })
    }

    fn was_disturbed(&self) -> bool {
        self.host.was_disturbed()
    }

    fn report(&self, share: f64) {
        self.host.report(share);
    }
}

impl Host for Page {
    fn random(&self) -> f64 {
        js_sys::Math::random()
    }

    fn workload(&self, task: Json) -> Pending<'_, Box<dyn Workload + '_>> {
        Box::pin(async move {
            let workload = self.wait(self.host.perform(to_js(&task))).await?.unchecked_into();
            Ok(Box::new(BorrowedWorkload { workload, page: self }) as _)
        })
    }

    fn time_once(&self, task: Json) -> Pending<'_, f64> {
        Box::pin(async move { from_js(self.wait(self.host.perform(to_js(&task))).await?) })
    }
}

/// One that JavaScript made, or that another wasm lent.
struct BorrowedWorkload<'a> {
    workload: JsWorkload,
    page: &'a Page,
}

impl Workload for BorrowedWorkload<'_> {
    fn draw(&mut self) -> Result<()> {
        self.workload.draw().map_err(|thrown| self.page.keep(thrown))
    }

    fn drain(&self) -> Pending<'_, ()> {
        Box::pin(async { self.page.wait(self.workload.drain()).await.map(drop) })
    }

    fn time_on_gpu(&self, frames: usize) -> Pending<'_, GpuTime> {
        Box::pin(async move { from_js(self.page.wait(self.workload.time_on_gpu(frames)).await?) })
    }

    fn labels(&self) -> Map<String, Json> {
        from_js(self.workload.labels()).unwrap_or_default()
    }
}

impl Drop for BorrowedWorkload<'_> {
    fn drop(&mut self) {
        self.workload.free();
    }
}

/// The answer to the question `workload`. It outlives the figure that it came from.
#[wasm_bindgen]
pub struct LentWorkload(Rc<Offscreen>);

impl CanvasFigure {
    /// At the figure's own size, unless another is given.
    pub(super) fn lend_workload(&mut self, size: Option<[u32; 2]>) -> Result<Promise> {
        let mut bench = self.bench()?;
        bench.size = size.unwrap_or(bench.size);
        let largest = bench.gpu.capabilities.max_texture_size;
        if bench.size.iter().any(|side| !(1..=largest).contains(side)) {
            return Err(Message::new("measure.size").number("max", largest.into()));
        }
        Ok(promise(async move { Ok(LentWorkload(Rc::new(bench.workload().await?)).into()) }))
    }
}

#[wasm_bindgen]
impl LentWorkload {
    pub fn draw(&mut self) -> Result<()> {
        Rc::get_mut(&mut self.0).expect_throw("it draws only when it is not waiting").draw()
    }

    pub fn drain(&self) -> Promise {
        let workload = self.0.clone();
        promise(async move { workload.drain().await.map(|()| JsValue::UNDEFINED) })
    }

    #[wasm_bindgen(js_name = timeOnGpu)]
    pub fn time_on_gpu(&self, frames: usize) -> Promise {
        let workload = self.0.clone();
        promise(async move { Ok(to_js(&workload.time_on_gpu(frames).await?)) })
    }

    pub fn labels(&self) -> JsValue {
        to_js(&self.0.labels())
    }
}
