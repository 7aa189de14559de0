//! Buffers and textures that free their memory when dropped. In a browser, wgpu leaves that to the garbage collector.

use bytemuck::Pod;
use wgpu::{BufferUsages, TextureFormat, TextureUsages};

use super::Gpu;
use crate::plan::{Target, formats};
use crate::scene::full_mip_levels;

/// A copy of this much takes a few milliseconds.
pub const PIECE_BYTES: usize = 1 << 20;

pub struct Buffer(pub wgpu::Buffer);

impl Buffer {
    pub fn new(gpu: &Gpu, label: &str, size: usize, usage: BufferUsages) -> Self {
        let descriptor =
            wgpu::BufferDescriptor { label: Some(label), size: size as u64, usage, mapped_at_creation: false };
        Self(gpu.device.create_buffer(&descriptor))
    }

    pub fn holding<T: Pod>(gpu: &Gpu, label: &str, items: &[T], usage: BufferUsages) -> Self {
        let buffer = Self::new(gpu, label, size_of_val(items), usage | BufferUsages::COPY_DST);
        buffer.write(gpu, 0, items);
        buffer
    }

    pub fn write<T: Pod>(&self, gpu: &Gpu, first: u32, items: &[T]) {
        gpu.queue.write_buffer(&self.0, u64::from(first) * size_of::<T>() as u64, bytemuck::cast_slice(items));
    }

    /// Each step writes one piece, and gives its length.
    pub fn write_in_pieces(&self, gpu: &Gpu, bytes: &[u8]) -> impl Iterator<Item = usize> {
        bytes.chunks(PIECE_BYTES).zip(0..).map(move |(piece, index)| {
            self.write(gpu, index * PIECE_BYTES as u32, piece);
            piece.len()
        })
    }
}

impl Drop for Buffer {
    fn drop(&mut self) {
        self.0.destroy();
    }
}

pub struct Texture {
    pub raw: wgpu::Texture,
    /// Of all its levels.
    pub view: wgpu::TextureView,
}

impl Texture {
    pub fn target(gpu: &Gpu, target: &Target, size: [u32; 2]) -> Self {
        let mut usage = target.extra_usage;
        if formats::allows(target.format, TextureUsages::RENDER_ATTACHMENT) {
            usage |= TextureUsages::RENDER_ATTACHMENT;
        }
        // WebGL2 can do nothing with a multisampled or stencil texture but draw to it.
        if target.samples == 1 && target.format != TextureFormat::Stencil8 {
            usage |= TextureUsages::TEXTURE_BINDING | TextureUsages::COPY_SRC;
        } else if gpu.capabilities.compute && target.format == TextureFormat::Depth24Plus {
            usage |= TextureUsages::TEXTURE_BINDING;
        }
        let texels = target.texels.as_deref().filter(|texels| !texels.is_empty());
        if texels.is_some() {
            usage |= TextureUsages::COPY_DST;
        }
        let descriptor = wgpu::TextureDescriptor {
            sample_count: target.samples,
            mip_level_count: target.mip_levels.min(full_mip_levels(size)),
            ..describe(&target.name, size, target.format, usage)
        };
        let texture = Self::new(gpu, &descriptor);
        if let Some(texels) = texels {
            texture.write(gpu, texels);
        }
        texture
    }

    pub fn with_mips(gpu: &Gpu, size: [u32; 2], format: TextureFormat, mip_level_count: u32) -> Self {
        let mut usage = TextureUsages::TEXTURE_BINDING | TextureUsages::COPY_DST;
        usage.set(TextureUsages::RENDER_ATTACHMENT, !format.is_compressed());
        Self::new(gpu, &wgpu::TextureDescriptor { mip_level_count, ..describe("map", size, format, usage) })
    }

    pub fn holding(gpu: &Gpu, label: &str, size: [u32; 2], format: TextureFormat, bytes: &[u8]) -> Self {
        let texture =
            Self::new(gpu, &describe(label, size, format, TextureUsages::TEXTURE_BINDING | TextureUsages::COPY_DST));
        texture.write(gpu, bytes);
        texture
    }

    fn new(gpu: &Gpu, descriptor: &wgpu::TextureDescriptor) -> Self {
        let raw = gpu.device.create_texture(descriptor);
        Self { view: raw.create_view(&Default::default()), raw }
    }

    /// Fills the first level.
    pub fn write(&self, gpu: &Gpu, bytes: &[u8]) {
        let bytes_per_row = Some(bytes.len() as u32 / self.raw.height());
        let layout = wgpu::TexelCopyBufferLayout { bytes_per_row, ..Default::default() };
        gpu.queue.write_texture(self.raw.as_image_copy(), bytes, layout, self.raw.size());
    }

    pub fn level(&self, level: u32) -> wgpu::TextureView {
        let one_level =
            wgpu::TextureViewDescriptor { base_mip_level: level, mip_level_count: Some(1), ..Default::default() };
        self.raw.create_view(&one_level)
    }

    pub fn texel_bytes(&self) -> u32 {
        formats::texel_bytes(self.raw.format())
    }

    /// As requested: a driver may pad or compress.
    pub fn bytes(&self) -> u64 {
        let raw = &self.raw;
        formats::texture_bytes(raw.format(), [raw.width(), raw.height()], raw.mip_level_count(), raw.sample_count())
    }
}

impl Drop for Texture {
    fn drop(&mut self) {
        self.raw.destroy();
    }
}

fn describe(
    label: &str,
    [width, height]: [u32; 2],
    format: TextureFormat,
    usage: TextureUsages,
) -> wgpu::TextureDescriptor<'_> {
    wgpu::TextureDescriptor {
        label: Some(label),
        size: wgpu::Extent3d { width, height, depth_or_array_layers: 1 },
        mip_level_count: 1,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format,
        usage,
        view_formats: &[],
        texture_binding_view_dimension: None,
    }
}
