//! Waiting for the GPU, and bringing its results back.

use std::pin::Pin;
use std::rc::Rc;

use futures_channel::oneshot;
use wgpu::{BufferUsages, TextureFormat};

use super::memory::{Buffer, Texture};
use super::{Frame, Gpu};
use crate::base::message::{Message, Result};
use crate::base::settings::Settings;
use crate::plan::BufferData;

/// The result of work that has been submitted.
pub(crate) type Pending<T> = Pin<Box<dyn Future<Output = Result<T>>>>;

/// Gives whether the work succeeded.
pub(crate) type Fence = oneshot::Receiver<bool>;

impl Gpu {
    /// Resolves when all that has been submitted is done.
    pub async fn finish(&self) -> Result<()> {
        self.check_usable()?;
        self.wait(self.fence()).await
    }

    /// Something to [`Self::wait`] on: all that has been submitted so far.
    pub(crate) fn fence(&self) -> Fence {
        let (sender, receiver) = oneshot::channel();
        self.queue.on_submitted_work_done(move || _ = sender.send(true));
        receiver
    }

    pub(crate) fn readable_buffer(&self, size: usize) -> Buffer {
        Buffer::new(self, "read-back", size, BufferUsages::MAP_READ | BufferUsages::COPY_DST)
    }

    pub(crate) fn readable_copy(&self, source: &wgpu::Buffer) -> Buffer {
        let copy = self.readable_buffer(source.size() as usize);
        self.submit(|encoder| encoder.copy_buffer_to_buffer(source, 0, &copy.0, 0, None));
        copy
    }

    pub(crate) async fn read(&self, buffer: &Buffer) -> Result<Vec<u8>> {
        let (sender, receiver) = oneshot::channel();
        buffer.0.map_async(wgpu::MapMode::Read, .., move |mapped| _ = sender.send(mapped.is_ok()));
        self.wait(receiver).await?;
        let bytes = buffer.0.get_mapped_range(..).map_err(|_| lost())?.to_vec();
        buffer.0.unmap();
        Ok(bytes)
    }

    pub(crate) async fn wait(&self, mut succeeded: Fence) -> Result<()> {
        let outcome = loop {
            if !self.capabilities.needs_polling {
                break succeeded.await.ok();
            }
            self.check_usable()?;
            _ = self.device.poll(wgpu::PollType::Poll);
            match succeeded.try_recv() {
                Ok(None) => self.clock.next_turn().await,
                received => break received.ok().flatten(),
            }
        };
        if outcome == Some(true) { Ok(()) } else { Err(lost()) }
    }
}

fn lost() -> Message {
    Message::new("device.lost")
}

/// Draws the frame now. The future gives its pixels as RGBA bytes, top row first.
pub fn capture(
    gpu: &Rc<Gpu>,
    frame: &mut Frame,
    settings: &Settings,
    format: TextureFormat,
) -> impl Future<Output = Result<Vec<u8>>> + use<> {
    let output = frame.output(gpu, format);
    // Occlusion goes by the frame before, so a picture of the work done would depend on what came earlier.
    if frame.lists.as_mut().is_some_and(|lists| lists.forget()) {
        frame.draw(gpu, settings, &output.view);
    }
    frame.draw(gpu, settings, &output.view);
    read_pixels(gpu, output)
}

pub(crate) fn read_pixels(gpu: &Rc<Gpu>, output: Rc<Texture>) -> impl Future<Output = Result<Vec<u8>>> + use<> {
    let row_bytes = output.raw.width() * output.texel_bytes();
    let padded_row_bytes = row_bytes.next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT);
    let buffer = gpu.readable_buffer((padded_row_bytes * output.raw.height()) as usize);
    let layout = wgpu::TexelCopyBufferLayout { bytes_per_row: Some(padded_row_bytes), ..Default::default() };
    let destination = wgpu::TexelCopyBufferInfo { buffer: &buffer.0, layout };
    gpu.submit(|encoder| encoder.copy_texture_to_buffer(output.raw.as_image_copy(), destination, output.raw.size()));

    let gpu = gpu.clone();
    async move {
        let mut pixels = gpu.read(&buffer).await?;
        let [rows, row, padded_row] = [output.raw.height(), row_bytes, padded_row_bytes].map(|count| count as usize);
        if row < padded_row {
            (1..rows).for_each(|y| pixels.copy_within(y * padded_row..y * padded_row + row, y * row));
            pixels.truncate(rows * row);
        }
        make_rgba(&mut pixels, output.raw.format());
        Ok(pixels)
    }
}

/// Records several runs, and copies one pixel of the texture after each. The future gives them as RGBA bytes.
pub(crate) fn read_pixel_after_each(
    gpu: &Rc<Gpu>,
    texture: &Texture,
    [x, y]: [u32; 2],
    runs: usize,
    record: impl Fn(&mut wgpu::CommandEncoder, usize),
) -> Pending<Vec<[u8; 4]>> {
    let buffer = gpu.readable_buffer(4 * runs);
    let source = wgpu::TexelCopyTextureInfo { origin: wgpu::Origin3d { x, y, z: 0 }, ..texture.raw.as_image_copy() };
    gpu.submit(|encoder| {
        for run in 0..runs {
            record(encoder, run);
            let layout = wgpu::TexelCopyBufferLayout { offset: 4 * run as u64, ..Default::default() };
            let destination = wgpu::TexelCopyBufferInfo { buffer: &buffer.0, layout };
            encoder.copy_texture_to_buffer(source, destination, wgpu::Extent3d::default());
        }
    });
    let (gpu, format) = (gpu.clone(), texture.raw.format());
    Box::pin(async move {
        let mut bytes = gpu.read(&buffer).await?;
        make_rgba(&mut bytes, format);
        Ok(bytes.as_chunks().0.to_vec())
    })
}

fn make_rgba(pixels: &mut [u8], format: TextureFormat) {
    if format == TextureFormat::Bgra8UnormSrgb {
        pixels.as_chunks_mut::<4>().0.iter_mut().for_each(|pixel| pixel.swap(0, 2));
    }
}

/// As the frame left it when it was last drawn.
pub fn read_storage(
    gpu: &Rc<Gpu>,
    frame: &mut Frame,
    data: &BufferData,
) -> impl Future<Output = Result<Vec<u8>>> + use<> {
    let (copy, gpu) = (gpu.readable_copy(&frame.storage(gpu, data)), gpu.clone());
    async move { gpu.read(&copy).await }
}
