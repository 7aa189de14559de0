//! Work that must be done before a change can show: checking a reader's shader, and compiling pipelines.

use std::cell::RefCell;
use std::rc::Rc;

use js_sys::{Promise, Uint8Array};
use wasm_bindgen::prelude::*;

use super::figure::CanvasFigure;
use super::{from_js, inputs, promise, to_js};
use crate::base::message::{Message, Result};
use crate::figure::Program;
use crate::figure::draft::Draft;
use crate::gpu::compile::{self, PinnedPipelines};
use crate::plan::pipeline::Stage;
use crate::plan::{FramePlan, Image};
use crate::wgsl::{Hearing, Report, judge, normalized};

/// The plan that was last compiled ahead, with its pipelines unless they were refused.
pub(super) type CompiledAhead = Rc<RefCell<Option<(Rc<FramePlan>, Option<PinnedPipelines>)>>>;

fn decode(report: &[u8]) -> Result<Report> {
    postcard::from_bytes(report).map_err(|_| Message::new("shader.transfer"))
}

fn encode(value: &impl serde::Serialize) -> Result<JsValue> {
    let bytes = postcard::to_vec(value).map_err(|_| Message::new("shader.transfer"))?;
    Ok(Uint8Array::from(&bytes[..]).into())
}

/// A stored draft of any version, as the present one, after an optional `DraftChange`.
#[wasm_bindgen(js_name = readDraft)]
pub fn read_draft(stored: Option<String>, change: JsValue) -> Result<JsValue> {
    let mut draft = Draft::read(&stored.unwrap_or_default());
    if let Some(change) = from_js(change)? {
        draft.apply(change);
    }
    Ok(to_js(&draft))
}

#[wasm_bindgen(js_class = Figure)]
impl CanvasFigure {
    /// `{ id, code, request, isBuiltIn, images }` of the unchecked program, if there is one. The request is for naga's
    /// worker, and the images are those that it still needs.
    #[wasm_bindgen(js_name = pendingProgram)]
    pub fn pending_program(&self) -> Result<JsValue> {
        let picture = &self.figure.picture;
        let Some((program, contract)) = self.figure.unchecked_program().zip(picture.lesson.contract) else {
            return Ok(JsValue::UNDEFINED);
        };
        let fields = [
            ("id", program.id().into()),
            ("code", to_js(&program.code)),
            ("request", encode(&(normalized(program.code.shader()), contract(&self.gpu.capabilities)))?),
            ("isBuiltIn", program.code.is_built_in().into()),
            ("images", to_js(&picture.missing_images(&program))),
        ];
        Ok(inputs::object(fields.into_iter()))
    }

    /// `texels` are those that `Device::readImage` gave.
    #[wasm_bindgen(js_name = addImage)]
    pub fn add_image(&mut self, src: String, width: u32, height: u32, texels: Vec<u8>) {
        self.figure.picture.images.push(Image { src: src.into(), size: [width, height], texels: texels.into() });
    }

    /// Puts a program to this device, given naga's report. Gives the report that holds in the end.
    #[wasm_bindgen(js_name = tryProgram, unchecked_return_type = "Promise<Uint8Array>")]
    pub fn try_program(&mut self, id: &str, report: &[u8]) -> Result<Promise> {
        self.gpu.check_usable()?;
        let (report, program) = (decode(report)?, self.figure.program(id));
        let trials = program.as_ref().map(|program| self.figure.picture.trials(program, &report)).unwrap_or_default();
        let of_frame = program.filter(|program| program.code.frame().is_some()).map(|program| {
            let padded = report.reflection.padded_source.clone();
            Stage::of_text(padded.unwrap_or_else(|| normalized(program.code.shader())))
        });
        let hearing = Hearing {
            gpu: self.gpu.clone(),
            scene: self.uploaded_scene().ok(),
            size: self.figure.picture.full_size(),
            of_frame,
        };
        Ok(promise(async move { encode(&judge(hearing, report, trials).await) }))
    }

    /// Returns true if the program is now the one on show.
    #[wasm_bindgen(js_name = acceptProgram)]
    pub fn accept_program(&mut self, id: &str, report: &[u8]) -> Result<bool> {
        let Some(program) = self.figure.program(id) else { return Ok(false) };
        self.figure.picture.receive(&program, Some(decode(report)?));
        Ok(Program::of(self.figure.picture.shown()) == Some(program))
    }

    /// Compiles the pipelines of the plan on show in the background.
    #[wasm_bindgen(unchecked_return_type = "Promise<void>")]
    pub fn compile(&mut self) -> Result<Promise> {
        self.gpu.check_usable()?;
        let (plan, slot) = (self.figure.picture.plan(), self.resources.compiled.clone());
        let compiling = compile::ahead(&self.gpu, &plan);
        Ok(promise(async move {
            let outcome = compiling.await;
            let failure = outcome.as_ref().err().map(|reason| Message::new("device.error").text("reason", reason));
            slot.replace(Some((plan, outcome.ok())));
            failure.map_or(Ok(JsValue::UNDEFINED), Err)
        }))
    }
}

impl CanvasFigure {
    pub(super) fn awaits_pipelines(&mut self) -> bool {
        // WebGL2 cannot compile in the background.
        if !self.figure.picture.lesson.compiles_ahead || self.gpu.capabilities.glsl {
            return false;
        }
        let (plan, mut ahead) = (self.figure.picture.plan(), self.resources.compiled.borrow_mut());
        if ahead.as_ref().is_some_and(|(compiled, _)| Rc::ptr_eq(compiled, &plan)) {
            return false;
        }
        let lacks_any = compile::lacks_any(&self.gpu, &plan);
        if !lacks_any {
            *ahead = Some((plan, None));
        }
        lacks_any
    }
}
