//! What JavaScript calls. Failures cross as a `Message`, which the page puts into words.

#[cfg(feature = "renderer")]
mod canvas;
#[cfg(feature = "renderer")]
mod clock;
#[cfg(feature = "renderer")]
mod course;
#[cfg(feature = "renderer")]
mod cropping;
#[cfg(feature = "renderer")]
mod device;
#[cfg(feature = "renderer")]
mod diagnosis;
#[cfg(feature = "renderer")]
mod figure;
#[cfg(feature = "import")]
mod files;
#[cfg(feature = "import")]
mod grading;
mod heap;
#[cfg(feature = "renderer")]
mod image;
#[cfg(feature = "import")]
mod import;
#[cfg(feature = "renderer")]
mod inputs;
#[cfg(feature = "renderer")]
mod measure;
#[cfg(feature = "renderer")]
mod mips;
#[cfg(feature = "renderer")]
mod model;
#[cfg(feature = "renderer")]
mod motion;
#[cfg(feature = "renderer")]
mod questions;
#[cfg(feature = "renderer")]
mod shader;
#[cfg(feature = "shaders")]
mod shader_tools;
#[cfg(feature = "simplify")]
mod simplify;

// Naming the crate is enough to link its bindings.
#[cfg(feature = "transcoder")]
use pipeline_lab_transcoder as _;
use serde::Serialize;
use wasm_bindgen::prelude::*;

use crate::base::message::Message;

#[wasm_bindgen(start)]
fn start() {
    console_error_panic_hook::set_once();
    #[cfg(feature = "renderer")]
    heap::make_room();
}

fn to_js(value: &impl Serialize) -> JsValue {
    value.serialize(&serde_wasm_bindgen::Serializer::json_compatible()).unwrap_or_else(JsValue::from)
}

#[cfg(feature = "renderer")]
fn from_js<T: serde::de::DeserializeOwned>(value: JsValue) -> Result<T, Message> {
    serde_wasm_bindgen::from_value(value).map_err(|error| Message::new("unexpected").text("reason", &error.to_string()))
}

impl From<Message> for JsValue {
    fn from(message: Message) -> Self {
        to_js(&message)
    }
}

#[cfg(feature = "renderer")]
fn promise(work: impl Future<Output = Result<JsValue, Message>> + 'static) -> js_sys::Promise {
    wasm_bindgen_futures::future_to_promise(async { Ok(work.await?) })
}
