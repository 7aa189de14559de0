//! Builds pipelines from their descriptions, once each.

use std::rc::Rc;

use crate::plan::pipeline::layout::GroupLayout;
use crate::plan::pipeline::{PipelineDescription, Stage};

/// How many pipelines that no frame uses are kept, so that flipping a control back compiles nothing.
const MAX_IDLE: usize = 96;
const MAX_LAYOUTS: usize = 300;
const MAX_WRITTEN_MODULES: usize = 8;

pub struct Pipeline {
    pub description: PipelineDescription,
    pub raw: wgpu::RenderPipeline,
}

#[derive(Default)]
pub struct Pipelines {
    /// The most recently asked for is last.
    built: Vec<Rc<Pipeline>>,
    /// Each with a stage that uses it.
    modules: Vec<(Stage, wgpu::ShaderModule)>,
    pub kernels: Vec<(crate::plan::pipeline::ComputeDescription, wgpu::ComputePipeline)>,
    layouts: Vec<(GroupLayout, wgpu::BindGroupLayout)>,
}

impl Pipelines {
    pub fn get(&mut self, device: &wgpu::Device, description: &PipelineDescription) -> Rc<Pipeline> {
        let pipeline = match self.built.iter().rposition(|pipeline| pipeline.description == *description) {
            Some(index) => self.built.remove(index),
            None => Rc::new(Pipeline { description: description.clone(), raw: self.build(device, description) }),
        };
        self.built.push(pipeline.clone());
        pipeline
    }

    pub fn release_idle(&mut self) {
        let is_idle = |pipeline: &Rc<Pipeline>| Rc::strong_count(pipeline) == 1;
        let mut excess = self.built.iter().filter(|pipeline| is_idle(pipeline)).count().saturating_sub(MAX_IDLE);
        self.built.retain(|pipeline| {
            let release = excess > 0 && is_idle(pipeline);
            excess -= usize::from(release);
            !release
        });
        if self.layouts.len() > MAX_LAYOUTS {
            self.forget_written_layouts();
        }
        // There is no end to the texts that a reader can write. A pipeline keeps what it needs of its module.
        while self.modules.iter().filter(|(stage, _)| stage.text.is_some()).count() > MAX_WRITTEN_MODULES {
            self.modules.remove(self.modules.iter().position(|(stage, _)| stage.text.is_some()).unwrap_or_default());
        }
    }

    pub fn find(&self, description: &PipelineDescription) -> Option<Rc<Pipeline>> {
        self.built.iter().rfind(|pipeline| pipeline.description == *description).cloned()
    }

    pub fn insert(&mut self, pipeline: Pipeline) -> Rc<Pipeline> {
        self.find(&pipeline.description).unwrap_or_else(|| self.built.push_mut(Rc::new(pipeline)).clone())
    }

    /// What was refused must be made again for the browser to say so again.
    pub fn forget_refused(&mut self, stage: &Stage) {
        self.modules.retain(|(known, _)| !known.has_module_of(stage));
        self.forget_written_layouts();
    }

    /// One that is made again is as good as the first, since WebGPU compares layouts by their entries.
    fn forget_written_layouts(&mut self) {
        self.layouts.retain(|(layout, _)| layout.label.is_built_in());
    }

    pub fn group_layout(&mut self, device: &wgpu::Device, layout: &GroupLayout) -> wgpu::BindGroupLayout {
        cached(&mut self.layouts, layout.clone(), || {
            device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor {
                label: Some(&layout.label),
                entries: &layout.raw_entries(),
            })
        })
    }

    pub fn module(&mut self, device: &wgpu::Device, stage: &Stage) -> wgpu::ShaderModule {
        if let Some((_, module)) = self.modules.iter().find(|(known, _)| known.has_module_of(stage)) {
            return module.clone();
        }
        let source = wgpu::ShaderSource::Wgsl(stage.source().into());
        let module =
            device.create_shader_module(wgpu::ShaderModuleDescriptor { label: Some(stage.module.name), source });
        self.modules.push((stage.clone(), module.clone()));
        module
    }

    pub fn layout(&mut self, device: &wgpu::Device, label: &str, groups: &[GroupLayout]) -> wgpu::PipelineLayout {
        let groups: Vec<_> = groups.iter().map(|group| self.group_layout(device, group)).collect();
        device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
            label: Some(label),
            bind_group_layouts: &groups.iter().map(Some).collect::<Vec<_>>(),
            immediate_size: 0,
        })
    }

    /// Does not look in the cache, or add to it.
    pub fn build(&mut self, device: &wgpu::Device, description: &PipelineDescription) -> wgpu::RenderPipeline {
        let PipelineDescription { label, layout, vertex, primitive, depth_stencil, multisample, fragment } =
            description;
        let layout = layout.as_ref().map(|groups| self.layout(device, label, groups));
        let buffers = vertex.buffers.iter().map(|buffer| {
            let (array_stride, step_mode) = (buffer.array_stride, buffer.step_mode);
            Some(wgpu::VertexBufferLayout { array_stride, step_mode, attributes: &buffer.attributes })
        });
        let fragment =
            fragment.as_ref().map(|block| (block, self.module(device, &block.stage), constants(&block.stage)));

        device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: Some(label),
            layout: layout.as_ref(),
            vertex: wgpu::VertexState {
                module: &self.module(device, &vertex.stage),
                entry_point: vertex.stage.entry_point.as_deref(),
                compilation_options: options(&constants(&vertex.stage)),
                buffers: &buffers.collect::<Vec<_>>(),
            },
            primitive: *primitive,
            depth_stencil: depth_stencil.clone(),
            multisample: *multisample,
            fragment: fragment.as_ref().map(|(block, module, constants)| wgpu::FragmentState {
                module,
                entry_point: block.stage.entry_point.as_deref(),
                compilation_options: options(constants),
                targets: &block.targets,
            }),
            multiview_mask: None,
            cache: None,
        })
    }
}

pub fn constants(stage: &Stage) -> Vec<(&str, f64)> {
    stage.constants.iter().map(|(key, value)| (&**key, *value)).collect()
}

pub fn options<'a>(constants: &'a [(&'a str, f64)]) -> wgpu::PipelineCompilationOptions<'a> {
    wgpu::PipelineCompilationOptions { constants, ..Default::default() }
}

/// A cache for a handful of entries, where a list is as quick as a hash map.
pub fn cached<K: PartialEq, V: Clone>(entries: &mut Vec<(K, V)>, key: K, create: impl FnOnce() -> V) -> V {
    if let Some((_, value)) = entries.iter().find(|(known, _)| *known == key) {
        return value.clone();
    }
    let value = create();
    entries.push((key, value.clone()));
    value
}
