//! A decoded image's texels, for a reader's frame.

use std::rc::Rc;

use js_sys::{Promise, Uint8Array};
use wasm_bindgen::prelude::*;
use web_sys::ImageBitmap;
use wgpu::{TextureFormat, TextureUsages};

use super::device::Device;
use super::promise;
use crate::base::message::{Message, Result};
use crate::gpu::Gpu;
use crate::gpu::memory::Texture;
use crate::gpu::readback::read_pixels;
use crate::plan::{Size, Target};
use crate::sandbox::MAX_BYTES;

#[wasm_bindgen]
impl Device {
    /// By way of the GPU, since a 2D canvas would multiply the colours by their alpha.
    /// `earlier_bytes` are those of the frame's other images.
    #[wasm_bindgen(js_name = readImage, unchecked_return_type = "Promise<Uint8Array>")]
    pub fn read_image(&self, name: &str, image: &ImageBitmap, earlier_bytes: f64) -> Result<Promise> {
        let (gpu, size) = (&self.gpu, [image.width(), image.height()]);
        gpu.check_usable()?;
        let max = gpu.capabilities.max_texture_size;
        if size.iter().any(|side| *side > max) {
            return Err(Message::new("limit.imageSide").text("name", name).number("max", max.into()));
        }
        let target = Target::new("image".into(), Size::Fixed(size), TextureFormat::Rgba8Unorm, 1);
        if earlier_bytes as u64 + target.bytes(size) > MAX_BYTES {
            return Err(Message::new("limit.images").number("max", (MAX_BYTES >> 20) as f64));
        }
        let texture = Texture::target(gpu, &Target { extra_usage: TextureUsages::COPY_DST, ..target }, size);
        copy_image(gpu, image, texture.raw.as_image_copy());
        let texels = read_pixels(gpu, Rc::new(texture));
        Ok(promise(async { Ok(Uint8Array::from(&texels.await?[..]).into()) }))
    }
}

pub(super) fn copy_image(gpu: &Gpu, image: &ImageBitmap, destination: wgpu::TexelCopyTextureInfo) {
    let source = wgpu::ExternalImageSource::ImageBitmap(image.clone());
    gpu.queue.copy_external_image_to_texture(
        &wgpu::CopyExternalImageSourceInfo { source, origin: wgpu::Origin2d::ZERO, flip_y: false },
        destination.to_tagged(wgpu::PredefinedColorSpace::Srgb, false),
        wgpu::Extent3d { width: image.width(), height: image.height(), depth_or_array_layers: 1 },
    );
    // On WebGL2 the copy waits for a submit, which must come before the image is closed.
    gpu.queue.submit([]);
}
