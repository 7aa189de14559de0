//! Drawing less of a model: culling, and levels of detail. All of it only rewrites the lists of instances that the scene's
//! passes read, so the renderer can be read without it.
//!
//! Large batches are chosen for in compute passes, which fill indirect draws; the rest, and all on WebGL2, by the CPU.
//! Either way, instances that may have coincident faces keep the scene's order, so that the same one always wins.
//!
//! Occlusion takes two rounds. What was seen in the last frame is drawn first, and its depth becomes a pyramid. All is
//! then tested against that, and what the first round missed is drawn too. A wrong guess costs time, and never a pixel.

mod kernels;

use kernels::Kernels;

use crate::passes::{SOLID, forward, prepass, shadow};
use crate::plan::visibility::{List, Visibility};
use crate::plan::{Context, Draw, DrawKind, FramePlan, Order, RenderPass};
use crate::scene::AlphaMode;

/// The same plan, drawing from lists, with the passes that fill them.
pub fn apply(context: Context, mut plan: FramePlan, shows_pyramid: bool) -> FramePlan {
    let Some(visibility) = Visibility::of(context) else { return plan };
    if let Some(pass) = plan.pass_mut(shadow::NAME) {
        split_off_blended_casters(pass);
    }
    for (name, list) in [(shadow::NAME, List::Shadow), (prepass::NAME, List::First), (forward::NAME, List::First)] {
        if let Some(pass) = plan.pass_mut(name) {
            pass.set_order(SOLID, Order::Listed(list));
        }
    }
    if !visibility.groups.is_empty() && add_gpu_culling(&mut plan, &visibility) && shows_pyramid {
        plan.passes.push(kernels::show_pyramid(context));
    }
    FramePlan { visibility: Some(visibility), ..plan }
}

/// No list holds a blended surface, so those cast their shadows from a draw of their own.
fn split_off_blended_casters(pass: &mut RenderPass) {
    let Some(DrawKind::Scene { states, .. }) = pass.draws.first_mut().map(|draw| &mut draw.kind) else { return };
    let states = Vec::from_iter(states.extract_if(.., |(surface, _)| surface.alpha == AlphaMode::Blend));
    pass.draws.push(Draw::new(forward::BLENDED, DrawKind::Scene { states, order: Order::Batched }));
}

/// Returns true if it added a depth pyramid.
fn add_gpu_culling(plan: &mut FramePlan, visibility: &Visibility) -> bool {
    let kernels = Kernels { visibility };
    let has_both = plan.pass(prepass::NAME).is_some() && plan.pass(forward::NAME).is_some();
    // The pass that writes the camera's depth.
    let Some(index) = plan.passes.iter().position(|pass| pass.name == prepass::NAME || pass.name == forward::NAME)
    else {
        return false;
    };
    let pass = &mut plan.passes[index];
    pass.compute.extend([kernels.choose(), kernels.gather(List::First)]);
    let Some(depth) = pass.depth_target().filter(|_| visibility.occludes).cloned() else { return false };

    let first_round = split_off_first_round(pass);
    pass.compute = vec![kernels.reduce(depth), kernels.test(), kernels.gather(List::Second)];
    pass.compute.extend(has_both.then(|| kernels.gather(List::Seen)));
    if let Some(after_prepass) = plan.pass_mut(forward::NAME).filter(|_| has_both) {
        after_prepass.set_order(SOLID, Order::Listed(List::Seen));
    }
    plan.passes.insert(index, first_round);
    true
}

/// Leaves the second round in `pass`, which then goes on to the sky and the blended surfaces.
fn split_off_first_round(pass: &mut RenderPass) -> RenderPass {
    let mut first = pass.clone();
    first.draws.retain(|draw| draw.name == SOLID);
    first.colors.iter_mut().for_each(|color| color.resolve = None);
    pass.set_order(SOLID, Order::Listed(List::Second));
    pass.colors.iter_mut().for_each(|color| color.clear = None);
    pass.depth.iter_mut().for_each(|depth| (depth.clear, depth.stencil_clear) = (None, None));
    first
}
