//! What JavaScript calls. Failures cross as a `Message`, which the page puts into words.

mod heap;
#[cfg(feature = "renderer")]
mod renderer;
mod workers;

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

impl From<Message> for JsValue {
    fn from(message: Message) -> Self {
        to_js(&message)
    }
}
