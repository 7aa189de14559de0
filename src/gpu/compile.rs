//! Creates pipelines so that the caller learns when they are really compiled, and whether they were refused.
//!
//! WebGL2 compiles and links within the call. WebGPU needs `workarounds/async_pipelines.rs`.

use std::rc::Rc;

use super::Gpu;
use super::pipelines::Pipeline;
use super::workarounds::{RawDevice, async_pipelines};
use crate::plan::FramePlan;
use crate::plan::pipeline::PipelineDescription;

/// In the browser's words, or wgpu's.
type Refusal = String;

/// Keeps pipelines from leaving the cache until a frame uses them.
pub struct PinnedPipelines(#[expect(dead_code)] Vec<Rc<Pipeline>>);

enum Started<T, F> {
    Done(T),
    Compiling(F),
}

/// Starts at once, so several compile side by side where the back end lets them.
fn start<T, F: Fn() -> T>(
    gpu: &Gpu,
    method: &'static str,
    create: F,
) -> impl Future<Output = Result<T, Refusal>> + use<T, F> {
    let scopes = [wgpu::ErrorFilter::Validation, wgpu::ErrorFilter::Internal].map(|it| gpu.device.push_error_scope(it));
    let started = match &gpu.raw {
        RawDevice::WebGpu(device) => Started::Compiling(async_pipelines::create(device.clone(), method, create)),
        _ => Started::Done(create()),
    };
    let [validation, internal] = scopes;
    let errors = [internal.pop(), validation.pop()];
    async move {
        let created = match started {
            Started::Done(created) => Ok(created),
            Started::Compiling(compiling) => compiling.await,
        };
        for error in errors {
            error.await.map_or(Ok(()), |error| Err(error.to_string()))?;
        }
        created
    }
}

fn start_render(
    gpu: &Rc<Gpu>,
    description: &PipelineDescription,
) -> impl Future<Output = Result<wgpu::RenderPipeline, Refusal>> + use<> {
    let (owner, description) = (gpu.clone(), description.clone());
    start(gpu, "createRenderPipeline", move || owner.pipelines.borrow_mut().build(&owner.device, &description))
}

/// Compiles all that the plan's frames need and the cache lacks.
pub fn ahead(gpu: &Rc<Gpu>, plan: &FramePlan) -> impl Future<Output = Result<PinnedPipelines, Refusal>> + use<> {
    let (mut held, mut renders) = (Vec::new(), Vec::new());
    for description in plan.pipelines() {
        let known = gpu.pipelines.borrow().find(description);
        match known {
            Some(pipeline) => held.push(pipeline),
            None => renders.push((description.clone(), start_render(gpu, description))),
        }
    }

    let computes = plan.compute_passes().map(|pass| {
        let (owner, description) = (gpu.clone(), pass.pipeline.clone());
        start(gpu, "createComputePipeline", move || super::compute::build(&owner, &description))
    });
    let (computes, gpu) = (computes.collect::<Vec<_>>(), gpu.clone());
    async move {
        for (description, raw) in renders {
            let raw = raw.await?;
            held.push(gpu.pipelines.borrow_mut().insert(Pipeline { description, raw }));
        }
        for pipeline in computes {
            pipeline.await?;
        }
        Ok(PinnedPipelines(held))
    }
}

pub fn lacks_any(gpu: &Gpu, plan: &FramePlan) -> bool {
    plan.pipelines().iter().any(|description| gpu.pipelines.borrow().find(description).is_none())
}

/// Milliseconds until all are compiled, whatever our cache holds. The pipelines are returned, since the browser's own
/// cache may forget one that is dropped.
pub async fn time(
    gpu: &Rc<Gpu>,
    descriptions: &[&PipelineDescription],
    together: bool,
) -> Result<(f64, Vec<wgpu::RenderPipeline>), Refusal> {
    let (start, mut pipelines) = (gpu.clock.now(), Vec::new());
    for batch in descriptions.chunks(if together { descriptions.len() } else { 1 }) {
        for pipeline in batch.iter().map(|description| start_render(gpu, description)).collect::<Vec<_>>() {
            pipelines.push(pipeline.await?);
        }
    }
    Ok((gpu.clock.now() - start, pipelines))
}
