//! Four samples only where the model is.
//!
//! Clearing and resolving four samples is most of what a frame of an ordinary model costs, and the sky and the ground have no
//! edges that need them. So the frame's own passes can draw only a [`Crop`](crate::plan::Crop) around the model, into
//! smaller targets. This pass pastes that into the picture, and draws the ground and the sky around it at one sample.

use wgpu::CompareFunction::{Always, LessEqual};
use wgpu::PrimitiveTopology::TriangleList;

use super::shared::{draw_state, frame_group, one_triangle, source_group};
use super::{SOLID, forward};
use crate::base::settings::common::{BACKGROUND, VIEW, View};
use crate::plan::pipeline::shaders::{FRAME, Shader, wgsl};
use crate::plan::pipeline::{FragmentBlock, Stage, depth_test};
use crate::plan::{
    Call, ColorAttachment, Context, DepthAttachment, Draw, DrawKind, DrawState, FramePlan, Order, RenderPass, Target,
    Texture,
};

pub const NAME: &str = "backdrop";

static PASTE: Shader = Shader::new("paste", &[FRAME, wgsl!("paste")]);

/// What goes around a crop of `whole`, which is drawn into `inset`. `None` for a frame that must be drawn whole.
pub fn plan(context: Context, whole: &FramePlan, inset: Target) -> Option<FramePlan> {
    let settings = context.settings;
    let forward = whole.pass(forward::NAME)?;
    let depth = forward.depth_target()?;
    let has_pyramid = whole.visibility.as_ref().is_some_and(|visibility| visibility.occludes);
    if !context.may_draw_less() || settings.get(VIEW) != View::Final || has_pyramid || depth.samples == 1 {
        return None;
    }

    let DrawKind::Scene { states, .. } = &forward.draw(SOLID)?.kind else { return None };
    let mut ground = Vec::from_iter(states.iter().filter(|(surface, _)| surface.ground).cloned());
    for (_, state) in &mut ground {
        // Drawn as lines, it does have edges.
        if state.pipeline.primitive.topology != TriangleList {
            return None;
        }
        state.test_depth(settings, LessEqual, true);
    }
    let has_ground = !ground.is_empty();
    let mut draws = vec![Draw::direct(paste(inset, depth), vec![Call::once(0..6)])];
    draws.extend(has_ground.then(|| Draw::new(SOLID, DrawKind::Scene { states: ground, order: Order::Batched })));
    draws.extend(settings.get(BACKGROUND).is_none().then(|| one_triangle(forward::sky(context))));
    let pass = RenderPass {
        name: NAME.into(),
        colors: vec![ColorAttachment::new(Texture::Output, forward.colors[0].clear)],
        depth: Some(DepthAttachment::cleared(depth.clone())),
        draws,
        ..Default::default()
    };
    let pass = if has_ground { pass } else { painted(pass) };
    Some(FramePlan { passes: vec![pass], viewing: whole.viewing, ..Default::default() }.single_sampled())
}

/// From back to front, with no depth buffer. Clearing one costs more than the little sky that it would save.
fn painted(mut pass: RenderPass) -> RenderPass {
    pass.depth = None;
    pass.draws.reverse();
    pass.draws.iter_mut().flat_map(Draw::states_mut).for_each(|state| state.pipeline.depth_stencil = None);
    pass
}

/// It writes the nearest depth, so that the ground and the sky skip what it covers.
fn paste(inset: Target, depth: &Target) -> DrawState {
    let format = inset.format;
    let groups = vec![frame_group(), source_group(Texture::Target(inset))];
    let mut state = draw_state(PASTE.name, Stage::new(&PASTE, "rectangle"), groups, &[]);
    state.pipeline.depth_stencil = Some(depth_test(depth.format, Always, true));
    state.pipeline.fragment =
        Some(FragmentBlock { stage: Stage::new(&PASTE, "paste"), targets: vec![Some(format.into())] });
    state
}
