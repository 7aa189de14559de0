//! Runs the frame's real passes again, for one pixel. The scissor cuts away the rest of the picture.

use std::collections::HashMap;
use std::ops::Range;
use std::rc::Rc;

use super::redraw::{Outputs, Redraw};
use super::search::Span;
use super::subject::Subject;
use crate::base::settings::Settings;
use crate::base::settings::common::TIME;
use crate::gpu::draws::{BoundState, Recorder};
use crate::gpu::readback::{Pending, read_pixel_after_each};
use crate::gpu::{Frame, Gpu, GpuScene, Pass};
use crate::passes::edits::reversed;
use crate::plan::reflection::Reflection;
use crate::plan::{Context, DrawState, FramePlan, RenderPass, Size, Texture};
use crate::scene::uniforms::FrameUniforms;

/// The frame on show, and the pixel of it that is asked about.
pub struct Replayer<'a> {
    pub(super) gpu: &'a Rc<Gpu>,
    pub(super) scene: &'a Rc<GpuScene>,
    pub(super) plan: &'a FramePlan,
    pub(super) frame: Frame,
    pub(super) uniforms: FrameUniforms,
    pub(super) pixel: [u32; 2],
    /// Keeps scratch targets alive from one question to the next.
    pub(super) scratch_frames: Vec<Frame>,
    /// Every cell takes a pass of its own, which is exact and slow.
    pub(super) keeps_pixel_in_place: bool,
    pub(super) reflection: Option<&'a Reflection>,
    settings: &'a Settings,
    /// By the plan's state, the subject's place, how it is redrawn, and whether it is turned over.
    bound: HashMap<(*const DrawState, usize, Redraw, bool), Rc<BoundState>>,
}

impl<'a> Replayer<'a> {
    pub fn new(
        gpu: &'a Rc<Gpu>,
        scene: &'a Rc<GpuScene>,
        plan: &'a FramePlan,
        context: Context<'a>,
        pixel: [u32; 2],
    ) -> Self {
        let Context { settings, size, reflection, .. } = context;
        let mut frame = Frame::new(gpu, scene, plan, size);
        let output = frame.output(gpu, gpu.capabilities.canvas_format);
        frame.update(gpu, settings, &output.view);
        // Compute passes fill buffers that the draws read, so the frame runs as far as the last of them.
        if let Some(last) = frame.passes.iter().rposition(|pass| pass.dispatch.is_some()) {
            gpu.submit(|encoder| frame.encode(encoder, &frame.passes[..=last], Some(&output.view), None));
        }
        let uniforms = frame.uniforms_for(settings);
        Self {
            gpu,
            scene,
            plan,
            frame,
            uniforms,
            pixel,
            scratch_frames: Vec::new(),
            keeps_pixel_in_place: false,
            reflection,
            settings,
            bound: HashMap::new(),
        }
    }

    /// From the whole frame, as the canvas gets it.
    pub(super) fn pixel_on_show(&mut self) -> Pending<[u8; 3]> {
        let output = self.frame.output(self.gpu, self.gpu.capabilities.canvas_format);
        let pixels = read_pixel_after_each(self.gpu, &output, self.pixel, 1, |encoder, _| {
            self.frame.encode(encoder, &self.frame.passes, Some(&output.view), None);
        });
        Box::pin(async { pixels.await.map(|pixels| std::array::from_fn(|channel| pixels[0][channel])) })
    }

    /// Fills the textures that the subject reads, such as the shadow map.
    pub(super) fn draw_inputs(&mut self, subject: &Subject) {
        let output = self.frame.output(self.gpu, self.gpu.capabilities.canvas_format);
        self.write_uniforms(self.uniforms);
        self.gpu.submit(|encoder| self.encode_inputs(subject, encoder, &output.view));
    }

    /// A lesson's prepass is left out. In a reader's frame any pass may feed any other, so all run.
    fn encode_inputs(&self, subject: &Subject, encoder: &mut wgpu::CommandEncoder, output: &wgpu::TextureView) {
        let mut index = 0;
        for pass in &self.frame.passes {
            let is_render = pass.dispatch.is_none();
            if is_render && index == subject.index {
                return pass.restores.iter().for_each(|restoring| restoring.encode(encoder));
            }
            if subject.reads_other_pixels() || (is_render && !subject.chain.contains(&index)) {
                self.frame.encode(encoder, std::slice::from_ref(pass), Some(output), None);
            }
            index += usize::from(is_render);
        }
    }

