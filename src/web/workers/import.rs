//! The importer, as its worker calls it.

use js_sys::{Array, Uint8Array};
use wasm_bindgen::prelude::*;

use crate::base::message::Result;
use crate::import::{self, Import};
use crate::scene::Scene;
use crate::web::to_js;

#[wasm_bindgen(js_name = Import)]
pub struct WorkerImport(Import);

#[wasm_bindgen(js_class = Import)]
impl WorkerImport {
    #[wasm_bindgen(constructor)]
    pub fn new(file: Vec<u8>) -> Result<WorkerImport> {
        Import::open(file).map(Self)
    }

    /// Throws if this many bytes are past the limit.
    #[wasm_bindgen(js_name = checkSize)]
    pub fn check_size(bytes: f64) -> Result<()> {
        import::limits::FILE_BYTES.check(bytes as u64)
    }

    /// The other files that the model needs, as `{ uri, name, required }`.
    pub fn requests(&self) -> JsValue {
        to_js(&self.0.requests())
    }

    pub fn provide(&mut self, uri: String, bytes: Vec<u8>) {
        self.0.provide(uri, bytes);
    }

    /// `[place, decoding, bytes]` for each part that is compressed.
    pub fn compressed(&self) -> Result<Array> {
        let jobs = self.0.compressed()?;
        Ok(jobs
            .iter()
            .map(|job| Array::of3(&(&job.place).into(), &to_js(&job.decoding), &Uint8Array::from(&job.bytes[..])))
            .collect())
    }

    #[wasm_bindgen(js_name = provideView)]
    pub fn provide_view(&mut self, index: usize, bytes: Vec<u8>) {
        self.0.decoded_views[index] = Some(bytes);
    }

    #[wasm_bindgen(js_name = provideAccessor)]
    pub fn provide_accessor(&mut self, index: usize, bytes: Vec<u8>) -> Result<()> {
        self.0.provide_accessor(index, bytes)
    }

    /// `[scene, notices, images, bytes of each image, whether to make levels of detail]`.
    pub fn finish(self) -> Result<Array> {
        let model = self.0.finish()?;
        drop(self);
        let files: Array = model.images.iter().map(|image| Uint8Array::from(&image.bytes[..])).collect();
        let is_large = model.scene.triangle_count() >= crate::plan::visibility::MIN_TRIANGLES;
        let scene = ImportedScene(model.scene).into();
        Ok(Array::of5(&scene, &to_js(&model.notices), &to_js(&model.images), &files, &is_large.into()))
    }
}

#[wasm_bindgen]
pub struct ImportedScene(Scene);

#[wasm_bindgen]
impl ImportedScene {
    /// A copy of its head, and then of its blocks.
    #[wasm_bindgen(unchecked_return_type = "Uint8Array[]")]
    pub fn parts(&self) -> Result<Array> {
        Ok([&self.0.head()?[..]].into_iter().chain(self.0.blocks()).map(Uint8Array::from).collect())
    }
}
