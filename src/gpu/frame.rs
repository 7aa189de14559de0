//! A plan's passes as GPU objects. Making a `Frame` creates all that they need, and drawing it creates nothing.

use std::cell::Cell;
use std::rc::Rc;

use wgpu::{BufferUsages, Operations};

use super::draws::{Commands, Counts};
use super::memory::{self, Buffer};
use super::pipelines::{Pipeline, cached};
use super::restore::Restoring;
use super::{Gpu, GpuScene, Inset};
use crate::base::settings::Settings;
use crate::base::settings::common::TIME;
use crate::base::text::Text;
use crate::plan::pipeline::layout::MAX_COLOR_TARGETS;
use crate::plan::uniforms::Uniforms;
use crate::plan::{FramePlan, RenderPass, Size, Target, Viewing};
use crate::scene::uniforms::FrameUniforms;

pub struct Frame {
    pub size: [u32; 2],
    viewing: Viewing,
    /// The model's rectangle, which is drawn first. A frame that has one draws only the backdrop around it.
    pub inset: Option<Box<Inset>>,
    pub(crate) passes: Vec<Pass>,
    pub(crate) scene: Rc<GpuScene>,
    pub(crate) uniforms: Buffer,
    targets: Vec<(Target, Rc<memory::Texture>)>,
    pub(crate) pipelines: Vec<Rc<Pipeline>>,
    pub(crate) lists: Option<super::lists::Lists>,
    pub(crate) own_uniforms: Vec<(Uniforms, Buffer)>,
    /// Keeps a lesson's own buffers in the scene's cache.
    pub(crate) own_buffers: Vec<Rc<Buffer>>,
}

#[derive(Default)]
pub(crate) struct Pass {
    pub name: Text,
    pub colors: Vec<Color>,
    pub depth: Option<Depth>,
    pub commands: Vec<Commands>,
    pub is_unlisted: bool,
    /// They come before it.
    pub restores: Vec<Restoring>,
    /// With it, this is a compute pass, and has no attachments or commands.
    pub dispatch: Option<super::compute::Dispatch>,
    /// Of the last time that it was encoded.
    pub counts: Cell<Counts>,
}

pub(crate) struct Color {
    pub view: AttachmentView,
    pub resolve: Option<AttachmentView>,
    pub ops: Operations<wgpu::Color>,
}

pub(crate) struct Depth {
    pub view: wgpu::TextureView,
    pub depth_ops: Option<Operations<f32>>,
    pub stencil_ops: Option<Operations<u32>>,
}

impl Pass {
    pub fn begin<'a>(
        &self,
        encoder: &'a mut wgpu::CommandEncoder,
        output: Option<&wgpu::TextureView>,
        timestamp_writes: Option<wgpu::RenderPassTimestampWrites>,
    ) -> wgpu::RenderPass<'a> {
        let mut colors: [_; MAX_COLOR_TARGETS] = Default::default();
        for (slot, color) in colors.iter_mut().zip(&self.colors) {
            *slot = color.view.as_ref().or(output).map(|view| wgpu::RenderPassColorAttachment {
                view,
                depth_slice: None,
                resolve_target: color.resolve.as_ref().and_then(|view| view.as_ref().or(output)),
                ops: color.ops,
            });
        }
        encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            label: Some(&self.name),
            color_attachments: &colors[..self.colors.len()],
            depth_stencil_attachment: self.depth.as_ref().map(|&Depth { ref view, depth_ops, stencil_ops }| {
                wgpu::RenderPassDepthStencilAttachment { view, depth_ops, stencil_ops }
            }),
            timestamp_writes,
            ..Default::default()
        })
    }
}

/// `None` is the output, which is a new texture in every frame.
pub(crate) type AttachmentView = Option<wgpu::TextureView>;

/// A query set, and the index of the first of two timestamps.
pub(crate) type Timestamps<'a> = Option<(&'a wgpu::QuerySet, u32)>;

