//! The importer, as its worker calls it.

use js_sys::{Array, Uint8Array};
use wasm_bindgen::prelude::*;

use super::to_js;
use crate::import::{self, Import};
use crate::message::Result;

#[wasm_bindgen(js_name = Import)]
pub struct WorkerImport(Import);

#[wasm_bindgen(js_class = Import)]
impl WorkerImport {
    #[wasm_bindgen(constructor)]
    pub fn new(file: Vec<u8>) -> Result<WorkerImport> {
        Import::open(file).map(Self)
    }

    /// The index of the model among some files' names.
    #[wasm_bindgen(js_name = findModel)]
    pub fn find_model(names: Vec<String>) -> Result<usize> {
        import::files::find_model(&names)
    }

    /// The index of the name that a URI in the model means.
    #[wasm_bindgen(js_name = findFile)]
    pub fn find_file(uri: &str, names: Vec<String>) -> Result<usize> {
        import::files::find_file(uri, &names)
    }

    /// Throws if this many bytes are past the limit.
    #[wasm_bindgen(js_name = checkSize)]
    pub fn check_size(bytes: f64) -> Result<()> {
        import::limits::FILE_BYTES.check(bytes as u64)
    }

    /// The other files that the model needs, as `{ uri, required }`.
    pub fn requests(&self) -> JsValue {
        to_js(&self.0.requests())
    }

    pub fn provide(&mut self, uri: String, bytes: Vec<u8>) {
        self.0.provide(uri, bytes);
    }

    /// `[scene, notices, images, bytes of each image]`.
    pub fn finish(&self) -> Result<Array> {
        let model = self.0.finish()?;
        let scene = Uint8Array::from(&model.scene.to_bytes()?[..]);
        let files: Array = model.images.iter().map(|image| Uint8Array::from(&image.bytes[..])).collect();
        Ok(Array::of4(&scene, &to_js(&model.notices), &to_js(&model.images), &files))
    }
}
