//! Brings a model from its worker onto the device, a piece at a time, so that the page stays live.

use std::rc::Rc;

use js_sys::{Array, Promise, Uint8Array};
use wasm_bindgen::prelude::*;
use web_sys::{ImageBitmap, WebGl2RenderingContext as Gl};

use super::figure::CanvasFigure;
use super::{clock, promise};
use crate::gpu::{Frame, Gpu, GpuLevels, GpuScene, PIECE_BYTES};
use crate::message::{Message, Result};
use crate::passes::Context;
use crate::pipeline::rules;
use crate::scene::transfer::Block;
use crate::scene::{Pixels, Scene};

/// The page gets a turn once this much time has gone.
const TURN_MS: f64 = 8.0;
const PIXELS_AT_ONCE: u32 = 2048 * 2048;
const PASSES_AT_ONCE: usize = 32;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_name = createImageBitmap)]
    fn crop(image: &ImageBitmap, x: u32, y: u32, width: u32, height: u32, options: &JsValue) -> Promise;
}

#[wasm_bindgen]
pub struct UploadedModel(Rc<GpuScene>);

#[wasm_bindgen(js_class = Figure)]
impl CanvasFigure {
    /// `parts` are a scene's head and blocks. `images` has each of its files decoded, or `null`, with `options`.
    #[wasm_bindgen(unchecked_return_type = "Promise<UploadedModel>")]
    pub fn upload(&self, parts: Vec<Uint8Array>, images: &Array, options: JsValue) -> Promise {
        let images: Vec<Option<ImageBitmap>> = images.iter().map(|image| image.dyn_into().ok()).collect();
        let (gpu, lesson, settings) = (self.gpu.clone(), self.figure.lesson, self.figure.shown().clone());
        promise(async move {
            let mut pace = Pace::new(&gpu)?;
            let mut scene = Scene::from_head(&parts[0].to_vec())?;
            for (block, bytes) in scene.blocks_mut().into_iter().zip(&parts[1..]) {
                pace.receive(block, bytes).await?;
            }
            let sizes: Vec<_> = images.iter().map(|image| image.as_ref().map(|it| [it.width(), it.height()])).collect();
            scene.use_decoded_sizes(&sizes);
            scene.check_fits(&gpu.capabilities)?;
            lesson.check_model(&scene)?;

            pace.step().await?;
            let scope = cfg!(feature = "webgpu").then(|| gpu.device.push_error_scope(wgpu::ErrorFilter::OutOfMemory));
            let scene = Rc::new(GpuScene::allocate(&gpu, Rc::new(scene)));
            if let Some(scope) = scope
                && scope.pop().await.is_some()
            {
                return Err(Message::new("device.outOfMemory"));
            }
            pace = Pace::new(&gpu)?;
            for () in scene.uploads(&gpu) {
                pace.step().await?;
            }
            for (texture, map) in scene.data.textures.iter().enumerate() {
                if let Pixels::File(file) = scene.data.images[map.image as usize].pixels
                    && let Some(image) = &images[file as usize]
                {
                    pace.upload_image(&scene, texture, image, &options).await?;
                }
            }
            if let Some(gl) = gpu.webgl() {
                gpu.queue.submit([]);
                gpu.finish().await?;
                if gl.get_error() == Gl::OUT_OF_MEMORY {
                    return Err(Message::new("device.outOfMemory"));
                }
            }

            // All that the first frame would otherwise do in one long stall. WebGL2 even compiles on this thread.
            let context =
                Context { settings: &settings, scene: &scene.data, has_model: true, capabilities: &gpu.capabilities };
            let plan = (lesson.plan)(context);
            if rules::check(context, Some(&plan)).is_empty() {
                for state in plan.passes.iter().flat_map(|pass| pass.states()) {
                    pace.step().await?;
                    gpu.warm(&state.pipeline);
                }
                for passes in plan.setup.chunks(PASSES_AT_ONCE) {
                    pace.step().await?;
                    Frame::run_setup(&gpu, &scene, passes);
                }
                scene.done_setup.replace(plan.setup);
            }
            Ok(UploadedModel(scene).into())
        })
    }