    /// For each count, the pixel on show had the subject's passes drawn only that many of `primitives`.
    ///
    /// They draw no other pixel, so a later pass that mixes in its neighbours would find those as they were cleared.
    pub(super) fn pixel_after(
        &mut self,
        subject: &Subject,
        primitives: &[Span],
        counts: Range<usize>,
    ) -> Pending<Vec<[u8; 3]>> {
        let states: Vec<_> = primitives.iter().map(|span| self.bind(span, Redraw::Unchanged, subject)).collect();
        // In a reader's frame, only the pass that brings the canvas to the screen draws after the subject.
        let next = if subject.is_readers() { self.plan.passes.len() - 1 } else { subject.index + 1 };
        let redrawn = if subject.reads_other_pixels() { &[subject.index][..] } else { &subject.chain };
        let attached = subject.pass;
        let loads =
            attached.colors.iter().any(|it| it.clear.is_none()) || attached.depth.iter().any(|it| it.is_loaded());
        self.finish_each(counts.len(), next, subject.sequel, |this, encoder, output, run| {
            if subject.reads_other_pixels() && (run == 0 || loads || !subject.carriers.is_empty()) {
                this.encode_inputs(subject, encoder, output);
            }
            let drawn = primitives.iter().zip(&states).take(counts.start + run);
            let is_run = |(index, _): &(usize, &Pass)| redrawn.contains(index) || subject.carriers.contains(index);
            for (index, pass) in this.render_passes().enumerate().filter(is_run) {
                let mut pass = this.begin(pass, encoder, output);
                let mut recorder = Recorder::new(&mut pass);
                for (span, state) in drawn.clone().filter(|(span, _)| span.call.pass == index) {
                    recorder.draw(state, span.call.maps(), &span.arguments());
                }
            }
        })
    }

    /// For each of `passes`, the pixel on show if the frame were that pass and then its own from `next` on.
    pub(super) fn pixel_following(&mut self, passes: &[RenderPass], next: usize) -> Pending<Vec<[u8; 3]>> {
        let later = &self.plan.passes[next..];
        let passes: Vec<_> = passes.iter().map(|pass| self.frame.prepare(self.gpu, pass, later)).collect();
        self.finish_each(passes.len(), next, None, |this, encoder, output, run| {
            this.encode(&passes[run], encoder, output)
        })
    }

    /// In each run, `start` records the first part of the frame, and the passes from `next` on finish it.
    /// The one at `emptied` draws nothing.
    fn finish_each(
        &mut self,
        runs: usize,
        next: usize,
        emptied: Option<usize>,
        start: impl Fn(&Self, &mut wgpu::CommandEncoder, &wgpu::TextureView, usize),
    ) -> Pending<Vec<[u8; 3]>> {
        let output = self.frame.output(self.gpu, self.gpu.capabilities.canvas_format);
        self.write_uniforms(self.uniforms);
        let pixels = read_pixel_after_each(self.gpu, &output, self.pixel, runs, |encoder, run| {
            start(self, encoder, &output.view, run);
            for (index, (pass, planned)) in self.render_passes().zip(&self.plan.passes).enumerate().skip(next) {
                // A target with a size of its own has no such pixel to cut out, and nor has a smaller level.
                let is_smaller = planned.colors.iter().any(|color| matches!(color.texture, Texture::Level(_, 1..)));
                if emptied == Some(index) {
                    self.begin(pass, encoder, &output.view);
                } else if !is_smaller && planned.targets().all(|target| target.size == Size::OfOutput) {
                    self.encode(pass, encoder, &output.view);
                } else {
                    self.frame.encode(encoder, std::slice::from_ref(pass), Some(&output.view), None);
                }
            }
        });
        Box::pin(async { Ok(pixels.await?.into_iter().map(|[red, green, blue, _]| [red, green, blue]).collect()) })
    }

    /// One for each of the plan's passes.
    fn render_passes(&self) -> impl Iterator<Item = &Pass> {
        self.frame.passes.iter().filter(|pass| pass.dispatch.is_none())
    }

    fn begin<'e>(
        &self,
        pass: &Pass,
        encoder: &'e mut wgpu::CommandEncoder,
        output: &wgpu::TextureView,
    ) -> wgpu::RenderPass<'e> {
        let mut pass = pass.begin(encoder, Some(output), None);
        pass.set_scissor_rect(self.pixel[0], self.pixel[1], 1, 1);
        pass
    }

    fn encode(&self, pass: &Pass, encoder: &mut wgpu::CommandEncoder, output: &wgpu::TextureView) {
        let mut begun = self.begin(pass, encoder, output);
        for commands in &pass.commands {
            commands.encode(&mut begun, &self.scene.data);
        }
    }

    /// The figure may have drawn the scene at another time since the last submission, so that is set again too.
    pub(super) fn write_uniforms(&self, uniforms: FrameUniforms) {
        self.frame.write_uniforms(self.gpu, self.settings, &uniforms);
        self.scene.pose(self.gpu, self.settings.get(TIME));
    }

    pub(super) fn bind(&mut self, span: &Span, redraw: Redraw, subject: &Subject) -> Rc<BoundState> {
        let Self { gpu, frame, bound, reflection, .. } = self;
        let state = bound.entry((span.call.state, subject.index, redraw, span.is_turned_over())).or_insert_with(|| {
            let mut pipeline = redraw.pipeline(span.call, subject, Outputs::of(span.call, subject, *reflection));
            if span.is_turned_over() {
                pipeline.primitive.front_face = reversed(pipeline.primitive.front_face);
            }
            let mut state = frame.bind(gpu, &DrawState { pipeline, ..span.call.state.clone() }, &mut Vec::new());
            if let (Some(list), Some(lists)) = (span.call.list, &mut frame.lists) {
                lists.redirect(gpu, &mut state, list);
            }
            Rc::new(state)
        });
        state.clone()
    }
}
