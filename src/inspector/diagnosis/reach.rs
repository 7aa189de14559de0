//! Follows what a draw wrote through the rest of the frame, when leaving the draw out changes nothing.
//!
//! That alone is no fault: the picture is the same without a depth prepass. So the draw is also made to write something
//! else. If the picture then changes, what the draw writes does reach it.

use std::ops::Range;

use wgpu::{BlendFactor, BlendOperation, ColorTargetState, ColorWrites};

use super::cause::{Cause, pass_field, set};
use super::redraw::Redraw;
use super::replay::{Action, Picture, Place, Replayer};
use super::subject::Subject;
use crate::base::message::{Message, Result};
use crate::base::names::Named;
use crate::base::text::Text;
use crate::inspector::history::fates::{Fate, depth_field};
use crate::plan::{DepthAttachment, FramePlan, RenderPass, Resource, Store, Texture};
use crate::sandbox::CANVAS;

/// `hidden` are the earlier draws that have a cause. Gives `None` if the subject does its job after all.
pub async fn cause(
    replayer: &Replayer<'_>,
    subject: &Subject<'_>,
    picture: &Picture,
    hidden: &[Place],
) -> Result<Option<Cause>> {
    let plan = replayer.plan;
    let targets = subject.pipeline().fragment.iter().flat_map(|block| block.targets.iter().enumerate());
    let mut targets: Vec<_> = targets.filter_map(|(index, target)| Some((index, target.as_ref()?))).collect();
    // Of several, the one that goes to the canvas is the one that the reader is looking for.
    let is_on_canvas =
        |index: usize| subject.pass.colors[index].resolved().target().is_some_and(|it| it.name == CANVAS);
    targets.sort_by_key(|&(index, _)| !is_on_canvas(index));
    let masked_on_canvas =
        targets.first().filter(|(index, target)| is_on_canvas(*index) && target.write_mask.is_empty());
    let written: Vec<_> = targets.iter().filter(|(_, target)| !target.write_mask.is_empty()).collect();
    let Some(&&(index, target)) = written.first() else {
        return without_color(replayer, subject, picture, targets.first().copied()).await;
    };
    let mut losses: Vec<_> = written.iter().map(|&&(index, _)| color_loss(plan, subject, index)).collect();
    if losses.iter().all(Option::is_some) {
        return Ok(losses.swap_remove(0));
    }

    let (place, later) = (subject.place, later_draws(plan, subject));
    let mut paints = Vec::new();
    for is_bright in [false, true] {
        paints.extend(replayer.redraw(&subject.calls, Redraw::Paint { is_bright }).await);
    }
    // Whether its paint reaches the picture, when only so many of the later draws are made.
    let reaches = async |kept: usize| -> Result<bool> {
        let mut pictures = Vec::new();
        for paint in &paints {
            let painted = Action::Replace(paint).at(place);
            pictures.push(
                replayer.picture(&|it| if later[kept..].contains(&it) { Action::Skip } else { painted(it) }).await?,
            );
        }
        Ok(pictures.first() != pictures.last())
    };
    let unused = || {
        if let Some(&(index, target)) = masked_on_canvas {
            return write_mask(subject, index, target);
        }
        Cause::new(
            Fate::NoColor,
            &pass_field(subject.pass, &format!("colorAttachments[{index}].view")),
            Message::new("cause.unused"),
        )
    };
    if paints.len() < 2 {
        return Ok(Some(Cause::unexplained()));
    }
    if reaches(later.len()).await? {
        return unchanging(replayer, subject, picture, hidden, &later, (index, target)).await;
    }
    if later.is_empty() || !reaches(0).await? {
        let is_alpha_only = !target.write_mask.intersects(ColorWrites::COLOR);
        return Ok(Some(if is_alpha_only { write_mask(subject, index, target) } else { unused() }));
    }

    // Bisects for the draw that covers the last of it.
    let mut kept: Range<usize> = 0..later.len();
    while kept.len() > 1 {
        let middle = kept.start.midpoint(kept.end);
        kept = if reaches(middle).await? { middle..kept.end } else { kept.start..middle };
    }
    let cover = later[kept.start];
    let pipeline = &cover.draw_in(plan).states()[0].pipeline;
    let message = Message::new("cause.covered")
        .text("pipeline", &pipeline.label)
        .number("number", cover.draw as f64 + 1.0)
        .text("pass", &plan.passes[cover.pass].name);
    Ok(Some(Cause::new(Fate::Overwritten, depth_field(pipeline), message)))
}

