//! The list of lessons, from which the course page makes its navigation.

use serde_json::json;
use wasm_bindgen::prelude::*;

use super::to_js;
use crate::base::names::Named;
use crate::lessons::LESSONS;

/// `[{ id, chapter, text }]`, in the order of the course.
#[wasm_bindgen]
pub fn lessons() -> JsValue {
    let entries = LESSONS.iter().map(|it| json!({ "id": it.id, "chapter": it.chapter.name(), "text": it.text }));
    to_js(&entries.collect::<Vec<_>>())
}