impl Frame {
    /// Runs the plan's setup passes too, unless the scene's textures already hold their results.
    pub fn new(gpu: &Gpu, scene: &Rc<GpuScene>, plan: &FramePlan, size: [u32; 2]) -> Self {
        if !plan.setup.is_empty() && *scene.done_setup.borrow() != plan.setup {
            Self::run_setup(gpu, scene, &plan.setup);
            scene.done_setup.replace(plan.setup.clone());
        }
        let mut frame = Self { viewing: plan.viewing, ..Self::empty(gpu, scene, size) };
        frame.lists = plan.visibility.as_ref().map(|visibility| super::lists::Lists::new(visibility, scene, size));
        frame.add(gpu, &plan.passes);

        frame
    }

    /// They draw into the scene's textures alone.
    pub fn run_setup(gpu: &Gpu, scene: &Rc<GpuScene>, passes: &[RenderPass]) {
        let setup = Self::of_passes(gpu, scene, passes, [1, 1]);
        gpu.submit(|encoder| setup.encode(encoder, &setup.passes, None, None));
    }

    pub(crate) fn of_passes(gpu: &Gpu, scene: &Rc<GpuScene>, passes: &[RenderPass], size: [u32; 2]) -> Self {
        let mut frame = Self::empty(gpu, scene, size);
        frame.add(gpu, passes);
        frame
    }

    fn empty(gpu: &Gpu, scene: &Rc<GpuScene>, size: [u32; 2]) -> Self {
        let usage = BufferUsages::UNIFORM | BufferUsages::COPY_DST;
        let uniforms = Buffer::new(gpu, "frame", size_of::<FrameUniforms>(), usage);
        Self {
            size,
            viewing: Viewing::default(),
            inset: None,
            passes: vec![],
            scene: scene.clone(),
            uniforms,
            targets: vec![],
            pipelines: vec![],
            lists: None,
            own_uniforms: vec![],
            own_buffers: vec![],
        }
    }

    fn add(&mut self, gpu: &Gpu, passes: &[RenderPass]) {
        for (index, pass) in passes.iter().enumerate() {
            let first = self.passes.len();
            for compute in &pass.compute {
                let prepared = self.prepare_compute(gpu, compute);
                self.passes.push(prepared);
            }
            let prepared = self.prepare(gpu, pass, &passes[index + 1..]);
            self.passes.push(prepared);
            self.passes[first].restores = pass.restores.iter().map(|it| self.prepare_restore(gpu, it)).collect();
        }
        gpu.pipelines.borrow_mut().release_idle();
    }

    /// Draws onto a canvas's texture. One that is not sRGB can be viewed as if it were, but some of Chromium's back ends
    /// resolve samples into such a view without encoding them. So only a backdrop uses one, and a whole frame is copied.
    pub fn draw_onto(&mut self, gpu: &Gpu, settings: &Settings, canvas: &wgpu::Texture) {
        let format = gpu.capabilities.canvas_format;
        let copied = (canvas.format() != format && self.inset.is_none()).then(|| self.output(gpu, format));
        let as_srgb = wgpu::TextureViewDescriptor { format: Some(format), ..Default::default() };
        let view = copied.as_ref().map_or_else(|| canvas.create_view(&as_srgb), |it| it.view.clone());
        self.update(gpu, settings, &view);
        let of_inset = self.inset.as_mut().map(|inset| &mut inset.frame);
        let kept_of_inset = usize::from(of_inset.is_some_and(|frame| frame.keeps_shadow_map(gpu)));
        let kept = usize::from(self.keeps_shadow_map(gpu));
        gpu.submit(|encoder| {
            if let Some(Inset { frame, texture, .. }) = self.inset.as_deref() {
                frame.encode(encoder, &frame.passes[kept_of_inset..], Some(&texture.view), None);
            }
            self.encode(encoder, &self.passes[kept..], Some(&view), None);
            if let Some(output) = &copied {
                encoder.copy_texture_to_texture(output.raw.as_image_copy(), canvas.as_image_copy(), canvas.size());
            }
        });
    }

    /// A texture to stand in for the canvas.
    pub(crate) fn output(&mut self, gpu: &Gpu, format: wgpu::TextureFormat) -> Rc<memory::Texture> {
        self.target(gpu, Target::new("output".into(), Size::OfOutput, format, 1))
    }

