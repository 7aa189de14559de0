//! The pipelines that a diagnosis draws with: the draw's own, each changed so that it answers one question.

use std::rc::Rc;

use wgpu::{
    BlendComponent, BlendFactor, BlendOperation, BlendState, ColorTargetState, ColorWrites, PrimitiveState,
    PrimitiveTopology, TextureFormat,
};

use super::replay::Replayer;
use crate::gpu::compile;
use crate::gpu::draws::{BoundState, Recorder};
use crate::inspector::history::redraw::{Checkpoint, switch_off_depth};
use crate::inspector::history::search::DrawCall;
use crate::plan::pipeline::shaders::{FULLSCREEN, Shader, wgsl};
use crate::plan::pipeline::{FragmentBlock, PipelineDescription, Stage};
use crate::plan::{Call, Draw, DrawState, FramePlan, RenderPass};
use crate::wgsl::instrument::{Instrument, Request};

pub static SHADER: Shader = Shader::new("diagnosis", &[FULLSCREEN, wgsl!("diagnosis/measure")]);

/// For results, which are integers or the bits of floats.
pub const WORDS_FORMAT: TextureFormat = TextureFormat::Rgba32Uint;

#[derive(Clone, Copy, PartialEq)]
pub enum Redraw {
    /// Points that carry the clip positions.
    Positions {
        stride: u32,
    },
    /// Counts the samples that get past this checkpoint. Later ones are switched off.
    CountPast(Checkpoint),
    /// Writes the fragment's depth, untested, and counts nothing.
    OwnDepth,
    /// The rest draw into the frame's own targets. This one puts a plain colour there, unblended.
    Paint {
        is_bright: bool,
    },
    Unblended,
    /// Unblended too.
    AllChannels,
}

/// Some calls, ready to be drawn.
pub struct Redrawn(pub Vec<(Rc<BoundState>, u32, Call)>);

impl Redrawn {
    pub fn record(&self, pass: &mut wgpu::RenderPass) {
        let mut recorder = Recorder::new(pass);
        let calls = self.0.iter().filter(|(.., call)| !call.elements.is_empty() && !call.instances.is_empty());
        calls.for_each(|(state, maps, call)| recorder.draw(state, *maps, call));
    }
}

/// Alpha to coverage needs a target that has alpha, and several samples.
pub fn count_format(sample_count: u32) -> TextureFormat {
    if sample_count > 1 { TextureFormat::Rgba16Float } else { TextureFormat::R16Float }
}

/// A fragment block that adds up what `stage` returns. With none, each sample counts.
pub fn counter(stage: Option<Stage>, sample_count: u32) -> FragmentBlock {
    const ADD: BlendComponent =
        BlendComponent { src_factor: BlendFactor::One, dst_factor: BlendFactor::One, operation: BlendOperation::Add };
    FragmentBlock {
        stage: stage.unwrap_or_else(|| Stage::new(&SHADER, "count_sample").with("sample_count", sample_count)),
        targets: vec![Some(ColorTargetState {
            blend: Some(BlendState { color: ADD, alpha: ADD }),
            ..count_format(sample_count).into()
        })],
    }
}

