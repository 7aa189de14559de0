//! Compute passes.

use super::draws::Counts;
use super::frame::Pass;
use super::pipelines::{constants, options};
use super::{Frame, Gpu};
use crate::plan::ComputePass;
use crate::plan::pipeline::ComputeDescription;

const MAX_KERNELS: usize = 64;

pub struct Dispatch {
    pipeline: wgpu::ComputePipeline,
    groups: Vec<wgpu::BindGroup>,
    workgroups: [u32; 3],
}

pub(crate) fn build(gpu: &Gpu, description: &ComputeDescription) -> wgpu::ComputePipeline {
    let (mut cache, ComputeDescription { label, layout, compute }) = (gpu.pipelines.borrow_mut(), description);
    gpu.device.create_compute_pipeline(&wgpu::ComputePipelineDescriptor {
        label: Some(label),
        layout: Some(&cache.layout(&gpu.device, label, layout)),
        module: &cache.module(&gpu.device, compute),
        entry_point: compute.entry_point.as_deref(),
        compilation_options: options(&constants(compute)),
        cache: None,
    })
}

/// There is no end to the kernels that a reader can write, so only the latest are kept.
fn kernel(gpu: &Gpu, description: &ComputeDescription) -> wgpu::ComputePipeline {
    let known = gpu.pipelines.borrow().kernels.iter().find(|(it, _)| it == description).map(|(_, it)| it.clone());
    known.unwrap_or_else(|| {
        let built = build(gpu, description);
        let kernels = &mut gpu.pipelines.borrow_mut().kernels;
        kernels.drain(..kernels.len().saturating_sub(MAX_KERNELS));
        kernels.push((description.clone(), built.clone()));
        built
    })
}

impl Frame {
    pub(crate) fn prepare_compute(&mut self, gpu: &Gpu, pass: &ComputePass) -> Pass {
        let groups = pass.groups.iter().zip(&pass.pipeline.layout).map(|(group, layout)| {
            let layout = gpu.pipelines.borrow_mut().group_layout(&gpu.device, layout);
            self.bind_group(gpu, group, &layout)
        });
        let dispatch = Dispatch {
            groups: groups.collect(),
            pipeline: kernel(gpu, &pass.pipeline),
            workgroups: pass.workgroups.given(self.size),
        };
        Pass { name: pass.name.clone(), dispatch: Some(dispatch), ..Default::default() }
    }
}

impl Dispatch {
    pub fn encode(
        &self,
        encoder: &mut wgpu::CommandEncoder,
        name: &str,
        timestamps: Option<wgpu::RenderPassTimestampWrites>,
        is_skipped: bool,
    ) -> Counts {
        let timestamp_writes = timestamps.map(|it| wgpu::ComputePassTimestampWrites {
            query_set: it.query_set,
            beginning_of_pass_write_index: it.beginning_of_pass_write_index,
            end_of_pass_write_index: it.end_of_pass_write_index,
        });
        let mut pass = encoder.begin_compute_pass(&wgpu::ComputePassDescriptor { label: Some(name), timestamp_writes });
        if is_skipped {
            return Counts::default();
        }
        pass.set_pipeline(&self.pipeline);
        for (index, group) in (0..).zip(&self.groups) {
            pass.set_bind_group(index, group, &[]);
        }
        let [x, y, z] = self.workgroups;
        pass.dispatch_workgroups(x, y, z);
        Counts { pipeline_switches: 1, bind_group_switches: self.groups.len() as u32, ..Default::default() }
    }
}
