//! A plan's passes as GPU objects. Making a `Frame` creates all that they need, and drawing it creates nothing.

use std::cell::Cell;
use std::rc::Rc;

use wgpu::{BindingResource, BufferUsages, LoadOp, Operations, StoreOp};

use super::draws::{BoundGroup, BoundState, Commands, Counts};
use super::memory::{self, Buffer};
use super::pipelines::{Pipeline, cached};
use super::{Gpu, GpuScene};
use crate::pipeline::layout::GroupLayout;
use crate::plan::{Draw, DrawState, FramePlan, Group, RenderPass, Resource, Size, Target, Texture};
use crate::scene::uniforms::FrameUniforms;
use crate::settings::Settings;
use crate::settings::common::TIME;

const MAX_COLOR_ATTACHMENTS: usize = 4;

pub struct Frame {
    pub size: [u32; 2],
    pub(super) passes: Vec<Pass>,
    scene: Rc<GpuScene>,
    uniforms: Buffer,
    targets: Vec<(Target, Rc<memory::Texture>)>,
    pub(super) pipelines: Vec<Rc<Pipeline>>,
}

pub(super) struct Pass {
    pub name: &'static str,
    colors: Vec<Color>,
    depth: Option<(wgpu::TextureView, Operations<f32>)>,
    commands: Vec<Commands>,
    /// Of the last time that it was encoded.
    pub counts: Cell<Counts>,
}

struct Color {
    view: View,
    resolve: Option<View>,
    ops: Operations<wgpu::Color>,
}

/// `None` is the output, which is a new texture in every frame.
type View = Option<wgpu::TextureView>;

/// A query set, and the index of the first of two timestamps.
pub(super) type Timestamps<'a> = Option<(&'a wgpu::QuerySet, u32)>;

impl Frame {
    /// Runs the plan's setup passes too, unless the scene's textures already hold their results.
    pub fn new(gpu: &Gpu, scene: &Rc<GpuScene>, plan: &FramePlan, size: [u32; 2]) -> Self {
        if !plan.setup.is_empty() && *scene.done_setup.borrow() != plan.setup {
            let setup = Self::of_passes(gpu, scene, &plan.setup, size);
            gpu.submit(|encoder| setup.encode(encoder, &setup.passes, None, None));
            scene.done_setup.replace(plan.setup.clone());
        }
        Self::of_passes(gpu, scene, &plan.passes, size)
    }

    pub(super) fn of_passes(gpu: &Gpu, scene: &Rc<GpuScene>, passes: &[RenderPass], size: [u32; 2]) -> Self {
        let usage = BufferUsages::UNIFORM | BufferUsages::COPY_DST;
        let uniforms = Buffer::new(gpu, "frame", size_of::<FrameUniforms>(), usage);
        let mut frame =
            Self { size, passes: vec![], scene: scene.clone(), uniforms, targets: vec![], pipelines: vec![] };
        for (index, pass) in passes.iter().enumerate() {
            let pass = frame.prepare(gpu, pass, &passes[index + 1..]);
            frame.passes.push(pass);
        }
        gpu.pipelines.borrow_mut().release_idle();
        frame
    }

    /// Draws onto a canvas's texture, by way of a copy where that is not sRGB. Viewing it as sRGB would save the
    /// copy, but some of Chromium's back ends then resolve samples into it without encoding them.
    pub fn draw_onto(&mut self, gpu: &Gpu, settings: &Settings, canvas: &wgpu::Texture) {
        if canvas.format() == gpu.capabilities.canvas_format {
            return self.draw(gpu, settings, &canvas.create_view(&Default::default()));
        }
        let output = self.output(gpu, gpu.capabilities.canvas_format);
        self.update(gpu, settings);
        gpu.submit(|encoder| {
            self.encode(encoder, &self.passes, Some(&output.view), None);
            encoder.copy_texture_to_texture(output.raw.as_image_copy(), canvas.as_image_copy(), canvas.size());
        });
    }

