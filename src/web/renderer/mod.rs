//! What the page's own thread calls: the device, and the figures that draw on it.

mod canvas;
mod clock;
mod course;
mod cropping;
mod device;
mod diagnosis;
mod figure;
mod image;
mod inputs;
mod measure;
mod mips;
mod model;
mod motion;
mod questions;
mod shader;

use wasm_bindgen::JsValue;

use super::to_js;
use crate::base::message::{Message, Result};

fn from_js<T: serde::de::DeserializeOwned>(value: JsValue) -> Result<T> {
    serde_wasm_bindgen::from_value(value).map_err(|error| Message::new("unexpected").text("reason", &error.to_string()))
}

fn promise(work: impl Future<Output = Result<JsValue>> + 'static) -> js_sys::Promise {
    wasm_bindgen_futures::future_to_promise(async { Ok(work.await?) })
}