/// For a draw that writes depth or stencil at most.
async fn without_color(
    replayer: &Replayer<'_>,
    subject: &Subject<'_>,
    picture: &Picture,
    target: Option<(usize, &ColorTargetState)>,
) -> Result<Option<Cause>> {
    let state = subject.pipeline().depth_stencil.as_ref();
    let writes_depth = state.is_some_and(|state| !state.is_depth_read_only());
    let writes_stencil = state.is_some_and(|state| !state.is_stencil_read_only(subject.pipeline().primitive.cull_mode));
    for depth in [0.0, 1.0].into_iter().filter(|_| writes_depth) {
        if replayer.picture(&Action::Flatten(depth, subject.size).at(subject.place)).await? != *picture {
            return Ok(None);
        }
    }
    // With a target that it could write to, it was more likely meant to do that than to leave its depth.
    let aspect = if writes_stencil { Some(STENCIL) } else { (writes_depth && target.is_none()).then_some(DEPTH) };
    let loss = aspect.and_then(|aspect| depth_loss(replayer.plan, subject, aspect));
    Ok(loss.or_else(|| {
        Some(match target {
            Some((index, target)) => write_mask(subject, index, target),
            None => Cause::new(Fate::NoColor, "fragment", Message::new("cause.noTarget")),
        })
    }))
}

/// For a draw whose pixels are on show, though they would look the same without it.
async fn unchanging(
    replayer: &Replayer<'_>,
    subject: &Subject<'_>,
    picture: &Picture,
    hidden: &[Place],
    later: &[Place],
    (index, target): (usize, &ColorTargetState),
) -> Result<Option<Cause>> {
    // Another draw of the same thing would have stood in for it.
    let alone = |it| if hidden.contains(&it) || later.contains(&it) { Action::Skip } else { Action::Keep };
    let without = |it| if it == subject.place { Action::Skip } else { alone(it) };
    if replayer.picture(&alone).await? != replayer.picture(&without).await? {
        return Ok(None);
    }
    let shows = async |redraw| match replayer.redraw(&subject.calls, redraw).await {
        Some(redrawn) => {
            Ok::<_, Message>(replayer.picture(&Action::Replace(&redrawn).at(subject.place)).await? != *picture)
        }
        None => Ok(false),
    };
    if let Some(blend) = target.blend.map(|blend| blend.color)
        && shows(Redraw::Unblended).await?
    {
        let field = format!("fragment.targets[{index}].blend");
        let fix = match (blend.operation, blend.src_factor) {
            (BlendOperation::Add, BlendFactor::One) => None,
            (BlendOperation::Add, _) => subject.set_in_pipeline(&format!("{field}.color.srcFactor"), BlendFactor::One),
            _ => subject.set_in_pipeline(&format!("{field}.color.operation"), BlendOperation::Add),
        };
        let message = Message::new(if blend.src_factor == BlendFactor::SrcAlpha {
            "cause.blendedByAlpha"
        } else {
            "cause.blended"
        })
        .text("operation", blend.operation.name())
        .text("srcFactor", blend.src_factor.name())
        .text("dstFactor", blend.dst_factor.name());
        return Ok(Some(Cause::new(Fate::Blended, &field, message).fixed_by(fix)));
    }
    if !target.write_mask.contains(ColorWrites::COLOR) && shows(Redraw::AllChannels).await? {
        return Ok(Some(write_mask(subject, index, target)));
    }
    // A draw that passes on a blank texture is not to blame for that.
    let mut resources = subject.state().groups.iter().flat_map(|group| group.resources());
    let passes_on =
        resources.any(|it| matches!(it, Resource::Texture(_))) && hidden.iter().any(|it| it.pass < subject.place.pass);
    let is_ours = subject.pass.origin.is_none() && subject.pass.name == crate::passes::views::NAME;
    Ok((!passes_on && !is_ours)
        .then(|| Cause::new(Fate::Visible, "fragment.entryPoint", Message::new("cause.sameColor"))))
}

fn write_mask(subject: &Subject, index: usize, target: &ColorTargetState) -> Cause {
    let field = format!("fragment.targets[{index}].writeMask");
    let message = Message::new("cause.writeMask").number("mask", target.write_mask.bits().into());
    Cause::new(Fate::NoColor, &field, message).fixed_by(subject.set_in_pipeline(&field, ColorWrites::ALL.bits()))
}

