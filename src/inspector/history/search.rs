//! Finds the primitives that cover a pixel. Every draw call is cut into spans, each span is drawn alone with nothing
//! culled or tested, and those that reach the pixel are cut again, until each is one primitive.

use std::ops::Range;

use glam::Vec3A;

use super::redraw::{Checkpoint, Redraw};
use super::replay::Replayer;
use super::scratch::{Camera, Step};
use super::subject::Subject;
use crate::base::message::{Message, Result};
use crate::gpu::{Frame, Gpu};
use crate::passes::glass;
use crate::plan::objects::ObjectOrder;
use crate::plan::visibility::List;
use crate::plan::{Call, Draw, DrawKind, DrawState, Order};
use crate::scene::sorting::DepthOrder;
use crate::scene::{AlphaMode, Batch, Scene, SurfaceKind};

/// The work that follows grows with the square of this.
const MAX_PRIMITIVES: usize = 200;
/// About how many spans one round of the search tries.
const SPANS_PER_ROUND: usize = 512;

/// One draw call of the frame.
pub struct DrawCall<'a> {
    /// The place of its pass in the plan.
    pub pass: usize,
    pub is_prepass: bool,
    pub state: &'a DrawState,
    /// The part of the scene that it draws, where the plan says so.
    pub batch: Option<&'a Batch>,
    /// The list of visible instances that it draws from.
    pub list: Option<List>,
    pub arguments: Call,
}

impl DrawCall<'_> {
    /// Which of the scene's sets of maps it binds.
    pub fn maps(&self) -> u32 {
        self.batch.map_or(0, |batch| batch.maps)
    }

    /// Whether its fragment stage may have a say in which samples pass.
    pub fn stage_affects_tests(&self) -> bool {
        let pipeline = &self.state.pipeline;
        let Some(fragment) = &pipeline.fragment else { return false };
        pipeline.multisample.alpha_to_coverage_enabled
            || match self.batch {
                Some(batch) => {
                    batch.surface.alpha == AlphaMode::CutOut
                        || batch.surface.partly_solid
                        || fragment.stage.module.writes_depth
                        || glass::may_discard(&fragment.stage)
                }
                None => {
                    let source = fragment.stage.source();
                    ["discard", "frag_depth", "sample_mask"].iter().any(|word| source.contains(word))
                }
            }
    }
}

/// Some neighbouring primitives of one call.
#[derive(Clone)]
pub struct Span<'a> {
    pub call: &'a DrawCall<'a>,
    pub instances: Range<u32>,
    pub primitives: Range<u32>,
}

/// Those of the subject's passes, in draw order.
pub async fn calls<'a>(replayer: &Replayer<'a>, subject: &Subject<'_>) -> Result<Vec<DrawCall<'a>>> {
    let mut calls = Vec::new();
    for &index in &subject.chain {
        let pass = &replayer.plan.passes[index];
        let is_prepass = pass.name != subject.pass.name;
        for draw in &pass.draws {
            let own = calls_of(
                replayer.gpu,
                &replayer.frame,
                &replayer.scene.data,
                replayer.uniforms.eye.into(),
                index,
                draw,
            )
            .await?;
            calls.extend(own.into_iter().map(|call| DrawCall { is_prepass, ..call }));
        }
    }
    Ok(calls)
}

/// Those that one draw of the plan makes, when the frame is seen from `eye`.
pub async fn calls_of<'a>(
    gpu: &Gpu,
    frame: &Frame,
    scene: &'a Scene,
    eye: Vec3A,
    pass: usize,
    draw: &'a Draw,
) -> Result<Vec<DrawCall<'a>>> {
    let call = |state, arguments| DrawCall { pass, is_prepass: false, state, batch: None, list: None, arguments };
    let mut calls = Vec::new();
    match &draw.kind {
        DrawKind::Direct { state, calls: own } | DrawKind::Indirect { state, calls: own, .. } => {
            calls.extend(own.iter().flat_map(Call::unbroken).map(|arguments| call(state, arguments)));
        }
        DrawKind::Objects(objects) => {
            let mut order = ObjectOrder::new(scene, objects);
            order.sort(scene, eye);
            calls.extend(order.objects.into_iter().map(|it| {
                call(&objects.states[it.state as usize], Call::new(it.indices, it.instance..it.instance + 1))
            }));
        }
        DrawKind::Scene { states, order } => {
            let list = if let Order::Listed(list) = *order { Some(list) } else { None };
            let runs = match list {
                Some(list) => {
                    let listed = frame.listed_calls(gpu, list).await?;
                    listed.into_iter().map(|(batch, arguments)| (batch, vec![arguments])).collect()
                }
                None => scene_runs(scene, states, *order, eye),
            };
            for (batch, run) in runs {
                let batch = &scene.batches[batch as usize];
                for (_, state) in states.iter().filter(|(surface, _)| surface.draws(batch)) {
                    let of_batch = |it: &Call| DrawCall { batch: Some(batch), list, ..call(state, it.clone()) };
                    calls.extend(run.iter().map(of_batch));
                }
            }
        }
    }
    Ok(calls)
}

