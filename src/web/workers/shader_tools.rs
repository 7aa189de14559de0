//! naga, as its worker calls it.

use serde::Serialize;
use serde_wasm_bindgen::from_value;
use wasm_bindgen::prelude::*;

use crate::base::names::Named;
use crate::plan::uniforms::Word;
use crate::sandbox::{CANVAS, format};
use crate::web::to_js;
use crate::wgsl::{Contract, tools};

#[derive(Serialize)]
struct FrameFormat {
    shape: &'static format::Shape,
    /// The words that feed a uniform.
    feeds: &'static [&'static str],
    canvas: &'static str,
}

#[wasm_bindgen]
pub struct ShaderTools;

#[wasm_bindgen]
impl ShaderTools {
    /// `request` is what a figure's `pendingProgram` gave, and the result is for its `tryProgram`.
    pub fn check(request: &[u8]) -> Option<Vec<u8>> {
        let (source, contract): (&str, Contract) = postcard::from_bytes(request).ok()?;
        // On WebGL2 the page's own naga reads the text next, where running out of stack would take every figure down.
        // With three quarters of the stack spent first, text that is too deep for that one fails here.
        let spent = [0u8; 768 << 10];
        std::hint::black_box(&spent);
        let report = tools::check(source, &contract);
        std::hint::black_box(&spent);
        postcard::to_vec(&report).ok()
    }

    /// `request` is what a figure's `diagnose` handed out. Gives the WGSL, if naga could write it.
    pub fn instrument(request: &[u8]) -> Option<String> {
        tools::instrument::write(&postcard::from_bytes(request).ok()?)
    }

    /// The functions that read the constants, before and after.
    pub fn substitute(source: &str, constants: JsValue) -> Result<JsValue, serde_wasm_bindgen::Error> {
        Ok(to_js(&tools::substitute(source, &from_value::<Vec<_>>(constants)?)))
    }

    /// What the frame editor completes from. It is here since the renderer's download has no need of it.
    #[wasm_bindgen(js_name = frameFormat)]
    pub fn frame_format() -> JsValue {
        to_js(&FrameFormat { shape: &format::FRAME, feeds: Word::NAMES, canvas: CANVAS })
    }

    /// `{ Ok: glsl }`, or `{ Err: reason }`.
    pub fn translate(
        source: &str,
        stage: JsValue,
        entry_point: Option<String>,
        constants: JsValue,
    ) -> Result<JsValue, serde_wasm_bindgen::Error> {
        Ok(to_js(&tools::glsl::of_stage(
            source,
            from_value(stage)?,
            entry_point.as_deref(),
            &from_value::<Vec<_>>(constants)?,
        )))
    }
}
