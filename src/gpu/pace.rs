//! Long work on the device, in turns that are short enough for the page to stay live.

use super::Gpu;
use super::readback::Fence;
use crate::message::Result;
use crate::plan::{FramePlan, RenderPass};
use crate::web::clock;

const TURN_MS: f64 = 12.0;

pub struct Pace<'a> {
    gpu: &'a Gpu,
    since: f64,
    last_turn: Option<Fence>,
}

impl<'a> Pace<'a> {
    pub fn new(gpu: &'a Gpu) -> Result<Self> {
        gpu.check_usable().map(|()| Self { gpu, since: clock::now(), last_turn: None })
    }

    /// Gives the page its turn, if that is due.
    pub async fn step(&mut self) -> Result<()> {
        if clock::now() - self.since < TURN_MS {
            return Ok(());
        }
        self.gpu.queue.submit([]);
        let earlier = self.last_turn.replace(self.gpu.fence());
        clock::straight_back().await;
        // A browser makes the page wait once too much is under way, so the device may be only one turn behind.
        if let Some(fence) = earlier {
            self.gpu.wait(fence).await?;
        }
        self.since = clock::now();
        self.gpu.check_usable()
    }

    /// Builds a plan's pipelines ahead of its frames, where that happens on this thread.
    pub async fn compile(&mut self, plan: &FramePlan) -> Result<()> {
        let Gpu { pipelines, device, .. } = self.gpu;
        for state in plan.all_passes().flat_map(RenderPass::states) {
            self.step().await?;
            pipelines.borrow_mut().module(device, &state.pipeline.vertex.stage);
            self.step().await?;
            pipelines.borrow_mut().get(device, &state.pipeline);
        }
        Ok(())
    }
}
