//! The importer, as its worker calls it.

use js_sys::{Array, JsString, Uint8Array};
use wasm_bindgen::prelude::*;

use super::to_js;
use crate::import::{self, Import, archive, files};
use crate::message::Result;

#[wasm_bindgen]
pub struct Folder(files::Folder);

#[wasm_bindgen]
impl Folder {
    #[wasm_bindgen(constructor)]
    pub fn new(names: Vec<String>) -> Result<Folder> {
        files::Folder::new(names, |name| JsString::from(name).normalize("NFC").to_lower_case().into()).map(Self)
    }

    /// The index of the model among the names.
    pub fn model(&self) -> usize {
        self.0.model
    }

    /// The index of the name that a URI in the model means.
    pub fn find(&self, uri: &str) -> Result<usize> {
        self.0.find(uri)
    }
}

#[wasm_bindgen(js_name = Import)]
pub struct WorkerImport(Import);

#[wasm_bindgen(js_class = Import)]
impl WorkerImport {
    #[wasm_bindgen(constructor)]
    pub fn new(file: Vec<u8>) -> Result<WorkerImport> {
        Import::open(file).map(Self)
    }

    /// The entries of a `.zip`, or nothing for any other file.
    #[wasm_bindgen(js_name = listArchive)]
    pub fn list_archive(file: &Uint8Array) -> Result<JsValue> {
        if !archive::is_archive(&file.subarray(0, 4).to_vec()) {
            return Ok(JsValue::UNDEFINED);
        }
        Ok(to_js(&archive::entries(&file.to_vec())?))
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
    pub fn provide_accessor(&mut self, index: usize, bytes: Vec<u8>) {
        self.0.decoded_accessors[index] = Some(bytes);
    }

    /// `[scene, notices, images, bytes of each image, whether to make levels of detail]`.
    pub fn finish(self) -> Result<Array> {
        let model = self.0.finish()?;
        drop(self);
        let head = model.scene.head()?;
        let scene: Array = [&head[..]].into_iter().chain(model.scene.blocks()).map(Uint8Array::from).collect();
        let files: Array = model.images.iter().map(|image| Uint8Array::from(&image.bytes[..])).collect();
        let is_large = model.scene.triangle_count() >= crate::visibility::MIN_TRIANGLES;
        Ok(Array::of5(&scene, &to_js(&model.notices), &to_js(&model.images), &files, &is_large.into()))
    }
}
