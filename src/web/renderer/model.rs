//! Brings a model from its worker onto the device, a piece at a time, so that the page stays live.

use std::rc::Rc;

use js_sys::{Array, Promise, Uint8Array};
use wasm_bindgen::prelude::*;
use web_sys::ImageBitmap;

use super::device::Device;
use super::figure::CanvasFigure;
use super::mips::Mips;
use super::{from_js, promise};
use crate::base::message::{Message, Result};
use crate::gpu::{Frame, Gpu, GpuLevels, GpuScene, PIECE_BYTES, UploadBudget, compile};
use crate::passes::views;
use crate::plan::Context;
use crate::rules;
use crate::scene::{Image, Pixels, Scene};

const TEXTURES_AT_ONCE: usize = 128;
const PASSES_AT_ONCE: usize = 32;

/// What the worker made of an image file.
enum Decoded {
    /// From the top down. An image that could not be decoded has none.
    Strips(Vec<ImageBitmap>),
    Mips(Mips),
}

impl Decoded {
    fn as_image(&self, gpu: &Gpu, file: u32) -> Option<Image> {
        Some(match self {
            Self::Strips(strips) => {
                let (width, height) = (strips.first()?.width(), strips.iter().map(ImageBitmap::height).sum());
                Image { width, height, pixels: Pixels::File(file) }
            }
            Self::Mips(mips) => mips.as_image(gpu, file),
        })
    }

    fn strips(&self) -> &[ImageBitmap] {
        if let Self::Strips(strips) = self { strips } else { &[] }
    }
}

#[wasm_bindgen]
pub struct UploadedModel(Rc<GpuScene>);

/// A model in this renderer's memory, and not on a device.
#[wasm_bindgen]
pub struct ReceivedScene(pub(super) Rc<Scene>);

#[wasm_bindgen]
impl ReceivedScene {
    pub async fn from(device: &Device, parts: Vec<Uint8Array>) -> Result<ReceivedScene> {
        Ok(Self(Rc::new(receive(&mut UploadBudget::new(&device.gpu)?, &parts).await?)))
    }
}

#[wasm_bindgen(js_class = Figure)]
impl CanvasFigure {
    /// `parts` are a scene's head and blocks. `decoding` gives each of its images, whose strips are closed on the way,
    /// or else `null`. `levels` are its levels of detail, if they have been made.
    #[wasm_bindgen(unchecked_return_type = "Promise<UploadedModel>")]
    pub fn upload(&self, parts: Vec<Uint8Array>, decoding: Promise, levels: Option<Vec<Uint8Array>>) -> Promise {
        let (gpu, picture) = (self.gpu.clone(), &self.figure.picture);
        let (lesson, settings, reflection) = (picture.lesson, picture.shown().clone(), picture.reflection().cloned());
        let (images, size) = (picture.images.clone(), picture.size());
        promise(async move {
            let mut budget = UploadBudget::new(&gpu)?;
            let mut scene = receive(&mut budget, &parts).await?;
            scene.check_fits(&gpu.capabilities)?;
            lesson.check_model(&scene)?;

            // All that the first frame would otherwise do in one long stall is done here.
            let plan_for = |scene: &Scene| {
                let context = Context {
                    settings: &settings,
                    scene,
                    has_model: true,
                    capabilities: &gpu.capabilities,
                    reflection: reflection.as_ref(),
                    images: &images,
                    size,
                };
                Some((lesson.plan)(context))
                    .filter(|plan| rules::check(context, Some(plan), lesson.rules).is_empty())
                    .map(|plan| views::apply(context, plan))
                    .unwrap_or_default()
            };
            let mut plan = plan_for(&scene);
            // WebGL2 compiles on this thread, and WebGPU in the background.
            let compiling = match gpu.raw.webgl2() {
                Some(_) => budget.compile(&plan).await.map(|()| None)?,
                None => Some(compile::ahead(&gpu, &plan)),
            };
            let images = decoded_images(decoding).await?;
            let described = images.iter().zip(0..).map(|(image, file)| image.as_image(&gpu, file));
            if scene.use_decoded_images(&described.collect::<Vec<_>>()) {
                plan = plan_for(&scene);
            }
            let scene = Rc::new(allocate(&gpu, &mut budget, scene).await?);
            fill(&gpu, &mut budget, &scene, &images).await?;
            for passes in plan.setup.chunks(PASSES_AT_ONCE) {
                budget.step().await?;
                Frame::run_setup(&gpu, &scene, passes);
            }
            scene.done_setup.replace(plan.setup);
            if let Some(compiling) = compiling {
                // The first frame reports a pipeline that was refused.
                _ = compiling.await;
            }
            if let Some(levels) = levels {
                // The model can be drawn without them, and `uploadLevels` then says what is wrong.
                _ = upload_levels(&gpu, &scene, &levels).await;
            }
            gpu.check_webgl2_memory().await?;
            Ok(UploadedModel(scene).into())
        })
    }

    /// With no `origin`, it is the model that is open already, back on the device.
    #[wasm_bindgen(js_name = showModel)]
    pub fn show_model(&mut self, UploadedModel(model): UploadedModel, origin: JsValue) -> Result<()> {
        match from_js(origin)? {
            Some(origin) => self.figure.open_model(model.data.clone(), origin),
            None => self.figure.refresh_model(model.data.clone()),
        }
        (self.resources.frame, self.resources.cropping, self.resources.model) = (None, Default::default(), Some(model));
        Ok(())
    }

