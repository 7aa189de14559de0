//! Names the step of the pipeline that took the last of a draw which wrote nothing.

use wgpu::CompareFunction::{Always, Equal, Greater, GreaterEqual, Less, LessEqual, Never};
use wgpu::{DepthStencilState, FrontFace};

use super::cause::{Cause, pass_field, rounded, set};
use super::compared;
use super::counting::{self, Fragments, Tally};
use super::primitives::{Census, Outcome};
use super::replay::Replayer;
use super::subject::Subject;
use crate::base::message::{Message, Result};
use crate::base::names::Named;
use crate::base::settings::common::CullMode;
use crate::base::text::Text;
use crate::inspector::history::fates::Fate;
use crate::inspector::history::redraw::Checkpoint;
use crate::plan::{DepthAttachment, FramePlan, RenderPass};

const VERTEX_STAGE: &str = "vertex.entryPoint";
/// The most decimals that a depth is measured to.
const DEPTH_DECIMALS: i32 = 5;

pub async fn cause(
    replayer: &Replayer<'_>,
    subject: &Subject<'_>,
    census: Option<&Census>,
    fragments: &Fragments,
) -> Result<Cause> {
    let Fragments { rasterized, shaded, unmasked, past_stencil, .. } = *fragments;
    Ok(match &subject.pipeline().depth_stencil {
        _ if subject.submitted() == 0 => empty(subject),
        _ if rasterized.is_zero() => no_fragments(replayer, subject, census).await?,
        _ if shaded.is_zero() => {
            Cause::new(Fate::Discarded, "fragment.entryPoint", all(subject, "cause.discarded", rasterized))
        }
        Some(state) if !past_stencil.is_zero() => failed_depth(replayer, subject, state, past_stencil).await?,
        Some(state) if !unmasked.is_zero() => failed_stencil(replayer, subject, state, census, unmasked).await?,
        _ => masked(subject, shaded),
    })
}

/// A message that starts with `{all}`, as in "All 24 fragments".
fn all(subject: &Subject, key: &'static str, fragments: Tally) -> Message {
    let counted = if subject.sample_count() > 1 { "cause.allSamples" } else { "cause.allFragments" };
    let all = match fragments.sum {
        Some(count @ 2..) => Message::new(counted).number("count", count as f64),
        _ => Message::new("cause.all"),
    };
    Message::new(key).message("all", all)
}

fn empty(subject: &Subject) -> Cause {
    let (pipeline, field) =
        (subject.pipeline(), if subject.state().indices.is_some() { "drawIndexed" } else { "draw" });
    let call = subject.draw.as_direct().and_then(|(_, calls)| calls.first());
    let message = match call.filter(|call| !call.instances.is_empty()) {
        Some(call) => Message::new("cause.fewVertices")
            .number("count", call.elements.len() as f64)
            .number("needed", pipeline.assembly().0.into())
            .text("topology", pipeline.primitive.topology.name()),
        None => Message::new("cause.noInstances"),
    };
    Cause::new(Fate::Empty, field, message)
}

