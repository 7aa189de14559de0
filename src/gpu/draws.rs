//! Turns a plan's draws into commands, and counts them where they are made.

use std::ops::AddAssign;
use std::rc::Rc;

use glam::Vec3A;
use wgpu::util::RenderEncoder;

use super::memory::Buffer;
use super::pipelines::Pipeline;
use super::scene::MapGroups;
use super::{Gpu, GpuScene};
use crate::plan::pipeline::layout::{MAX_GROUPS, MAX_VERTEX_BUFFERS};
use crate::plan::{Call, DynamicState, Order, Stream};
use crate::scene::sorting::{DepthOrder, Run};
use crate::scene::{Scene, SurfaceKind};

#[derive(Clone, Copy, Default)]
pub struct Counts {
    pub draws: u32,
    pub primitives: u32,
    pub pipeline_switches: u32,
    pub bind_group_switches: u32,
}

impl AddAssign for Counts {
    fn add_assign(&mut self, other: Self) {
        self.draws += other.draws;
        self.primitives += other.primitives;
        self.pipeline_switches += other.pipeline_switches;
        self.bind_group_switches += other.bind_group_switches;
    }
}

/// A `DrawState` of the plan, as GPU objects.
pub struct BoundState {
    pub pipeline: Rc<Pipeline>,
    pub groups: Vec<BoundGroup>,
    pub buffers: Vec<wgpu::Buffer>,
    pub indices: Option<(wgpu::Buffer, wgpu::IndexFormat)>,
    pub dynamic: DynamicState,
}

impl BoundState {
    pub fn swap(&mut self, old: &wgpu::Buffer, new: &wgpu::Buffer) {
        let indices = self.indices.as_mut().map(|(buffer, _)| buffer);
        self.buffers.iter_mut().chain(indices).filter(|buffer| *buffer == old).for_each(|buffer| *buffer = new.clone());
    }
}

#[derive(Clone)]
pub enum BoundGroup {
    Fixed(wgpu::BindGroup),
    ByMaps(MapGroups),
}

pub enum Commands {
    Direct {
        state: BoundState,
        calls: Vec<Call>,
    },
    /// Recorded once and replayed, so a frame costs the same however many meshes there are.
    Bundle {
        bundle: wgpu::RenderBundle,
        counts: Counts,
    },
    /// Its order depends on the camera, so it draws from a sorted copy of the instances, and is recorded in every frame.
    Sorted {
        states: Vec<(SurfaceKind, BoundState)>,
        order: DepthOrder,
        instances: Buffer,
    },
    Listed(super::lists::ListedCommands),
    Objects(super::objects::ObjectCommands),
    Indirect {
        state: BoundState,
        arguments: wgpu::Buffer,
        calls: Vec<Call>,
    },
}

impl Commands {
    /// `states` must not be empty.
    pub fn for_scene(gpu: &Gpu, scene: &GpuScene, mut states: Vec<(SurfaceKind, BoundState)>, order: Order) -> Self {
        let runs = scene.data.runs(|batch| states.iter().any(|(surface, _)| surface.draws(batch)));
        if order == Order::Batched {
            let mut encoder = bundle_encoder(gpu, &states[0].1.pipeline);
            let counts = Recorder::new(&mut encoder).runs(&scene.data, &states, &runs);
            return Self::Bundle { bundle: encoder.finish(&Default::default()), counts };
        }
        let order = DepthOrder::new(&scene.data, &runs, order == Order::FrontToBack);
        let instances = Buffer::holding(gpu, "sorted instances", &order.instances, wgpu::BufferUsages::VERTEX);
        states.iter_mut().for_each(|(_, state)| state.swap(&scene.stream(Stream::Instances).0, &instances.0));
        Self::Sorted { states, order, instances }
    }

    pub fn update(&mut self, gpu: &Gpu, scene: &GpuScene, eye: Vec3A) {
        if let Self::Sorted { order, instances, .. } = self
            && order.sort(&scene.data, eye)
        {
            instances.write(gpu, 0, &order.instances);
        }
        if let Self::Objects(objects) = self {
            objects.update(gpu, &scene.data, eye);
        }
    }

    pub fn encode(&self, pass: &mut wgpu::RenderPass, scene: &Scene) -> Counts {
        match self {
            Self::Direct { state, calls } => {
                let mut recorder = Recorder::new(pass);
                let something = |call: &&Call| !call.elements.is_empty() && !call.instances.is_empty();
                calls.iter().filter(something).for_each(|call| recorder.draw(state, 0, call));
                recorder.counts
            }
            Self::Bundle { bundle, counts } => {
                pass.execute_bundles([bundle]);
                *counts
            }
            Self::Sorted { states, order, .. } => Recorder::new(pass).runs(scene, states, &order.runs),
            Self::Listed(listed) => listed.encode(pass, scene),
            Self::Objects(objects) => objects.encode(pass),
            Self::Indirect { state, arguments, calls } => {
                let mut recorder = Recorder::new(pass);
                recorder.bind(state, 0);
                for (call, offset) in calls.iter().zip((0..).step_by(size_of::<wgpu::util::DrawIndexedIndirectArgs>()))
                {
                    recorder.count(state, call);
                    recorder.encoder.draw_indexed_indirect(arguments, offset);
                }
                recorder.counts
            }
        }
    }

