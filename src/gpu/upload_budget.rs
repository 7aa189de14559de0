//! Long work on the device, in turns that are short enough for the page to stay live.

use super::Gpu;
use super::readback::Fence;
use crate::base::message::Result;
use crate::plan::{FramePlan, RenderPass};

const TURN_MS: f64 = 8.0;
/// A browser makes the page wait once too much is on its way to the device.
const TURN_BYTES: usize = 4 << 20;

pub struct UploadBudget<'a> {
    gpu: &'a Gpu,
    since: f64,
    bytes: usize,
    last_turn: Option<Fence>,
}

impl<'a> UploadBudget<'a> {
    pub fn new(gpu: &'a Gpu) -> Result<Self> {
        gpu.check_usable().map(|()| Self { gpu, since: gpu.clock.now(), bytes: 0, last_turn: None })
    }

    /// Gives the page its turn, if that is due.
    pub async fn step(&mut self) -> Result<()> {
        self.wrote(0).await
    }

    /// A step that has written so many bytes to buffers.
    pub async fn wrote(&mut self, bytes: usize) -> Result<()> {
        self.bytes += bytes;
        if self.gpu.clock.now() - self.since < TURN_MS && self.bytes < TURN_BYTES {
            return Ok(());
        }
        self.gpu.queue.submit([]);
        let earlier = self.last_turn.replace(self.gpu.fence());
        self.gpu.clock.yield_now().await;
        // The device may be one turn behind, and no more.
        if let Some(fence) = earlier {
            self.gpu.wait(fence).await?;
        }
        (self.since, self.bytes) = (self.gpu.clock.now(), 0);
        self.gpu.check_usable()
    }

    /// Waits until the device has done all that it was given.
    pub async fn drain(&self) -> Result<()> {
        self.gpu.queue.submit([]);
        self.gpu.finish().await
    }

    /// The device takes long to clear a large new buffer or texture, and the next write would wait for that on this thread.
    pub async fn allocated(&self, bytes: usize) -> Result<()> {
        if bytes > 4 * TURN_BYTES { self.drain().await } else { Ok(()) }
    }

    /// Builds a plan's pipelines ahead of its frames, where that happens on this thread. Each takes a turn of its own.
    pub async fn compile(&mut self, plan: &FramePlan) -> Result<()> {
        let Gpu { pipelines, device, .. } = self.gpu;
        for state in plan.all_passes().flat_map(RenderPass::states) {
            self.step().await?;
            if pipelines.borrow().find(&state.pipeline).is_none() {
                pipelines.borrow_mut().module(device, &state.pipeline.vertex.stage);
                self.gpu.clock.yield_now().await;
                self.gpu.check_usable()?;
                pipelines.borrow_mut().get(device, &state.pipeline);
            }
        }
        Ok(())
    }
}