async fn no_fragments(replayer: &Replayer<'_>, subject: &Subject<'_>, census: Option<&Census>) -> Result<Cause> {
    let primitive = subject.pipeline().primitive;
    if let Some(face) = primitive.cull_mode
        && !counting::past(replayer, subject, Checkpoint::Rasterizer).await?.is_zero()
    {
        let is_clockwise = (face == wgpu::Face::Front) == (primitive.front_face == FrontFace::Cw);
        let message = Message::new(if is_clockwise { "cause.clockwise" } else { "cause.counterClockwise" })
            .text("frontFace", primitive.front_face.name())
            .text("cullMode", face.name());
        let field = "primitive.cullMode";
        return Ok(Cause::new(Fate::Culled, field, message).fixed_by(subject.set_in_pipeline(field, CullMode::None)));
    }

    // Whatever is in view says more than what is not. Of several reasons for clipping, the commonest is named.
    let groups = census.into_iter().flat_map(|census| &census.groups);
    let Some(group) = groups.max_by_key(|group| (!group.outcome.is_clipped(), group.count)) else {
        return Ok(Cause::new(Fate::Clipped, VERTEX_STAGE, Message::new("cause.noFragments")));
    };
    let (fate, key) = match group.outcome {
        Outcome::NotFinite => (Fate::Clipped, "cause.notFinite"),
        Outcome::ZeroW => (Fate::Clipped, "cause.zeroW"),
        Outcome::BehindEye => (Fate::Clipped, "cause.behindEye"),
        Outcome::OutsideDepth => (Fate::Clipped, "cause.outsideDepth"),
        Outcome::OutsideView => (Fate::Clipped, "cause.outsideView"),
        Outcome::NoArea => (Fate::Degenerate, "cause.noArea"),
        Outcome::Culled | Outcome::Kept => (Fate::Degenerate, "cause.betweenSamples"),
    };
    let (clip, ndc) = (group.example, group.example / group.example.w);
    let message = Message::new(key)
        .number("count", group.count as f64)
        .number("submitted", subject.submitted() as f64)
        .text("position", &clip.to_array().map(|it| rounded(it, 3)).join(", "))
        .text("x", &rounded(ndc.x, 3))
        .text("y", &rounded(ndc.y, 3))
        .text("z", &rounded(ndc.z, DEPTH_DECIMALS));
    if group.outcome != Outcome::OutsideDepth {
        return Ok(Cause::new(fate, VERTEX_STAGE, message));
    }
    let (field, can_unclip) = ("primitive.unclippedDepth", replayer.gpu.capabilities.unclipped_depth);
    Ok(Cause::new(fate, field, message).fixed_by(subject.set_in_pipeline(field, true).filter(|_| can_unclip)))
}

fn masked(subject: &Subject, shaded: Tally) -> Cause {
    let multisample = subject.pipeline().multisample;
    let (mask, every_sample) = (multisample.mask as u32, (1 << multisample.count) - 1);
    if multisample.alpha_to_coverage_enabled && mask & every_sample != 0 {
        let field = "multisample.alphaToCoverageEnabled";
        return Cause::new(Fate::Masked, field, all(subject, "cause.noCoverage", shaded))
            .fixed_by(subject.set_in_pipeline(field, false));
    }
    let (field, message) =
        ("multisample.mask", all(subject, "cause.masked", shaded).text("mask", &format!("{mask:#x}")));
    Cause::new(Fate::Masked, field, message).fixed_by(subject.set_in_pipeline(field, u32::MAX))
}

async fn failed_stencil(
    replayer: &Replayer<'_>,
    subject: &Subject<'_>,
    DepthStencilState { stencil, .. }: &DepthStencilState,
    census: Option<&Census>,
    tested: Tally,
) -> Result<Cause> {
    let is_back = stencil.front.compare == Always || census.is_some_and(|census| census.has_faces == [false, true]);
    let (field, compare) = match is_back {
        false => ("depthStencil.stencilFront.compare", stencil.front.compare),
        true => ("depthStencil.stencilBack.compare", stencil.back.compare),
    };
    let stored = match tested.pixel.filter(|_| compare != Never) {
        Some(pixel) => compared::stencil(replayer, subject, pixel).await?,
        None => None,
    };
    let mut fix = subject.set_in_pipeline(field, Always);
    let mut message = all(subject, "cause.failedStencil", tested).text("compare", compare.name());
    if let Some(stored) = stored.map(|it| it as u32) {
        let (reference, mask) = (subject.state().dynamic.stencil_reference.unwrap_or(0), stencil.read_mask & 0xff);
        let cleared = clearing(replayer.plan, subject, |depth| {
            depth.stencil_clear.filter(|_| !depth.loads_zeros[1]).map(f64::from)
        });
        let is_clear = cleared.is_some_and(|(_, value)| value == f64::from(stored));
        let [ours, theirs] =
            [reference, stored].map(|it| if mask == 0xff { it.to_string() } else { format!("{it} & {mask:#x}") });
        message = comparison(all(subject, "cause.failedStencilAt", tested), compare, &ours, &theirs, is_clear);
        // Something has marked the buffer, and the reference was meant to match that.
        if compare == Equal && !is_clear {
            fix = subject.set_in_draw("stencilReference", stored);
        }
    }
    Ok(Cause::new(Fate::FailedStencil, field, message).fixed_by(fix))
}