impl Replayer<'_> {
    /// `None` if naga could not rewrite a stage, or the device refused a pipeline.
    pub(super) async fn redraw(&self, calls: &[DrawCall<'_>], redraw: Redraw) -> Option<Redrawn> {
        let mut bound: Vec<(&DrawState, Rc<BoundState>)> = Vec::new();
        let mut redrawn = Vec::new();
        for call in calls {
            let state = match bound.iter().rfind(|(known, _)| std::ptr::eq(*known, call.state)) {
                Some((_, state)) => state.clone(),
                None => bound.push_mut((call.state, Rc::new(self.bind(call, redraw).await?))).1.clone(),
            };
            redrawn.push((state, call.maps(), call.arguments.clone()));
        }
        Some(Redrawn(redrawn))
    }

    pub(super) async fn bind(&self, call: &DrawCall<'_>, redraw: Redraw) -> Option<BoundState> {
        let state = DrawState { pipeline: self.pipeline(call, redraw).await?, ..call.state.clone() };
        // Compiled this way, it holds up no frame, and a refusal is not taken for a fault of the figure's.
        let pass = RenderPass { draws: vec![Draw::direct(state.clone(), Vec::new())], ..Default::default() };
        let _pinned = compile::ahead(self.gpu, &FramePlan { passes: vec![pass], ..Default::default() }).await.ok()?;

        let mut frame = self.frame.borrow_mut();
        let mut bound = frame.bind(self.gpu, &state, &mut Vec::new());
        if let (Some(list), Some(lists)) = (call.list, &mut frame.lists) {
            lists.redirect(self.gpu, &mut bound, list);
        }
        Some(bound)
    }

    async fn pipeline(&self, call: &DrawCall<'_>, redraw: Redraw) -> Option<PipelineDescription> {
        let mut pipeline = PipelineDescription { label: SHADER.name.into(), ..call.state.pipeline.clone() };
        match redraw {
            Redraw::Positions { stride } => {
                pipeline.vertex.stage =
                    self.instrument(&pipeline.vertex.stage, Instrument::Positions { stride }).await?;
                pipeline.primitive = PrimitiveState { topology: PrimitiveTopology::PointList, ..Default::default() };
                (pipeline.depth_stencil, pipeline.multisample) = Default::default();
                let stage = Stage::new(&SHADER, "store_position");
                pipeline.fragment = Some(FragmentBlock { stage, targets: vec![Some(WORDS_FORMAT.into())] });
            }
            Redraw::CountPast(last) => self.count_past(call, last, &mut pipeline).await?,
            Redraw::OwnDepth => {
                self.count_past(call, Checkpoint::FragmentStage, &mut pipeline).await?;
                switch_off_depth(pipeline.depth_stencil.as_mut()?, true);
                pipeline.fragment.as_mut()?.targets[0].as_mut()?.write_mask = ColorWrites::empty();
            }
            Redraw::Paint { .. } | Redraw::Unblended | Redraw::AllChannels => {
                let FragmentBlock { stage, targets } = pipeline.fragment.as_mut()?;
                if let Redraw::Paint { is_bright } = redraw {
                    *stage = self.instrument(stage, Instrument::Paint { is_bright }).await?;
                }
                for target in targets.iter_mut().flatten() {
                    target.blend = None;
                    if redraw == Redraw::AllChannels && !target.write_mask.is_empty() {
                        target.write_mask = ColorWrites::ALL;
                    }
                }
            }
        }
        Some(pipeline)
    }

    async fn count_past(
        &self,
        call: &DrawCall<'_>,
        last: Checkpoint,
        pipeline: &mut PipelineDescription,
    ) -> Option<()> {
        last.switch_off_later(pipeline);
        let weight = pipeline.multisample.count;
        let own = pipeline.fragment.take().filter(|_| last >= Checkpoint::FragmentStage && call.stage_affects_tests());
        let stage = match own {
            Some(own) => Some(self.instrument(&own.stage, Instrument::Count { weight }).await?),
            None => None,
        };
        pipeline.fragment = Some(counter(stage, weight));
        Some(())
    }

    async fn instrument(&self, stage: &Stage, instrument: Instrument) -> Option<Stage> {
        let request = Request {
            source: stage.source(),
            entry_point: stage.entry_point.as_deref().map(String::from),
            constants: stage.constants.iter().map(|(key, value)| (key.to_string(), *value)).collect(),
            instrument,
        };
        if let Some((_, known)) = self.instrumented.borrow().iter().find(|(known, _)| *known == request) {
            return known.clone();
        }
        let rewritten = self.host.instrument(&request).await.map(Stage::of_text);
        self.instrumented.borrow_mut().push_mut((request, rewritten)).1.clone()
    }
}
