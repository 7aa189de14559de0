//! Turns a plan's draws into commands, and counts them where they are made.

use std::ops::{AddAssign, Range};
use std::rc::Rc;

use glam::Vec3A;
use wgpu::util::RenderEncoder;

use super::memory::Buffer;
use super::pipelines::Pipeline;
use super::{Gpu, GpuScene};
use crate::plan::{Order, Stream};
use crate::scene::Surface;
use crate::scene::sorting::{BackToFront, Run};

#[derive(Clone, Copy, Default)]
pub struct Counts {
    pub draws: u32,
    pub primitives: u32,
    pub pipeline_switches: u32,
}

impl AddAssign for Counts {
    fn add_assign(&mut self, other: Self) {
        self.draws += other.draws;
        self.primitives += other.primitives;
        self.pipeline_switches += other.pipeline_switches;
    }
}

/// A `DrawState` of the plan, as GPU objects.
pub struct BoundState {
    pub pipeline: Rc<Pipeline>,
    pub groups: Vec<BoundGroup>,
    pub streams: Vec<Stream>,
}

#[derive(Clone)]
pub enum BoundGroup {
    Fixed(wgpu::BindGroup),
    /// One for each of the scene's sets of maps.
    ByMaps(Rc<[wgpu::BindGroup]>),
}

pub enum Commands {
    Direct {
        state: BoundState,
        vertices: u32,
        instances: u32,
    },
    /// Recorded once and replayed, so a frame costs the same however many meshes there are.
    Bundle {
        bundle: wgpu::RenderBundle,
        counts: Counts,
    },
    /// Its order depends on the camera, so it is recorded in every frame.
    Sorted {
        states: Vec<(Surface, BoundState)>,
        order: BackToFront,
        instances: Buffer,
    },
}

impl Commands {
    /// `states` must not be empty.
    pub fn for_query(gpu: &Gpu, scene: &GpuScene, states: Vec<(Surface, BoundState)>, order: Order) -> Self {
        let batches = scene.data.batches.iter().zip(0..);
        let listed = batches.filter(|(batch, _)| states.iter().any(|(surface, _)| *surface == batch.surface));
        let runs: Vec<_> =
            listed.map(|(batch, index)| Run { batch: index, instances: batch.instances.clone() }).collect();
        match order {
            Order::Batched => {
                let mut encoder = bundle_encoder(gpu, &states[0].1.pipeline);
                let counts = Recorder::new(&mut encoder, scene, None).runs(&states, &runs);
                Self::Bundle { bundle: encoder.finish(&Default::default()), counts }
            }
            Order::BackToFront => {
                let order = BackToFront::new(&scene.data, &runs);
                let instances = Buffer::holding(gpu, "sorted instances", &order.instances, wgpu::BufferUsages::VERTEX);
                Self::Sorted { states, order, instances }
            }
        }
    }

    pub fn follow(&mut self, gpu: &Gpu, scene: &GpuScene, eye: Vec3A) {
        if let Self::Sorted { order, instances, .. } = self
            && order.sort(&scene.data, eye)
        {
            instances.write(gpu, 0, &order.instances);
        }
    }

    pub fn encode(&self, pass: &mut wgpu::RenderPass, scene: &GpuScene) -> Counts {
        match self {
            Self::Direct { state, vertices, instances } => {
                Recorder::new(pass, scene, None).direct(state, *vertices, *instances)
            }
            Self::Bundle { bundle, counts } => {
                pass.execute_bundles([bundle]);
                *counts
            }
            Self::Sorted { states, order, instances } => {
                Recorder::new(pass, scene, Some(instances)).runs(states, &order.runs)
            }
        }
    }

    pub fn bytes(&self) -> u64 {
        if let Self::Sorted { instances, .. } = self { instances.0.size() } else { 0 }
    }
}

/// A bundle declares the attachments that it will be replayed into, which are those of its pipelines.
fn bundle_encoder<'a>(gpu: &Gpu, pipeline: &Pipeline) -> wgpu::RenderBundleEncoder<'a> {
    let description = &pipeline.description;
    let targets = description.fragment.iter().flat_map(|fragment| &fragment.targets);
    gpu.device.create_render_bundle_encoder(&wgpu::RenderBundleEncoderDescriptor {
        label: Some(description.label),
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

/// Skips calls that would set what is already set, which wgpu passes straight on to the browser.
struct Recorder<'a, E> {
    encoder: &'a mut E,
    scene: &'a GpuScene,
    /// Stands in for the scene's list of instances.
    sorted: Option<&'a Buffer>,
    pipeline: Option<&'a wgpu::RenderPipeline>,
    groups: [Option<&'a wgpu::BindGroup>; 4],
    streams: [Option<Stream>; 4],
    counts: Counts,
}

impl<'a, 'pass, E: RenderEncoder<'pass>> Recorder<'a, E> {
    fn new(encoder: &'a mut E, scene: &'a GpuScene, sorted: Option<&'a Buffer>) -> Self {
        Self {
            encoder,
            scene,
            sorted,
            pipeline: None,
            groups: [None; 4],
            streams: [None; 4],
            counts: Counts::default(),
        }
    }

    fn direct(mut self, state: &'a BoundState, vertices: u32, instances: u32) -> Counts {
        self.bind(state, 0);
        self.encoder.draw(0..vertices, 0..instances);
        self.count(&(0..vertices), &(0..instances));
        self.counts
    }

    fn runs(mut self, states: &'a [(Surface, BoundState)], runs: &[Run]) -> Counts {
        self.encoder.set_index_buffer(self.scene.indices.0.slice(..), wgpu::IndexFormat::Uint32);
        for run in runs {
            let batch = &self.scene.data.batches[run.batch as usize];
            for (_, state) in states.iter().filter(|(surface, _)| *surface == batch.surface) {
                self.bind(state, batch.maps);
                self.encoder.draw_indexed(batch.indices.clone(), 0, run.instances.clone());
                self.count(&batch.indices, &run.instances);
            }
        }
        self.counts
    }

    fn bind(&mut self, state: &'a BoundState, maps: u32) {
        if self.pipeline.replace(&state.pipeline.raw) != Some(&state.pipeline.raw) {
            self.encoder.set_pipeline(&state.pipeline.raw);
            self.counts.pipeline_switches += 1;
        }
        for (index, group) in state.groups.iter().enumerate() {
            let group = match group {
                BoundGroup::Fixed(group) => group,
                BoundGroup::ByMaps(groups) => &groups[maps as usize],
            };
            if self.groups[index].replace(group) != Some(group) {
                self.encoder.set_bind_group(index as u32, Some(group), &[]);
            }
        }
        for (slot, &stream) in state.streams.iter().enumerate() {
            if self.streams[slot].replace(stream) != Some(stream) {
                let buffer = self.sorted.filter(|_| stream == Stream::Instances).unwrap_or(self.scene.stream(stream));
                self.encoder.set_vertex_buffer(slot as u32, Some(buffer.0.slice(..)));
            }
        }
    }

    fn count(&mut self, vertices: &Range<u32>, instances: &Range<u32>) {
        self.counts.draws += 1;
        self.counts.primitives += (vertices.len() / 3 * instances.len()) as u32;
    }
}