/// Each run of one batch's instances. A sorted run takes a call for each, so that they keep their numbers in the scene.
fn scene_runs(scene: &Scene, states: &[(SurfaceKind, DrawState)], order: Order, eye: Vec3A) -> Vec<(u32, Vec<Call>)> {
    let call = |batch: u32, instances| Call::new(scene.batches[batch as usize].indices.clone(), instances);
    let runs = scene.runs(|batch| states.iter().any(|(surface, _)| surface.draws(batch)));
    if order == Order::Batched {
        return runs.into_iter().map(|run| (run.batch, vec![call(run.batch, run.instances)])).collect();
    }
    let mut sorted = DepthOrder::new(scene, &runs, order == Order::FrontToBack);
    sorted.sort(scene, eye);
    let singles: Vec<_> = sorted.one_by_one().collect();
    let runs = sorted.runs.iter().map(|run| &singles[run.instances.start as usize..run.instances.end as usize]);
    runs.map(|run| (run[0].batch, run.iter().map(|it| call(it.batch, it.instances.clone())).collect())).collect()
}

/// A span for each primitive that covers a sample of the pixel, or would if near and far did not clip it.
pub async fn primitives<'c>(
    replayer: &mut Replayer<'_>,
    subject: &Subject<'_>,
    calls: &'c [DrawCall<'c>],
) -> Result<Vec<Span<'c>>> {
    let mut spans: Vec<_> = calls.iter().map(Span::whole).filter(|span| span.count() > 0).collect();
    // Thousands of separate calls are narrowed down before any is cut.
    let mut least_pieces = 1;
    loop {
        let pieces = (SPANS_PER_ROUND / spans.len().max(1)).max(least_pieces) as u32;
        let cut: Vec<_> = spans.iter().flat_map(|span| span.cut(pieces)).collect();
        let cells: Vec<_> =
            cut.iter().map(|it| vec![Step::Draw(it, Redraw::MarkPast(Checkpoint::Rasterizer))]).collect();
        // Clipping makes new vertices, which moves an edge a little. So neither camera finds all that the other does.
        let [real, unclipped] = [Camera::Real, Camera::Unclipped].map(|it| replayer.read(subject, &cells, it));
        let is_marked = real.await?.into_iter().zip(unclipped.await?).map(|(a, b)| a[0].min(b[0]) < u8::MAX);
        spans = cut.into_iter().zip(is_marked).filter_map(|(span, is_marked)| is_marked.then_some(span)).collect();

        if spans.iter().filter(|span| !span.call.is_prepass).count() > MAX_PRIMITIVES {
            return Err(Message::new("limit.history").number("max", MAX_PRIMITIVES as f64));
        }
        if spans.iter().all(|span| span.count() == 1) {
            return Ok(spans);
        }
        least_pieces = 8;
    }
}

impl<'a> Span<'a> {
    fn whole(call: &'a DrawCall) -> Self {
        let primitives = 0..call.state.pipeline.primitives_from(call.arguments.elements.len() as u32);
        Self { call, instances: call.arguments.instances.clone(), primitives }
    }

    fn count(&self) -> u64 {
        self.instances.len() as u64 * self.primitives.len() as u64
    }

    /// By instance first, so that the pieces stay in draw order.
    fn cut(&self, pieces: u32) -> Vec<Self> {
        let cut = |range: &Range<u32>| {
            let (step, end) = ((range.len() as u32).div_ceil(pieces), range.end);
            range.clone().step_by(step as usize).map(move |start| start..end.min(start + step))
        };
        match self.instances.len() {
            1 => cut(&self.primitives).map(|primitives| Self { primitives, ..self.clone() }).collect(),
            _ => cut(&self.instances).map(|instances| Self { instances, ..self.clone() }).collect(),
        }
    }

    /// Those of a call that draws it and nothing else.
    pub fn arguments(&self) -> Call {
        let (first, further) = self.call.state.pipeline.assembly();
        let start_of = |primitive| self.call.arguments.elements.start + primitive * further;
        let elements = start_of(self.primitives.start)..start_of(self.primitives.end - 1) + first;
        Call { elements, instances: self.instances.clone(), ..self.call.arguments.clone() }
    }

    /// Every other triangle of a strip is turned over, which the GPU does not do to one that starts a call.
    pub fn is_turned_over(&self) -> bool {
        let is_strip = self.call.state.pipeline.primitive.topology == wgpu::PrimitiveTopology::TriangleStrip;
        is_strip && self.primitives.start % 2 == 1
    }
}