/// Those that draw over the subject's colour attachments, before any pass clears them.
fn later_draws(plan: &FramePlan, subject: &Subject) -> Vec<Place> {
    let mut draws: Vec<_> = Place::in_pass(plan, subject.place.pass).filter(|&it| it > subject.place).collect();
    for (index, pass) in plan.passes.iter().enumerate().skip(subject.place.pass + 1) {
        let is_shared =
            |texture| subject.pass.colors.iter().any(|own| [&own.texture, own.resolved()].contains(&texture));
        match pass.colors.iter().find(|color| is_shared(&color.texture)) {
            Some(color) if color.clear.is_some() => break,
            Some(_) => draws.extend(Place::in_pass(plan, index)),
            None => {}
        }
    }
    draws
}

fn samples_from(pass: &RenderPass, texture: &Texture) -> bool {
    let is_it = |read: &Texture| read.target().is_some() && read.target() == texture.target();
    pass.resources().any(|resource| matches!(resource, Resource::Texture(read) if is_it(read)))
}

/// The operation that wipes one of the subject's colour attachments before any pass has read it.
fn color_loss(plan: &FramePlan, subject: &Subject, attachment: usize) -> Option<Cause> {
    let own = subject.pass.colors.get(attachment)?;
    let (mut texture, mut passes) = (&own.texture, plan.passes.iter().enumerate().skip(subject.place.pass));
    passes.find_map(|(index, pass)| {
        let is_later = index > subject.place.pass;
        if is_later && samples_from(pass, texture) {
            return Some(None);
        }
        let (slot, color) =
            pass.colors.iter().enumerate().find(|(_, it)| [&it.texture, it.resolved()].contains(&texture))?;
        let field = |name| format!("colorAttachments[{slot}].{name}");
        if color.texture != *texture {
            let message = Message::new("cause.resolvedOver").text("pass", &pass.name);
            return Some(Some(Cause::new(Fate::Overwritten, &pass_field(pass, &field("resolveTarget")), message)));
        }
        if is_later && color.clear.is_some() {
            return Some(Some(cleared(pass, &field("loadOp"))));
        }
        // The samples are resolved before they are discarded.
        texture = color.resolved();
        (color.store == Store::Discard && color.resolve.is_none()).then(|| Some(discarded(pass, &field("storeOp"))))
    })?
}

/// Its name in the fields of an attachment, whether it is cleared, and how it is stored.
type Aspect = (&'static str, fn(&DepthAttachment) -> (bool, Store));
const DEPTH: Aspect = ("depth", |it| (it.clear.is_some(), it.store));
const STENCIL: Aspect = ("stencil", |it| (it.stencil_clear.is_some(), it.stencil_store));

/// The operation that wipes the subject's depth or stencil before the next pass that uses it.
fn depth_loss(plan: &FramePlan, subject: &Subject, (name, operations): Aspect) -> Option<Cause> {
    let own = subject.pass.depth.as_ref()?;
    let texture = Texture::Target(own.target.clone());
    let uses = |pass: &&RenderPass| samples_from(pass, &texture) || pass.depth_target() == Some(&own.target);
    let next = plan.passes[subject.place.pass + 1..].iter().find(uses)?;
    if operations(own).1 == Store::Discard {
        return Some(discarded(subject.pass, &format!("depthStencilAttachment.{name}StoreOp")));
    }
    let clears = next.depth.as_ref().is_some_and(|depth| depth.target == own.target && operations(depth).0);
    clears.then(|| cleared(next, &format!("depthStencilAttachment.{name}LoadOp")))
}

fn cleared(pass: &RenderPass, field: &str) -> Cause {
    wiped(pass, field, "cause.cleared", "load")
}

fn discarded(pass: &RenderPass, field: &str) -> Cause {
    wiped(pass, field, "cause.notStored", "store")
}

fn wiped(pass: &RenderPass, field: &str, key: &'static str, remedy: &'static str) -> Cause {
    let field = pass_field(pass, field);
    let fix = pass.origin.and_then(|_| set(field.clone(), Text::from(remedy)));
    Cause::new(Fate::Overwritten, &field, Message::new(key).text("pass", &pass.name)).fixed_by(fix)
}