    pub fn bytes(&self) -> u64 {
        if let Self::Sorted { instances, .. } = self { instances.0.size() } else { 0 }
    }
}

/// A bundle declares the attachments that it will be replayed into, which are those of its pipelines.
pub fn bundle_encoder<'a>(gpu: &Gpu, pipeline: &Pipeline) -> wgpu::RenderBundleEncoder<'a> {
    let description = &pipeline.description;
    let targets = description.fragment.iter().flat_map(|fragment| &fragment.targets);
    gpu.device.create_render_bundle_encoder(&wgpu::RenderBundleEncoderDescriptor {
        label: Some(&description.label),
        color_formats: &targets.map(|target| Some(target.as_ref()?.format)).collect::<Vec<_>>(),
        depth_stencil: description.depth_stencil.as_ref().map(|depth| wgpu::RenderBundleDepthStencil {
            format: depth.format,
            depth_read_only: false,
            stencil_read_only: !depth.format.has_stencil_aspect(),
        }),
        sample_count: description.multisample.count,
        multiview: None,
    })
}

/// A pass or a bundle.
pub trait Encoder<'a>: RenderEncoder<'a> {
    fn set_dynamic_state(&mut self, state: DynamicState);
}

impl<'a> Encoder<'a> for wgpu::RenderPass<'a> {
    fn set_dynamic_state(&mut self, state: DynamicState) {
        if let Some(reference) = state.stencil_reference {
            self.set_stencil_reference(reference);
        }
        if let Some(color) = state.blend_constant {
            self.set_blend_constant(color);
        }
    }
}

impl<'a> Encoder<'a> for wgpu::RenderBundleEncoder<'a> {
    fn set_dynamic_state(&mut self, _: DynamicState) {
        unreachable!("a bundle cannot set these, so only direct draws have them");
    }
}

/// Skips calls that would set what is already set, which wgpu passes straight on to the browser.
pub struct Recorder<'a, E> {
    pub encoder: &'a mut E,
    pipeline: Option<&'a wgpu::RenderPipeline>,
    groups: [Option<&'a wgpu::BindGroup>; MAX_GROUPS],
    buffers: [Option<&'a wgpu::Buffer>; MAX_VERTEX_BUFFERS],
    indices: Option<&'a wgpu::Buffer>,
    dynamic: DynamicState,
    pub counts: Counts,
}

impl<'a, 'pass, E: Encoder<'pass>> Recorder<'a, E> {
    pub fn new(encoder: &'a mut E) -> Self {
        Self {
            encoder,
            pipeline: None,
            groups: [None; _],
            buffers: [None; _],
            dynamic: DynamicState::default(),
            indices: None,
            counts: Counts::default(),
        }
    }

    /// `maps` picks one of the scene's sets of maps.
    pub fn draw(&mut self, state: &'a BoundState, maps: u32, call: &Call) {
        self.bind(state, maps);
        self.count(state, call);
        let Call { elements, instances, base_vertex, .. } = call.clone();
        match state.indices {
            Some(_) => self.encoder.draw_indexed(elements, base_vertex, instances),
            None => self.encoder.draw(elements, instances),
        }
    }

    fn count(&mut self, state: &BoundState, call: &Call) {
        self.counts.draws += 1;
        for part in call.unbroken() {
            self.counts.primitives +=
                state.pipeline.description.primitives_from(part.elements.len() as u32) * call.instances.len() as u32;
        }
    }

    fn runs(mut self, scene: &Scene, states: &'a [(SurfaceKind, BoundState)], runs: &[Run]) -> Counts {
        for run in runs {
            let batch = &scene.batches[run.batch as usize];
            for (_, state) in states.iter().filter(|(surface, _)| surface.draws(batch)) {
                self.draw(state, batch.maps, &Call::new(batch.indices.clone(), run.instances.clone()));
            }
        }
        self.counts
    }

    pub fn bind(&mut self, state: &'a BoundState, maps: u32) {
        if self.pipeline.replace(&state.pipeline.raw) != Some(&state.pipeline.raw) {
            self.encoder.set_pipeline(&state.pipeline.raw);
            self.counts.pipeline_switches += 1;
        }
        if state.dynamic != self.dynamic && state.dynamic != DynamicState::default() {
            self.dynamic = state.dynamic;
            self.encoder.set_dynamic_state(state.dynamic);
        }
        for (index, group) in state.groups.iter().enumerate() {
            let group = match group {
                BoundGroup::Fixed(group) => group,
                BoundGroup::ByMaps(groups) => &groups[maps as usize],
            };
            if self.groups[index].replace(group) != Some(group) {
                self.encoder.set_bind_group(index as u32, Some(group), &[]);
                self.counts.bind_group_switches += 1;
            }
        }
        for (slot, buffer) in state.buffers.iter().enumerate() {
            if self.buffers[slot].replace(buffer) != Some(buffer) {
                self.encoder.set_vertex_buffer(slot as u32, Some(buffer.slice(..)));
            }
        }
        if let Some((buffer, format)) = &state.indices
            && self.indices.replace(buffer) != Some(buffer)
        {
            self.encoder.set_index_buffer(buffer.slice(..), *format);
        }
    }
}
