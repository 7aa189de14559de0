//! Folders and archives, as the importer's worker calls them.

use js_sys::{JsString, Uint8Array};
use wasm_bindgen::prelude::*;

use crate::base::message::Result;
use crate::import::files::{self, archive};
use crate::web::to_js;

/// The same for any letter case, and however an accent is encoded. The browser has Unicode's tables, which are large.
pub(super) fn folded(name: &str) -> String {
    JsString::from(name).normalize("NFC").to_lower_case().into()
}

#[wasm_bindgen]
pub struct Folder(files::Folder);

#[wasm_bindgen]
impl Folder {
    #[wasm_bindgen(constructor)]
    pub fn new(names: Vec<String>) -> Result<Folder> {
        files::Folder::new(names, folded).map(Self)
    }

    /// The index of the model among the names.
    pub fn model(&self) -> usize {
        self.0.model
    }

    /// The index of the name that a URI in the model means.
    pub fn find(&self, uri: &str) -> Result<usize> {
        self.0.find(uri)
    }

    /// The entries of a `.zip`, or nothing for any other file.
    #[wasm_bindgen(js_name = listArchive)]
    pub fn list_archive(file: &Uint8Array) -> Result<JsValue> {
        let end = file.subarray(file.length().saturating_sub(archive::END_BYTES), file.length());
        if !archive::is_archive(&file.subarray(0, 4).to_vec()) && !archive::is_end(&end.to_vec()) {
            return Ok(JsValue::UNDEFINED);
        }
        Ok(to_js(&archive::entries(&file.to_vec())?))
    }
}
