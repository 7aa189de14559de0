//! The gradebook, as its worker calls it. It shares the importer's wasm, which already reads archives and JSON.

use wasm_bindgen::prelude::*;

use super::files::folded;
use crate::base::message::Message;
use crate::grading;
use crate::web::to_js;

#[wasm_bindgen]
pub struct Gradebook(grading::Gradebook);

#[wasm_bindgen]
impl Gradebook {
    /// `tasks` are the identities of the teacher's.
    #[wasm_bindgen(constructor)]
    pub fn new(tasks: Vec<String>) -> Self {
        Self(grading::Gradebook::new(tasks, folded))
    }

    #[wasm_bindgen(js_name = isClutter)]
    pub fn is_clutter(path: &str) -> bool {
        grading::is_clutter(path)
    }

    #[wasm_bindgen(js_name = maxFileBytes)]
    pub fn max_file_bytes() -> usize {
        grading::MAX_FILE_BYTES
    }

    #[wasm_bindgen(js_name = addFile)]
    pub fn add_file(&mut self, path: &str, file: &[u8]) {
        self.0.add_file(path, file);
    }

    /// For a file whose bytes could not be had.
    #[wasm_bindgen(js_name = addUnread)]
    pub fn add_unread(&mut self, path: &str, is_too_large: bool) {
        self.0.add_unread(path, Message::new(if is_too_large { "grade.tooLarge" } else { "grade.unreadable" }));
    }

    /// `{ rows, answers }`.
    pub fn contents(&self) -> JsValue {
        to_js(&self.0)
    }

    /// From a list of rows of cells, as JSON.
    pub fn csv(table: &str) -> String {
        grading::csv(&serde_json::from_str::<Vec<_>>(table).unwrap_or_default())
    }
}
