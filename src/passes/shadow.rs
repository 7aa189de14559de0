//! The scene's depth as the sun sees it.
//!
//! A closed mesh is drawn with its front faces culled. The map then holds its far side, which is dark anyway, so the
//! lit side cannot shadow itself. An open mesh has no far side: both of its faces are drawn, and the forward pass's
//! bias is what keeps it clean.

use wgpu::Face;

use super::shared::{depth_only, winding};
use super::{SOLID, forward};
use crate::base::settings::Settings;
use crate::base::settings::common::{SHADOW_FORMAT, SHADOW_SIZE, SHADOWS};
use crate::plan::Context;
use crate::plan::pipeline::shaders;
use crate::plan::{DepthAttachment, Draw, DrawState, FramePlan, Order, RenderPass, Size, Target};
use crate::scene::{AlphaMode, SurfaceKind};

pub const NAME: &str = "shadow";

pub fn map(settings: &Settings) -> Target {
    map_of_side(side(settings), settings)
}

/// With shadows off, one texel is left: the forward pipelines' layout still asks for a texture.
fn side(settings: &Settings) -> u32 {
    if settings.get(SHADOWS) { settings.get(SHADOW_SIZE) } else { 1 }
}

fn map_of_side(side: u32, settings: &Settings) -> Target {
    Target::new("shadow map".into(), Size::Fixed([side; 2]), settings.get(SHADOW_FORMAT), 1)
}

pub fn pass(context: Context) -> RenderPass {
    RenderPass {
        name: NAME.into(),
        depth: Some(DepthAttachment::cleared(map(context.settings))),
        draws: vec![context.scene_draw(SOLID, Order::Batched, |surface| {
            (surface.is_solid() && !surface.clear).then(|| caster(context, surface))
        })],
        ..Default::default()
    }
}

/// The same frame, with a map that is half as wide. Clearing the map is most of this pass for an ordinary model.
pub fn with_halved_map(mut plan: FramePlan, settings: &Settings) -> FramePlan {
    let map = map_of_side(side(settings).div_ceil(2), settings);
    if let Some(pass) = plan.pass_mut(NAME) {
        pass.depth = Some(DepthAttachment::cleared(map.clone()));
    }
    let halved = forward::shadow_group(map);
    for state in plan.passes.iter_mut().flat_map(|pass| &mut pass.draws).flat_map(Draw::states_mut) {
        if let Some(group) = state.group_mut(&halved.name) {
            *group = halved.clone();
        }
    }
    plan
}

pub fn caster(context: Context, surface: SurfaceKind) -> DrawState {
    let mut state = depth_only(context, &shaders::SHADOW, surface, &map(context.settings));
    let pipeline = &mut state.pipeline;
    pipeline.primitive.front_face = winding(surface.mirrored);
    if surface.closed && surface.alpha == AlphaMode::Opaque {
        pipeline.primitive.cull_mode = Some(Face::Front);
    }
    state
}