    pub(crate) fn target(&mut self, gpu: &Gpu, target: Target) -> Rc<memory::Texture> {
        cached(&mut self.targets, target.clone(), || gpu.target(&target, self.size))
    }

    pub(crate) fn draw(&mut self, gpu: &Gpu, settings: &Settings, output: &wgpu::TextureView) {
        self.update(gpu, settings, output);
        gpu.submit(|encoder| self.encode(encoder, &self.passes, Some(output), None));
    }

    pub fn uniforms_for(&self, settings: &Settings) -> FrameUniforms {
        self.viewing.uniforms(settings, &self.scene.data.fit, self.size)
    }

    pub(crate) fn update(&mut self, gpu: &Gpu, settings: &Settings, output: &wgpu::TextureView) {
        let mut uniforms = self.uniforms_for(settings);
        if let Some(inset) = &mut self.inset {
            uniforms = inset.crop.applied_to(uniforms);
            inset.update(gpu, settings, &uniforms);
        }
        self.update_lists(gpu, settings, &uniforms, output);
        self.update_draws(gpu, settings, &uniforms);
    }

    pub(super) fn update_draws(&mut self, gpu: &Gpu, settings: &Settings, uniforms: &FrameUniforms) {
        self.write_uniforms(gpu, settings, uniforms);
        self.scene.pose(gpu, settings.get(TIME));
        for commands in self.passes.iter_mut().flat_map(|pass| &mut pass.commands) {
            commands.update(gpu, &self.scene, uniforms.eye.into());
        }
    }

    pub(crate) fn write_uniforms(&self, gpu: &Gpu, settings: &Settings, uniforms: &FrameUniforms) {
        self.uniforms.write(gpu, 0, &[*uniforms]);
        for (own, buffer) in &self.own_uniforms {
            own.for_each_feed(settings, uniforms, |offset, bytes| buffer.write(gpu, offset, bytes));
        }
    }

    /// The timestamps mark the start of the first pass and the end of the last.
    pub(crate) fn encode(
        &self,
        encoder: &mut wgpu::CommandEncoder,
        passes: &[Pass],
        output: Option<&wgpu::TextureView>,
        timestamps: Timestamps,
    ) {
        for (index, pass) in passes.iter().enumerate() {
            let (first, last) = (index == 0, index + 1 == passes.len());
            let writes =
                timestamps.filter(|_| first || last).map(|(query_set, start)| wgpu::RenderPassTimestampWrites {
                    query_set,
                    beginning_of_pass_write_index: first.then_some(start),
                    end_of_pass_write_index: last.then_some(start + 1),
                });
            pass.restores.iter().for_each(|restoring| restoring.encode(encoder));
            if let Some(dispatch) = pass.dispatch.as_ref() {
                pass.counts.set(dispatch.encode(encoder, &pass.name, writes, self.keeps_its_result(&pass.name)));
                continue;
            }
            let mut render_pass = pass.begin(encoder, output, writes);
            let mut counts = Counts::default();
            for commands in &pass.commands {
                counts += commands.encode(&mut render_pass, &self.scene.data);
            }
            pass.counts.set(counts);
        }
    }

    /// Neighbouring passes with one name.
    pub(crate) fn named_passes(&self) -> impl Iterator<Item = &[Pass]> {
        self.passes.chunk_by(|a, b| a.name == b.name && a.is_unlisted == b.is_unlisted)
    }

    pub(crate) fn bytes(&self) -> u64 {
        let targets = self.targets.iter().map(|(_, texture)| texture.bytes());
        let commands = self.passes.iter().flat_map(|pass| &pass.commands).map(Commands::bytes);
        let commands = commands.chain(self.own_uniforms.iter().map(|(_, buffer)| buffer.0.size()));
        let commands = commands.chain(self.lists.iter().map(|lists| lists.bytes()));
        self.uniforms.0.size() + self.scene.bytes() + targets.chain(commands).sum::<u64>()
    }
}