async fn failed_depth(
    replayer: &Replayer<'_>,
    subject: &Subject<'_>,
    state: &DepthStencilState,
    tested: Tally,
) -> Result<Cause> {
    let (field, compare) = ("depthStencil.depthCompare", state.depth_compare.unwrap_or(Always));
    let depths = match tested.pixel.filter(|_| compare != Never) {
        Some(pixel) => compared::depths(replayer, subject, pixel).await?,
        None => None,
    };
    let Some(depths) = depths else {
        let message = all(subject, "cause.failedDepth", tested).text("compare", compare.name());
        let fix = subject.set_in_pipeline(field, Less).filter(|_| compare == Never);
        return Ok(Cause::new(Fate::FailedDepth, field, message).fixed_by(fix));
    };
    // With as few decimals as tell the two apart.
    let written = |decimals| depths.map(|depth| rounded(depth, decimals));
    let [ours, theirs] = (3..DEPTH_DECIMALS).map(written).find(|[a, b]| a != b).unwrap_or(written(DEPTH_DECIMALS));
    let is_stored =
        |&(_, value): &(_, f64)| rounded(value, DEPTH_DECIMALS - 1) == rounded(depths[1], DEPTH_DECIMALS - 1);
    let cleared =
        clearing(replayer.plan, subject, |depth| depth.clear.filter(|_| !depth.loads_zeros[0]).map(f64::from))
            .filter(is_stored);

    let loads_zeros = subject.pass.depth.as_ref().is_some_and(|it| it.loads_zeros[0] && depths[1] == 0.0);
    let fix = match (compare, cleared) {
        _ if loads_zeros => set(pass_field(subject.pass, "depthStencilAttachment.depthLoadOp"), Text::from("clear")),
        (Less | LessEqual, Some((pass, 0.0))) if pass.origin.is_some() => {
            set(pass_field(pass, "depthStencilAttachment.depthClearValue"), 1.0)
        }
        (Less, _) if ours == theirs => subject.set_in_pipeline(field, LessEqual),
        (Greater, _) if ours == theirs => subject.set_in_pipeline(field, GreaterEqual),
        (_, Some(_)) => subject.set_in_pipeline(field, if depths[0] < depths[1] { Less } else { Greater }),
        // It lies behind something, which is no mistake of the descriptor's.
        _ => None,
    };
    let message = comparison(all(subject, "cause.failedDepthAt", tested), compare, &ours, &theirs, cleared.is_some());
    Ok(Cause::new(Fate::FailedDepth, field, message).fixed_by(fix))
}

/// Fills in "{ours} {relation} {theirs}", as in "0.49 is not greater than the clear value, 1".
fn comparison(message: Message, compare: wgpu::CompareFunction, ours: &str, theirs: &str, is_clear: bool) -> Message {
    let relation = match compare {
        Less => "cause.notLess",
        LessEqual => "cause.notLessEqual",
        Greater => "cause.notGreater",
        GreaterEqual => "cause.notGreaterEqual",
        Equal => "cause.notEqual",
        _ => "cause.notDifferent",
    };
    let theirs = Message::new(if is_clear { "cause.clearValue" } else { "cause.storedValue" }).text("value", theirs);
    let sentence = Message::new(relation).text("ours", ours).message("theirs", theirs);
    message.message("comparison", sentence).text("compare", compare.name())
}

/// The last pass to clear the subject's depth or stencil, and the value that it cleared to.
fn clearing<'a>(
    plan: &'a FramePlan,
    subject: &Subject,
    clear_value: fn(&DepthAttachment) -> Option<f64>,
) -> Option<(&'a RenderPass, f64)> {
    let sharing =
        plan.passes[..=subject.place.pass].iter().filter(|pass| pass.depth_target() == subject.pass.depth_target());
    sharing.rev().find_map(|pass| Some((pass, clear_value(pass.depth.as_ref()?)?)))
}