    /// Puts the levels of detail of the model on show on the device.
    #[wasm_bindgen(js_name = uploadLevels, unchecked_return_type = "Promise<void>")]
    pub fn upload_levels(&self, parts: Vec<Uint8Array>) -> Result<Promise> {
        let (gpu, model) = (self.gpu.clone(), self.resources.model.clone().ok_or(Message::new("figure.notReady"))?);
        Ok(promise(async move { upload_levels(&gpu, &model, &parts).await.map(|()| JsValue::UNDEFINED) }))
    }
}

async fn upload_levels(gpu: &Gpu, scene: &GpuScene, parts: &[Uint8Array]) -> Result<()> {
    let sizes = std::array::from_fn(|index| parts[index + 1].length() as usize);
    let max = gpu.capabilities.max_buffer_size;
    if sizes.iter().any(|&size| size as u64 > max) {
        return Err(Message::new("limit.buffer").number("max", (max >> 20) as f64));
    }
    let mut budget = UploadBudget::new(gpu)?;
    let levels =
        GpuLevels { buffers: gpu.scene_buffers(sizes), chains: bytemuck::pod_collect_to_vec(&parts[0].to_vec()) };
    budget.allocated(sizes.iter().sum()).await?;
    for (buffer, bytes) in levels.buffers.iter().zip(&parts[1..]) {
        for start in (0..bytes.length()).step_by(PIECE_BYTES) {
            buffer.write(gpu, start, &bytes.subarray(start, start + PIECE_BYTES as u32).to_vec());
            budget.wrote(PIECE_BYTES).await?;
        }
    }
    _ = scene.levels.set(levels);
    Ok(())
}

async fn receive(budget: &mut UploadBudget<'_>, parts: &[Uint8Array]) -> Result<Scene> {
    let mut scene = Scene::from_head(&parts[0].to_vec())?;
    for (block, bytes) in scene.blocks_mut().into_iter().zip(&parts[1..]) {
        let (each, total) = (block.item_bytes(), bytes.length() as usize);
        block.make_room(total / each)?;
        for start in (0..total).step_by(PIECE_BYTES / each * each) {
            let piece = block.grow((total - start).min(PIECE_BYTES) / each);
            bytes.subarray(start as u32, (start + piece.len()) as u32).copy_to(piece);
            budget.step().await?;
        }
    }
    Ok(scene)
}

async fn decoded_images(decoding: Promise) -> Result<Vec<Decoded>> {
    let images: Array = decoding.await.unwrap_or_default().dyn_into().map_err(|_| Message::new("model.crashed"))?;
    let read = |image: JsValue| match image.dyn_into::<Array>() {
        Ok(strips) => Decoded::Strips(strips.iter().map(JsCast::unchecked_into).collect()),
        Err(mips) => Decoded::Mips(mips.unchecked_into()),
    };
    Ok(images.iter().map(read).collect())
}

async fn allocate(gpu: &Gpu, budget: &mut UploadBudget<'_>, data: Scene) -> Result<GpuScene> {
    let (data, mut scene) = (Rc::new(data), None);
    loop {
        gpu.check_usable()?;
        budget.step().await?;
        // Figures share the device, so a scope must end before the page's turn.
        let scope = gpu.device.push_error_scope(wgpu::ErrorFilter::OutOfMemory);
        let mut grown = scene.take().unwrap_or_else(|| GpuScene::allocate(gpu, data.clone()));
        let is_whole = grown.add_textures(gpu, TEXTURES_AT_ONCE);
        if scope.pop().await.is_some() {
            return Err(Message::new("device.outOfMemory"));
        }
        if is_whole {
            return gpu.check_usable().map(|()| grown);
        }
        scene = Some(grown);
    }
}

async fn fill(gpu: &Gpu, budget: &mut UploadBudget<'_>, scene: &GpuScene, images: &[Decoded]) -> Result<()> {
    budget.allocated(scene.data.buffers().iter().map(|bytes| bytes.len()).sum()).await?;
    for bytes in scene.uploads(gpu) {
        budget.wrote(bytes).await?;
    }
    for (texture, map) in scene.data.textures.iter().enumerate() {
        let image = scene.data.image_of(map);
        let (Pixels::File(file) | Pixels::FileWithMips { file, .. }) = image.pixels else { continue };
        let decoded = &images[file as usize];
        if let Decoded::Mips(mips) = decoded {
            mips.write(gpu, budget, &scene.textures[texture].raw).await?;
        }
        let mut first_row = 0;
        for strip in decoded.strips() {
            write_rows(gpu, scene, texture, first_row, strip);
            if first_row == 0 {
                // A texture is cleared at its first write, unless that fills it.
                budget.allocated(4 * (image.width * (image.height - strip.height())) as usize).await?;
            }
            first_row += strip.height();
            budget.step().await?;
        }
    }
    for strip in images.iter().flat_map(Decoded::strips) {
        strip.close();
        budget.step().await?;
    }
    Ok(())
}

fn write_rows(gpu: &Gpu, scene: &GpuScene, texture: usize, first_row: u32, rows: &ImageBitmap) {
    let origin = wgpu::Origin3d { y: first_row, ..wgpu::Origin3d::ZERO };
    let destination = wgpu::TexelCopyTextureInfo { origin, ..scene.textures[texture].raw.as_image_copy() };
    super::image::copy_image(gpu, rows, destination);
}
