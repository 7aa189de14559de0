//! Compute passes, and reading back what they wrote.

use std::rc::Rc;

use super::draws::Counts;
use super::frame::Pass;
use super::pipelines::options;
use super::{Frame, Gpu, GpuScene};
use crate::message::Result;
use crate::pipeline::ComputeDescription;
use crate::plan::{ComputePass, Data};

pub struct Dispatch {
    pipeline: wgpu::ComputePipeline,
    group: wgpu::BindGroup,
    workgroups: u32,
    output: wgpu::Buffer,
}

pub(super) fn build(gpu: &Gpu, description: &ComputeDescription) -> wgpu::ComputePipeline {
    let (mut cache, ComputeDescription { label, layout, compute }) = (gpu.pipelines.borrow_mut(), description);
    gpu.device.create_compute_pipeline(&wgpu::ComputePipelineDescriptor {
        label: Some(label),
        layout: Some(&cache.layout(&gpu.device, label, &[layout])),
        module: &cache.module(&gpu.device, compute),
        entry_point: compute.entry_point,
        compilation_options: options(compute),
        cache: None,
    })
}

impl Frame {
    pub(super) fn opening_with(mut self, gpu: &Gpu, passes: &[ComputePass]) -> Self {
        for (index, pass) in passes.iter().enumerate() {
            let layout = gpu.pipelines.borrow_mut().group_layout(&gpu.device, pass.pipeline.layout);
            let dispatch = Dispatch {
                pipeline: build(gpu, &pass.pipeline),
                group: self.bind_group(gpu, &layout, &pass.resources),
                workgroups: pass.workgroups,
                output: self.scene.storage(gpu, pass.output),
            };
            self.passes.insert(index, Pass { name: pass.name, dispatch: Some(dispatch), ..Default::default() });
        }
        self
    }
}

impl Dispatch {
    pub fn encode(
        &self,
        encoder: &mut wgpu::CommandEncoder,
        name: &str,
        timestamps: Option<wgpu::RenderPassTimestampWrites>,
    ) -> Counts {
        encoder.clear_buffer(&self.output, 0, None);
        let timestamp_writes = timestamps.map(|it| wgpu::ComputePassTimestampWrites {
            query_set: it.query_set,
            beginning_of_pass_write_index: it.beginning_of_pass_write_index,
            end_of_pass_write_index: it.end_of_pass_write_index,
        });
        let mut pass = encoder.begin_compute_pass(&wgpu::ComputePassDescriptor { label: Some(name), timestamp_writes });
        pass.set_pipeline(&self.pipeline);
        pass.set_bind_group(0, &self.group, &[]);
        pass.dispatch_workgroups(self.workgroups, 1, 1);
        Counts { pipeline_switches: 1, bind_group_switches: 1, ..Default::default() }
    }
}

/// As the last frame left it.
pub fn read_storage(gpu: &Rc<Gpu>, scene: &GpuScene, data: Data) -> impl Future<Output = Result<Vec<u8>>> + use<> {
    let source = scene.storage(gpu, data);
    let copy = gpu.readable_buffer(source.size() as usize);
    gpu.submit(|encoder| encoder.copy_buffer_to_buffer(&source, 0, &copy.0, 0, None));
    let gpu = gpu.clone();
    async move { gpu.read(&copy).await }
}
