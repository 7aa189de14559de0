//! Questions about the picture on show. Those here work in every lesson, and any other goes to the lesson itself.

use std::rc::Rc;

use js_sys::{Array, Promise, Reflect, Uint8ClampedArray};
use serde::Deserialize;
use serde_json::Value as Json;
use wasm_bindgen::prelude::*;
use web_sys::ImageData;

use super::figure::CanvasFigure;
use super::{from_js, promise, to_js};
use crate::base::message::{Message, Result};
use crate::base::settings::Settings;
use crate::gpu::{self, Frame, Gpu};
use crate::inspector;
use crate::measure::{Bench, difference, stats};
use crate::passes::attachments::{self, Aspect};
use crate::passes::{forward, views};
use crate::plan::Size;
use crate::plan::visibility::PYRAMID;
use crate::wgsl::{FRAME, SHADER};

/// In pixels. With its samples and its depth, a picture this wide and tall takes over half a gigabyte.
const MAX_CAPTURE_SIDE: u32 = 4096;

#[derive(Deserialize)]
struct AttachmentRequest {
    #[serde(default)]
    pass: String,
    aspect: Option<String>,
    /// Without one, it is at full size.
    width: Option<u32>,
}

#[wasm_bindgen(js_class = Figure)]
impl CanvasFigure {
    #[wasm_bindgen(unchecked_return_type = "Promise<any>")]
    pub fn ask(&mut self, question: String, arguments: JsValue) -> Result<Promise> {
        match &*question {
            "capture" if arguments.is_null() => self.capture(),
            "capture" => self.capture_at(from_js(arguments)?),
            "verdict" => Ok(Promise::resolve(&self.verdict(arguments.unchecked_ref())?)),
            "routes" => Ok(Promise::resolve(&to_js(&self.figure.routes()?))),
            "attachment" => self.attachment(from_js(arguments)?),
            "stats" => self.stats(),
            "diagnose" => self.diagnose(arguments.unchecked_into()),
            "workload" => self.lend_workload(from_js(arguments)?),
            "inspect" => Ok(Promise::resolve(&self.inspect())),
            "reflect" => Ok(Promise::resolve(&self.reflect()?)),
            "difference" => Ok(Promise::resolve(&difference_of(arguments.unchecked_ref())?)),
            "takeHome" if !self.figure.picture.problems().is_empty() => Err(Message::new("inspector.unsound")),
            _ => {
                let (lesson, bench) = (self.figure.picture.lesson, self.bench()?);
                let arguments = from_js(arguments)?;
                Ok(promise(async move { Ok(to_js(&lesson.ask(&question, bench, arguments).await?)) }))
            }
        }
    }
}

impl CanvasFigure {
    pub(super) fn bench(&mut self) -> Result<Bench> {
        let (scene, picture) = (self.uploaded_scene()?, &self.figure.picture);
        Ok(Bench {
            gpu: self.gpu.clone(),
            scene,
            size: self.size(),
            plan: picture.lesson.plan,
            settings: picture.shown().clone(),
            has_model: picture.model().is_some(),
            reflection: picture.reflection().cloned().map(Rc::new),
            images: picture.images.clone(),
        })
    }

    fn capture(&mut self) -> Result<Promise> {
        self.build_frame(self.size())?;
        let (_, frame) = self.resources.frame.as_mut().expect("just built");
        Ok(read_picture(&self.gpu, frame, self.figure.picture.shown()))
    }

    fn capture_at(&mut self, request: Json) -> Result<Promise> {
        let max = f64::from(self.gpu.capabilities.max_texture_size.min(MAX_CAPTURE_SIDE));
        let side = |key: &str| {
            let side = request[key].as_f64().filter(|side| side.fract() == 0.0 && (1.0..=max).contains(side));
            side.ok_or(Message::new("setting.integer").text("key", key).number("min", 1.0).number("max", max))
        };
        let (room, scene) = ([side("width")?, side("height")?], self.uploaded_scene()?);
        let (size, known_problems) = (room.map(|side| side as u32), self.figure.picture.problems().len());
        self.figure.at_size(room, |picture| {
            let plan = picture.plan();
            if picture.problems().len() > known_problems || Size::within(plan.most_pixels, size) != size {
                return Err(Message::new("capture.tooLarge"));
            }
            Ok(read_picture(&self.gpu, &mut Frame::new(&self.gpu, &scene, &plan, size), picture.shown()))
        })
    }