    /// A texture to stand in for the canvas.
    pub(super) fn output(&mut self, gpu: &Gpu, format: wgpu::TextureFormat) -> Rc<memory::Texture> {
        self.target(gpu, Target { name: "output", size: Size::OfOutput, format, samples: 1 })
    }

    fn target(&mut self, gpu: &Gpu, target: Target) -> Rc<memory::Texture> {
        cached(&mut self.targets, target, || gpu.target(target, self.size))
    }

    pub(super) fn draw(&mut self, gpu: &Gpu, settings: &Settings, output: &wgpu::TextureView) {
        self.update(gpu, settings);
        gpu.submit(|encoder| self.encode(encoder, &self.passes, Some(output), None));
    }

    pub(super) fn update(&mut self, gpu: &Gpu, settings: &Settings) {
        let uniforms = FrameUniforms::new(settings, &self.scene.data.fit, self.size);
        self.uniforms.write(gpu, 0, &[uniforms]);
        self.scene.pose(gpu, settings.number(&TIME));
        for commands in self.passes.iter_mut().flat_map(|pass| &mut pass.commands) {
            commands.follow(gpu, &self.scene, uniforms.eye.into());
        }
    }

    /// The timestamps mark the start of the first pass and the end of the last.
    pub(super) fn encode(
        &self,
        encoder: &mut wgpu::CommandEncoder,
        passes: &[Pass],
        output: Option<&wgpu::TextureView>,
        timestamps: Timestamps,
    ) {
        for (index, pass) in passes.iter().enumerate() {
            let mut colors: [_; MAX_COLOR_ATTACHMENTS] = Default::default();
            for (slot, color) in colors.iter_mut().zip(&pass.colors) {
                *slot = color.view.as_ref().or(output).map(|view| wgpu::RenderPassColorAttachment {
                    view,
                    depth_slice: None,
                    resolve_target: color.resolve.as_ref().and_then(|view| view.as_ref().or(output)),
                    ops: color.ops,
                });
            }
            let (first, last) = (index == 0, index + 1 == passes.len());
            let mut render_pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
                label: Some(pass.name),
                color_attachments: &colors[..pass.colors.len()],
                depth_stencil_attachment: pass.depth.as_ref().map(|(view, ops)| {
                    wgpu::RenderPassDepthStencilAttachment { view, depth_ops: Some(*ops), stencil_ops: None }
                }),
                timestamp_writes: timestamps.filter(|_| first || last).map(|(query_set, start)| {
                    wgpu::RenderPassTimestampWrites {
                        query_set,
                        beginning_of_pass_write_index: first.then_some(start),
                        end_of_pass_write_index: last.then_some(start + 1),
                    }
                }),
                ..Default::default()
            });
            let mut counts = Counts::default();
            for commands in &pass.commands {
                counts += commands.encode(&mut render_pass, &self.scene);
            }
            pass.counts.set(counts);
        }
    }

    /// Neighbouring passes with one name.
    pub(super) fn named_passes(&self) -> impl Iterator<Item = &[Pass]> {
        self.passes.chunk_by(|a, b| a.name == b.name)
    }

    pub(super) fn bytes(&self) -> u64 {
        let targets = self.targets.iter().map(|(_, texture)| texture.bytes());
        let commands = self.passes.iter().flat_map(|pass| &pass.commands).map(Commands::bytes);
        self.uniforms.0.size() + self.scene.bytes() + targets.chain(commands).sum::<u64>()
    }

    fn prepare(&mut self, gpu: &Gpu, pass: &RenderPass, later: &[RenderPass]) -> Pass {
        // A target that no later pass reads need never leave a tile-based GPU's fast memory.
        let store = |texture| match texture {
            Texture::Target(_) if !later.iter().any(|pass| pass.reads(texture)) => StoreOp::Discard,
            _ => StoreOp::Store,
        };
        let colors = pass.colors.iter().map(|color| Color {
            view: self.view(gpu, color.texture),
            resolve: color.resolve.map(|texture| self.view(gpu, texture)),
            ops: Operations { load: color.clear.map_or(LoadOp::Load, LoadOp::Clear), store: store(color.texture) },
        });
        let colors = colors.collect();
        let depth = pass.depth.and_then(|depth| {
            let texture = Texture::Target(depth.target);
            let ops = Operations { load: depth.clear.map_or(LoadOp::Load, LoadOp::Clear), store: store(texture) };
            Some((self.view(gpu, texture)?, ops))
        });

        let mut groups = Vec::new();
        let mut commands = Vec::new();
        for draw in &pass.draws {
            match *draw {
                Draw::Direct { ref state, vertices, instances } => {
                    commands.push(Commands::Direct { state: self.bind(gpu, state, &mut groups), vertices, instances });
                }
                Draw::Scene { ref states, order } if !states.is_empty() => {
                    let states =
                        states.iter().map(|(surface, state)| (*surface, self.bind(gpu, state, &mut groups))).collect();
                    commands.push(Commands::for_query(gpu, &self.scene, states, order));
                }
                Draw::Scene { .. } => {}
            }
        }
        Pass { name: pass.name, colors, depth, commands, counts: Cell::default() }
    }

    fn bind<'a>(&mut self, gpu: &Gpu, state: &'a DrawState, known: &mut Vec<(&'a Group, BoundGroup)>) -> BoundState {
        let pipeline = gpu.pipelines.borrow_mut().get(&gpu.device, &state.pipeline);
        if !self.pipelines.iter().any(|used| Rc::ptr_eq(used, &pipeline)) {
            self.pipelines.push(pipeline.clone());
        }
        let groups = state.groups.iter().zip(&state.pipeline.layout).map(|(group, layout)| {
            cached(known, group, || match group {
                Group::Of(resources) => BoundGroup::Fixed(self.bind_group(gpu, layout, resources)),
                Group::MaterialMaps { mipmaps } => BoundGroup::ByMaps(self.scene.map_groups(gpu, layout, *mipmaps)),
            })
        });
        BoundState { pipeline, groups: groups.collect(), streams: state.streams.clone() }
    }

    fn bind_group(&mut self, gpu: &Gpu, layout: &'static GroupLayout, resources: &[Resource]) -> wgpu::BindGroup {
        enum Owned {
            Uniforms,
            View(wgpu::TextureView),
            Sampler(wgpu::Sampler),
        }
        let owned = resources.iter().map(|resource| match *resource {
            Resource::FrameUniforms => Owned::Uniforms,
            Resource::MaterialTable => Owned::View(self.scene.material_table.view.clone()),
            Resource::Texture(texture) => Owned::View(self.view(gpu, texture).expect("a pass cannot read the output")),
            Resource::NearestSampler => Owned::Sampler(gpu.device.create_sampler(&Default::default())),
            Resource::ShadowSampler => Owned::Sampler(gpu.device.create_sampler(&wgpu::SamplerDescriptor {
                label: Some("shadow"),
                mag_filter: wgpu::FilterMode::Linear,
                min_filter: wgpu::FilterMode::Linear,
                compare: Some(wgpu::CompareFunction::LessEqual),
                ..Default::default()
            })),
        });
        let owned: Vec<_> = owned.collect();
        let borrowed = owned.iter().map(|resource| match resource {
            Owned::Uniforms => self.uniforms.0.as_entire_binding(),
            Owned::View(view) => BindingResource::TextureView(view),
            Owned::Sampler(sampler) => BindingResource::Sampler(sampler),
        });
        gpu.bind_group(layout, borrowed.collect())
    }

    fn view(&mut self, gpu: &Gpu, texture: Texture) -> View {
        match texture {
            Texture::Output => None,
            Texture::Target(target) => Some(self.target(gpu, target).view.clone()),
            Texture::Scene { index, level } => {
                let texture = &self.scene.textures[index as usize];
                Some(level.map_or_else(|| texture.view.clone(), |level| texture.level(level)))
            }
        }
    }
}
