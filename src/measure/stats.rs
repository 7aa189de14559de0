//! Counts and times for a plan, from frames that it draws for the purpose.

use std::rc::Rc;

use serde::Serialize;
use wgpu::TextureFormat;

use super::contender::{Batch, draw_batch, timer_frames};
use super::offscreen::Offscreen;
use super::{Bench, timer};
use crate::base::message::Result;
use crate::base::settings::Settings;
use crate::base::text::Text;
use crate::gpu::{Frame, Gpu, GpuScene, capture};
use crate::plan::FramePlan;

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Stats {
    passes: Vec<PassStats>,
    cpu_ms: f64,
    shaded_fragments: Option<f64>,
    covered_pixels: Option<f64>,
    /// The first of those over the second. There is none where no pixel is covered.
    overdraw: Option<f64>,
    pipelines: u32,
    gpu_bytes: f64,
}

#[derive(Default, Serialize)]
#[serde(rename_all = "camelCase")]
struct PassStats {
    name: Text,
    draws: u32,
    primitives: u32,
    pipeline_switches: u32,
    bind_group_switches: u32,
    gpu_ms: Option<f64>,
    /// It runs when the scene is loaded, and not in every frame.
    once: bool,
}

/// `counting` is the plan that counts fragments, where the device can.
pub async fn measure(bench: Bench, plan: Rc<FramePlan>, counting: Option<FramePlan>) -> Result<Stats> {
    let Bench { gpu, scene, settings, size, .. } = &bench;
    gpu.check_usable()?;
    let mut main = Offscreen::of_frame(&bench, Frame::new(gpu, scene, &plan, *size));
    let (mut passes, cpu_ms) = run(gpu, &mut main, false).await?;
    let mut pipelines = main.frame.pipelines.len() - plan.passes.iter().filter(|pass| pass.is_unlisted).count();
    if !plan.setup.is_empty() {
        gpu.check_usable()?;
        let mut setup = Offscreen::of_frame(&bench, Frame::of_passes(gpu, scene, &plan.setup, *size));
        passes.extend(run(gpu, &mut setup, true).await?.0);
        pipelines += setup.frame.pipelines.len();
    }

    let mut fragments = None;
    if let Some(plan) = counting {
        gpu.check_usable()?;
        fragments = Some(count_fragments(gpu, scene, &plan, settings, *size).await?);
    }
    let (shaded_fragments, covered_pixels) = fragments.unzip();
    let overdraw = fragments.filter(|&(_, covered)| covered > 0.0).map(|(shaded, covered)| shaded / covered);
    let mut kernels = Vec::new();
    for pass in plan.compute_passes() {
        if !kernels.contains(&&pass.pipeline) {
            kernels.push(&pass.pipeline);
        }
    }
    let pipelines = (pipelines + kernels.len()) as u32;
    Ok(Stats {
        passes,
        cpu_ms,
        shaded_fragments,
        covered_pixels,
        overdraw,
        pipelines,
        gpu_bytes: main.frame.bytes() as f64,
    })
}

/// Draws a plan that counts fragments, now. The future gives those that were shaded, and the pixels that have any.
pub fn count_fragments(
    gpu: &Rc<Gpu>,
    scene: &Rc<GpuScene>,
    counting: &FramePlan,
    settings: &Settings,
    size: [u32; 2],
) -> impl Future<Output = Result<(f64, f64)>> + use<> {
    let pixels = capture(gpu, &mut Frame::new(gpu, scene, counting, size), settings, TextureFormat::Rgba8Unorm);
    async {
        let pixels = pixels.await?;
        let counts = pixels.as_chunks::<4>().0.iter().map(|pixel| u16::from_le_bytes([pixel[0], pixel[1]]));
        Ok(counts.fold((0.0, 0.0), |(shaded, covered), count| {
            (shaded + f64::from(count), covered + f64::from(count.min(1)))
        }))
    }
}

/// Gives each pass's figures, and the CPU time of a frame. It is one short round, since it follows every change.
async fn run(gpu: &Gpu, workload: &mut Offscreen, once: bool) -> Result<(Vec<PassStats>, f64)> {
    // The first frame may wait for the driver's compiler.
    draw_batch(workload, &*gpu.clock, 1).await?;
    let Batch { frame_ms, mut cpu_ms } = draw_batch(workload, &*gpu.clock, 1).await?;
    let count = timer_frames(frame_ms);
    if count > 1 {
        cpu_ms = draw_batch(workload, &*gpu.clock, count).await?.cpu_ms;
    }
    let spans = workload.time_each_pass(count).await?.unwrap_or_default();
    let frame = &mut workload.frame;
    let times = timer::mean_of_each_pass(&spans, frame.named_passes().count());
    frame.count_indirect(gpu).await?;

    // A pass that is drawn in two rounds is given once.
    let mut all: Vec<PassStats> = Vec::new();
    for (index, passes) in frame.named_passes().enumerate().filter(|(_, passes)| !passes[0].is_unlisted) {
        let name = passes[0].name.clone();
        let at = all.iter().position(|known| known.name == name).unwrap_or(all.len());
        if at == all.len() {
            all.push(PassStats { name, once, ..Default::default() });
        }
        let stats = &mut all[at];
        stats.gpu_ms = times[index].map(|ms| stats.gpu_ms.unwrap_or(0.0) + ms);
        for counts in passes.iter().map(|pass| pass.counts.get()) {
            stats.draws += counts.draws;
            stats.primitives += counts.primitives;
            stats.pipeline_switches += counts.pipeline_switches;
            stats.bind_group_switches += counts.bind_group_switches;
        }
    }
    Ok((all, cpu_ms))
}
