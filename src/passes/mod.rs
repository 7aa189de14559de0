//! The passes that lessons put together. Each is a function from settings and a scene to part of a plan.

pub mod attachments;
pub mod backdrop;
pub mod edits;
pub mod forward;
pub mod glass;
pub mod mipmap;
pub mod prepass;
pub mod shadow;
pub mod shared;
pub mod side_view;
pub mod views;
pub mod visibility;

use crate::base::settings::common::{MIPMAPS, PREPASS, SHADOWS};
use crate::plan::{Context, Draw, DrawKind, DrawState, FramePlan, Order};
use crate::scene::SurfaceKind;

/// The name of a pass's draw of the surfaces that write depth: opaque ones and cut-outs.
pub const SOLID: &str = "solid";
/// The name of its draw of the blended surfaces' fragments of full alpha, which write depth too.
pub const SOLID_PARTS: &str = "solid parts";

/// The draws that give the camera its depth. The prepass and the forward pass must agree on them.
fn solid_draws(context: Context, state_for: &dyn Fn(SurfaceKind) -> DrawState) -> Vec<Draw> {
    let parts = context.surfaces().filter_map(SurfaceKind::solid_part).filter(|part| !part.shows_through());
    let parts = Vec::from_iter(parts.map(|part| (part, state_for(part))));
    let mut draws = Vec::new();
    if !parts.is_empty() {
        draws.push(Draw::new(SOLID_PARTS, DrawKind::Scene { states: parts, order: Order::Batched }));
    }
    draws.push(
        context.scene_draw(SOLID, Order::Batched, |surface| (!surface.shows_through()).then(|| state_for(surface))),
    );
    draws
}

/// Mips, a shadow map, a depth prepass and the lit picture, less the passes that are switched off.
pub fn lit_frame(context: Context) -> FramePlan {
    let mut plan = FramePlan::default();
    if context.settings.get(MIPMAPS) {
        plan.setup = mipmap::passes(context);
    }
    if context.settings.get(SHADOWS) {
        plan.passes.push(shadow::pass(context));
    }
    if context.settings.get(PREPASS) {
        plan.passes.push(prepass::pass(context));
    }
    plan.passes.push(forward::pass(context));
    plan
}
