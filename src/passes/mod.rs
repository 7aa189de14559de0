//! The passes that lessons put together. Each is a function from settings and a scene to part of a plan.

pub mod attachments;
pub mod edits;
pub mod forward;
pub mod mipmap;
pub mod prepass;
pub mod shadow;
pub mod shared;
pub mod side_view;
pub mod views;
pub mod visibility;

use crate::base::settings::common::{MIPMAPS, PREPASS, SHADOWS};
use crate::plan::{Context, FramePlan};

/// The name of a pass's draw of the surfaces that write depth: opaque ones and cut-outs.
pub const SOLID: &str = "solid";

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