    #[wasm_bindgen(js_name = showModel)]
    pub fn show_model(&mut self, model: &UploadedModel) {
        (self.frame, self.scene) = (None, Some(model.0.clone()));
        self.figure.set_model(Some(model.0.data.clone()));
    }

    /// Puts the levels of the model on show on the device, where they fit. `useLevels` then draws from them.
    #[wasm_bindgen(js_name = uploadLevels, unchecked_return_type = "Promise<void>")]
    pub fn upload_levels(&mut self, parts: Vec<Uint8Array>) -> Result<Promise> {
        let (gpu, scene) = (self.gpu.clone(), self.uploaded_scene()?);
        Ok(promise(async move {
            let sizes = std::array::from_fn(|index| parts[index + 1].length() as usize);
            if sizes.iter().all(|&size| size as u64 <= gpu.capabilities.max_buffer_size) {
                let mut pace = Pace::new(&gpu)?;
                let chains = bytemuck::pod_collect_to_vec(&parts[0].to_vec());
                let levels = GpuLevels { buffers: gpu.scene_buffers(sizes), chains };
                for (buffer, bytes) in levels.buffers.iter().zip(&parts[1..]) {
                    for start in (0..bytes.length()).step_by(PIECE_BYTES) {
                        buffer.write(&gpu, start, &bytes.subarray(start, start + PIECE_BYTES as u32).to_vec());
                        pace.step().await?;
                    }
                }
                _ = scene.levels.set(levels);
            }
            Ok(JsValue::UNDEFINED)
        }))
    }

    #[wasm_bindgen(js_name = useLevels)]
    pub fn use_levels(&mut self) {
        if self.scene.as_ref().is_some_and(|scene| scene.levels.get().is_some()) {
            self.figure.receive_levels();
        }
    }

    /// Does half of a first frame's work ahead of it.
    #[wasm_bindgen(js_name = uploadOwnScene)]
    pub fn upload_own_scene(&mut self) -> Result<()> {
        self.uploaded_scene().map(drop)
    }

    #[wasm_bindgen(js_name = showOwnScene)]
    pub fn show_own_scene(&mut self) {
        self.figure.set_model(None);
    }
}

struct Pace<'a> {
    gpu: &'a Gpu,
    since: f64,
}

impl<'a> Pace<'a> {
    fn new(gpu: &'a Gpu) -> Result<Self> {
        gpu.check_usable().map(|()| Self { gpu, since: clock::now() })
    }

    async fn step(&mut self) -> Result<()> {
        if clock::now() - self.since > TURN_MS {
            // A browser makes the page wait once too many copies are under way.
            self.gpu.queue.submit([]);
            self.gpu.finish().await?;
            *self = Self::new(self.gpu)?;
        }
        Ok(())
    }

    /// A large one goes in strips. WebGL2 cannot copy part of an image, so each is cut out first.
    async fn upload_image(
        &mut self,
        scene: &GpuScene,
        texture: usize,
        image: &ImageBitmap,
        options: &JsValue,
    ) -> Result<()> {
        let (width, height) = (image.width(), image.height());
        let rows = PIXELS_AT_ONCE / width;
        if rows >= height {
            scene.write_rows(self.gpu, texture, 0, image);
            return self.step().await;
        }
        for first in (0..height).step_by(rows as usize) {
            let strip = crop(image, 0, first, width, rows.min(height - first), options).await;
            let strip: ImageBitmap = strip.map_err(|_| Message::new("model.crashed"))?.unchecked_into();
            self.gpu.check_usable()?;
            scene.write_rows(self.gpu, texture, first, &strip);
            strip.close();
            self.step().await?;
        }
        Ok(())
    }

    async fn receive(&mut self, block: &mut dyn Block, bytes: &Uint8Array) -> Result<()> {
        let (each, total) = (block.item_bytes(), bytes.length() as usize);
        block.make_room(total / each)?;
        for start in (0..total).step_by(PIECE_BYTES / each * each) {
            let piece = block.grow((total - start).min(PIECE_BYTES) / each);
            bytes.subarray(start as u32, (start + piece.len()) as u32).copy_to(piece);
            self.step().await?;
        }
        Ok(())
    }
}
