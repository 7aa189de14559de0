//! An image that brings its own mips, from its worker onto the device.

use js_sys::Uint8Array;
use wasm_bindgen::prelude::*;

use crate::base::message::Result;
use crate::gpu::{Gpu, PIECE_BYTES, UploadBudget};
use crate::scene::{Image, Pixels};

#[wasm_bindgen]
extern "C" {
    /// `www/base/types.d.ts` has its twin.
    pub type Mips;
    #[wasm_bindgen(method, getter)]
    fn width(this: &Mips) -> u32;
    #[wasm_bindgen(method, getter)]
    fn height(this: &Mips) -> u32;
    #[wasm_bindgen(method, getter, js_name = isCompressed)]
    fn is_compressed(this: &Mips) -> bool;
    #[wasm_bindgen(method, getter)]
    fn levels(this: &Mips) -> Vec<Uint8Array>;
}

impl Mips {
    pub(super) fn as_image(&self, gpu: &Gpu, file: u32) -> Image {
        let compression = gpu.capabilities.compression.filter(|_| self.is_compressed());
        let pixels = Pixels::FileWithMips { file, levels: self.levels().len() as u32, compression };
        Image { width: self.width(), height: self.height(), pixels }
    }

    /// A copy counts whole blocks, even of a level that is smaller than one. An uncompressed block is one texel.
    pub(super) async fn write(&self, gpu: &Gpu, budget: &mut UploadBudget<'_>, texture: &wgpu::Texture) -> Result<()> {
        let format = texture.format();
        let (_, block_height) = format.block_dimensions();
        for (bytes, mip_level) in self.levels().iter().zip(0..) {
            let size = texture.size().mip_level_size(mip_level, texture.dimension()).physical_size(format);
            let block_rows = size.height / block_height;
            let row_bytes = bytes.length() / block_rows;
            let rows_at_once = PIECE_BYTES as u32 / row_bytes;
            for first_row in (0..block_rows).step_by(rows_at_once as usize) {
                let rows = rows_at_once.min(block_rows - first_row);
                let piece = bytes.subarray(first_row * row_bytes, (first_row + rows) * row_bytes).to_vec();
                let origin = wgpu::Origin3d { y: first_row * block_height, ..wgpu::Origin3d::ZERO };
                gpu.queue.write_texture(
                    wgpu::TexelCopyTextureInfo { mip_level, origin, ..texture.as_image_copy() },
                    &piece,
                    wgpu::TexelCopyBufferLayout { bytes_per_row: Some(row_bytes), ..Default::default() },
                    wgpu::Extent3d { height: rows * block_height, ..size },
                );
                budget.wrote(piece.len()).await?;
            }
        }
        Ok(())
    }
}
