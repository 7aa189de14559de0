//! A figure, and what it has on a device. The device and the canvas can be replaced, and the figure stays.

use std::rc::Rc;

use serde::Serialize;
use wasm_bindgen::prelude::*;
use web_sys::HtmlCanvasElement;

use super::canvas::Canvas;
use super::cropping::Cropping;
use super::device::Device;
use super::model::ReceivedScene;
use super::motion::SharedPacing;
use super::shader::CompiledAhead;
use super::{from_js, inputs, to_js};
use crate::base::message::{Message, Result};
use crate::figure::{Awaited, Figure};
use crate::gpu::{Frame, Gpu, GpuScene};
use crate::lessons::{self, LESSONS};
use crate::plan::FramePlan;

#[wasm_bindgen(js_name = Figure)]
pub struct CanvasFigure {
    pub(super) figure: Figure,
    pub(super) gpu: Rc<Gpu>,
    pub(super) resources: Resources,
}

/// All of it can be made again.
#[derive(Default)]
pub(super) struct Resources {
    /// While this is held, the browser cannot collect the element, whose listeners are on it.
    canvas: Option<Canvas>,
    own_scene: Option<Rc<GpuScene>>,
    pub model: Option<Rc<GpuScene>>,
    pub frame: Option<(Rc<FramePlan>, Frame)>,
    pub cropping: Cropping,
    pub compiled: CompiledAhead,
    pub pacing: SharedPacing,
}

#[derive(Default, Serialize)]
#[serde(rename_all = "camelCase")]
struct OpenErrors {
    lesson_error: Option<Message>,
    state_error: Option<Message>,
    task_error: Option<Message>,
}

/// What the reader has.
#[wasm_bindgen(js_class = Figure)]
impl CanvasFigure {
    #[wasm_bindgen(constructor)]
    pub fn new(device: &Device, prefers_reduced_motion: bool) -> Self {
        Self {
            figure: Figure::new(device.gpu.capabilities, prefers_reduced_motion),
            gpu: device.gpu.clone(),
            resources: Resources::default(),
        }
    }

    /// Follows the four attributes, and gives `OpenErrors`. An empty `lesson` means the first.
    pub fn open(&mut self, lesson: &str, state: &str, link: &str, task: &str) -> JsValue {
        to_js(&match lessons::find(if lesson.is_empty() { LESSONS[0].id } else { lesson }) {
            Ok(lesson) => match self.figure.open(lesson, state, link) {
                Ok(()) => OpenErrors { task_error: self.figure.start_task(task).err(), ..Default::default() },
                Err(error) => OpenErrors { state_error: Some(error), ..Default::default() },
            },
            Err(error) => OpenErrors { lesson_error: Some(error), ..Default::default() },
        })
    }

    pub fn get(&self) -> JsValue {
        inputs::object(self.figure.settings().iter().map(|(key, value)| (&**key, to_js(value))))
    }

    pub fn set(&mut self, changes: &JsValue) -> Result<()> {
        self.figure.set(&inputs::read(changes)?)
    }

    pub fn act(&mut self, action: JsValue) -> Result<()> {
        self.figure.act(from_js(action)?)
    }

    #[wasm_bindgen(js_name = takeChanges)]
    pub fn take_changes(&mut self) -> JsValue {
        to_js(&self.figure.take_changes())
    }

    pub fn outline(&self) -> JsValue {
        to_js(&self.figure.outline())
    }

    pub fn status(&mut self) -> JsValue {
        self.follow_model();
        let mut status = self.figure.status();
        if self.awaits_model() {
            status.waiting_for = Some(Awaited::Model);
        } else if status.waiting_for.is_none() && self.awaits_pipelines() {
            status.waiting_for = Some(Awaited::Pipelines);
        }
        to_js(&status)
    }

    #[wasm_bindgen(js_name = stepStatus)]
    pub fn step_status(&self, step: JsValue) -> Result<JsValue> {
        Ok(to_js(&self.figure.step_status(&from_js(step)?)?))
    }

    pub fn annotations(&mut self) -> JsValue {
        to_js(&self.figure.annotations(self.size()))
    }

    pub fn save(&self) -> JsValue {
        to_js(&self.figure.save())
    }

    /// For `takeOver`, in the other back end's renderer.
    #[wasm_bindgen(js_name = handOver)]
    pub fn hand_over(&self) -> JsValue {
        to_js(&self.figure.hand_over())
    }