    /// Of the open task, from an answer's `ImageData`, the target's, and the answer's stats.
    fn verdict(&self, evidence: &Array) -> Result<JsValue> {
        let [picture, target] = [0, 1].map(|index| evidence.get(index).unchecked_into::<ImageData>().data());
        Ok(to_js(&self.figure.judge(&picture, &target, &from_js(evidence.get(2))?)?))
    }

    fn attachment(&mut self, AttachmentRequest { pass, aspect, width }: AttachmentRequest) -> Result<Promise> {
        let (scene, size, picture) = (self.uploaded_scene()?, self.size(), &mut self.figure.picture);
        let name = aspect.as_deref().unwrap_or("color");
        let missing = || Message::new("attachment.none").text("pass", &pass).text("aspect", name);
        let aspect = match name {
            "color" => Aspect::Main,
            "depth" => Aspect::Depth,
            _ => return Err(missing()),
        };
        // The depth pyramid has no attachment, and is shown as a view of the forward pass.
        let is_pyramid = pass == PYRAMID && picture.shown().given(FRAME).is_none();
        let source = if is_pyramid { forward::NAME } else { &pass };
        let found =
            picture.derive(|context, plan| attachments::picture(context, views::apply(context, plan), source, aspect));
        let (plan, full_size) = found.ok_or_else(missing)?;
        let plan = picture.with_visibility(plan, is_pyramid);
        // A reader's shader may count in pixels, so a frame looks right only at its true size.
        let width = width.filter(|_| self.figure.picture.shown().given(FRAME).is_none());
        let small = width.map(|width| [width, ((f64::from(width) / self.figure.aspect()) as u32).clamp(1, 2 * width)]);
        let mut frame = Frame::new(&self.gpu, &scene, &plan, small.unwrap_or(full_size.given(size)));
        Ok(read_picture(&self.gpu, &mut frame, self.figure.picture.shown()))
    }

    fn stats(&mut self) -> Result<Promise> {
        let (bench, picture) = (self.bench()?, &mut self.figure.picture);
        // The reader's own fragment stage may discard, so nothing can stand in for it.
        let can_count = self.gpu.capabilities.float_targets && picture.shown().given(SHADER).is_none();
        let counting = can_count.then(|| picture.derive(views::count_fragments));
        let counting = counting.map(|plan| picture.with_visibility(plan, false));
        let stats = stats::measure(bench, picture.camera_plan(), counting);
        Ok(promise(async { Ok(to_js(&stats.await?)) }))
    }

    /// The passes on show, with their attachments and their pipelines' code.
    fn inspect(&mut self) -> JsValue {
        let (size, plan) = (self.size(), self.figure.picture.camera_plan());
        to_js(&self.figure.picture.in_context(|context| inspector::report(context, &plan, size)))
    }

    /// The entry points of the wanted shader if naga could read it, and else of the one on show.
    fn reflect(&self) -> Result<JsValue> {
        let picture = &self.figure.picture;
        let wanted = picture.reflection_for(picture.wanted()).filter(|it| !it.entry_points.is_empty());
        let reflection = wanted.or(picture.reflection()).cloned().unwrap_or_default();
        reflection.why_unread().map_or_else(|| Ok(to_js(&reflection.entry_points)), Err)
    }
}

fn read_picture(gpu: &Rc<Gpu>, frame: &mut Frame, settings: &Settings) -> Promise {
    let (pixels, width) = (gpu::capture(gpu, frame, settings, gpu.capabilities.canvas_format), frame.size[0]);
    promise(async move { Ok(image_data(&pixels.await?, width)) })
}

/// A copy, since an `ImageData` made from a slice would be a window on wasm memory.
fn image_data(pixels: &[u8], width: u32) -> JsValue {
    ImageData::new_with_js_u8_clamped_array(&Uint8ClampedArray::from(pixels), width)
        .map_or_else(|error| error, JsValue::from)
}

/// From two `ImageData` to their `Difference`, with its `picture`.
fn difference_of(pictures: &Array) -> Result<JsValue> {
    let [first, second]: [ImageData; 2] = [0, 1].map(|index| pictures.get(index).unchecked_into());
    if (first.width(), first.height()) != (second.width(), second.height()) {
        return Err(Message::new("compare.sizes"));
    }
    let mut pixels = first.data().0;
    let answer = to_js(&difference::paint(&mut pixels, &second.data()));
    _ = Reflect::set(&answer, &"picture".into(), &image_data(&pixels, first.width()));
    _ = Reflect::set(&answer, &"swatches".into(), &to_js(&difference::swatches()));
    Ok(answer)
}