    #[wasm_bindgen(js_name = takeOver)]
    pub fn take_over(&mut self, handover: JsValue, model: Option<ReceivedScene>) -> Result<()> {
        self.figure.take_over(from_js(handover)?, model.map(|model| model.0))
    }
}

/// Drawing.
#[wasm_bindgen(js_class = Figure)]
impl CanvasFigure {
    /// Gives it a canvas, at first and after each `rest`. If the device is another, a model has to be uploaded again.
    pub fn attach(&mut self, device: &Device, canvas: HtmlCanvasElement) -> Result<()> {
        if !Rc::ptr_eq(&self.gpu, &device.gpu) {
            self.free_resources();
            self.gpu = device.gpu.clone();
            self.figure.set_capabilities(device.gpu.capabilities);
        }
        self.resources.canvas = Some(Canvas::new(device, canvas)?);
        Ok(())
    }

    pub fn resize(&mut self, width: f64, height: f64) {
        self.figure.picture.resize([width, height]);
        self.figure.set_aspect(width / height);
    }

    /// Does the part of the next frame's work that can be done ahead of it. Returns true if it could.
    pub fn prepare(&mut self) -> bool {
        let (Ok(()), Some(canvas)) = (self.build_frame(self.size()), &self.resources.canvas) else { return false };
        canvas.prepare(&self.gpu, self.size());
        true
    }

    /// Returns true if it drew. The last picture stays while a model uploads or pipelines compile.
    pub fn draw(&mut self) -> bool {
        self.draw_at(self.size())
    }

    /// Frees its memory on the device. The lesson's own scene comes back when it is drawn, and a model by `upload`.
    pub fn rest(&mut self) {
        if let Some(canvas) = &self.resources.canvas {
            canvas.empty(&self.gpu);
        }
        self.free_resources();
    }
}

impl CanvasFigure {
    pub(super) fn size(&self) -> [u32; 2] {
        self.figure.picture.size()
    }

    pub(super) fn uploaded_scene(&mut self) -> Result<Rc<GpuScene>> {
        self.gpu.check_usable()?;
        let Resources { own_scene, model, .. } = &mut self.resources;
        if self.figure.picture.model().is_some() {
            *own_scene = None;
            return model.clone().ok_or(Message::new("figure.notReady"));
        }
        let data = self.figure.picture.scene();
        own_scene.take_if(|scene| !Rc::ptr_eq(&scene.data, &data));
        Ok(own_scene.get_or_insert_with(|| Rc::new(GpuScene::new(&self.gpu, data))).clone())
    }

    /// The canvas takes this size, and the page stretches it over the same room.
    pub(super) fn draw_at(&mut self, size: [u32; 2]) -> bool {
        if self.resources.canvas.is_none() || self.awaits_pipelines() || self.build_frame(size).is_err() {
            return false;
        }
        self.follow_crop();
        let Resources { canvas: Some(canvas), frame: Some((_, whole)), cropping, .. } = &mut self.resources else {
            return false;
        };
        canvas.present(&self.gpu, cropping.frame.as_mut().unwrap_or(whole), self.figure.picture.shown());
        true
    }

    /// Rebuilds the frame if the plan or the size has changed. The old one lives until then, and lends its targets.
    pub(super) fn build_frame(&mut self, size: [u32; 2]) -> Result<()> {
        let (scene, plan) = (self.uploaded_scene()?, self.figure.picture.plan());
        let frame = &mut self.resources.frame;
        if !frame.as_ref().is_some_and(|(built, frame)| Rc::ptr_eq(built, &plan) && frame.size == size) {
            *frame = Some((plan.clone(), Frame::new(&self.gpu, &scene, &plan, size)));
            self.resources.cropping = Cropping::default();
        }
        Ok(())
    }

    fn awaits_model(&self) -> bool {
        self.figure.picture.model().is_some() && self.resources.model.is_none()
    }

    /// Frees a model that has been closed, and tells the figure whether the one that it draws has its levels.
    fn follow_model(&mut self) {
        self.resources.model.take_if(|_| !self.figure.has_model());
        let has_levels = self.resources.model.as_ref().is_some_and(|model| model.levels.get().is_some());
        self.figure.picture.set_has_levels(has_levels && self.figure.picture.model().is_some());
    }

    fn free_resources(&mut self) {
        self.resources = Resources::default();
        // On WebGL2, wgpu deletes what was freed only when it is next asked about the device's work.
        let gpu = self.gpu.clone();
        wasm_bindgen_futures::spawn_local(async move { _ = gpu.finish().await });
    }
}

impl Drop for CanvasFigure {
    fn drop(&mut self) {
        self.free_resources();
    }
}
