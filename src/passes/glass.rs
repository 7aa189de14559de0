//! Glass that shows what is behind it. A function from plan to plan, which leaves a frame without glass as it is.
//!
//! The forward pass ends early, and its picture goes to a texture. The mipmap pass's pipeline blurs that, level by level.
//! The glass pass then goes on with the frame: each fragment reads the picture where its refracted ray comes out, from a
//! level that suits its roughness. The price of this method is that one piece of glass never shows another.
//!
//! A blended surface behind glass must be in that picture, and one in front must not. So where there are both, the
//! glass's depth is drawn first. Blended surfaces are then drawn in both passes, and that depth says which keeps a fragment.

use wgpu::{CompareFunction, FilterMode, MipmapFilterMode, SamplerDescriptor};

use super::forward::{self, BLENDED, GLASS};
use super::mipmap;
use super::shared::{MAPS, camera_depth, depth_only, fullscreen_pass, maps_layout, source_group};
use super::views::show_state;
use crate::base::settings::common::REVERSED_DEPTH;
use crate::plan::pipeline::layout::{Binding, GroupLayout};
use crate::plan::pipeline::shaders::{self, LAYERED};
use crate::plan::pipeline::{Stage, depth_test};
use crate::plan::{
    BindGroup, ColorAttachment, Context, DepthAttachment, Draw, DrawKind, DrawState, FramePlan, Order, RenderPass,
    Resource, Size, Target, Texture,
};
use crate::scene::SurfaceKind;

pub const NAME: &str = "glass";
pub const BLUR: &str = "glassBlur";
pub const DEPTH: &str = "glassDepth";

const BESIDE_GLASS: &str = "shade_beside_glass";

/// A texel of the last is 256 pixels wide.
const BLUR_LEVELS: u32 = 9;

/// Where a lesson has put in a fragment stage of its own, glass stays in the forward pass, and looks solid.
pub fn apply(context: Context, mut plan: FramePlan) -> FramePlan {
    let Some(index) = plan.passes.iter().position(|pass| pass.name == forward::NAME) else { return plan };
    let forward = &mut plan.passes[index];
    let Some(first) = forward.draws.iter().position(|draw| draw.name == GLASS) else { return plan };
    let is_ours = |state: &DrawState| state.pipeline.fragment.as_ref().is_some_and(|it| it.stage.module == &LAYERED);
    if !forward.states().any(is_ours) {
        return plan;
    }
    let format = context.capabilities.canvas_format;
    let picture = Target { mip_levels: BLUR_LEVELS, ..Target::new("behind glass".into(), Size::OfOutput, format, 1) };
    let level = |level| Texture::Level(picture.clone(), level);
    let mut glass = RenderPass {
        name: NAME.into(),
        colors: vec![ColorAttachment { clear: None, ..forward.colors[0].clone() }],
        depth: forward.depth_target().cloned().map(DepthAttachment::loaded),
        draws: forward.draws.split_off(first),
        ..Default::default()
    };
    let depth_pass = draw_blended_twice(context, forward, &mut glass);
    for (_, state) in surfaces_mut(&mut glass).filter(|(surface, _)| surface.layers.transmission) {
        shade_with(state, "shade_glass", picture_group(picture.clone()));
    }

    let blur = mipmap::chain(BLUR_LEVELS, format, level).map(|pass| RenderPass { name: BLUR.into(), ..pass });
    let mut following = Vec::from_iter(blur);
    match &mut forward.colors[0] {
        // The samples stay as they are, for the glass pass to draw over.
        ColorAttachment { resolve: Some(resolved), .. } => *resolved = level(0),
        ColorAttachment { texture, .. } => {
            let output = std::mem::replace(texture, level(0));
            following.push(fullscreen_pass(NAME, show_state("show_color", level(0), format), output));
        }
    }
    following.push(glass);
    plan.passes.splice(index + 1..index + 1, following);
    plan.passes.splice(index..index, depth_pass);
    plan
}

/// The forward pass with the glass pass's draws back in it, for a view that shades them in its own way.
pub fn rejoined(plan: &FramePlan) -> Option<RenderPass> {
    let mut forward = plan.pass(forward::NAME)?.clone();
    if let Some(glass) = plan.passes.iter().rfind(|pass| pass.name == NAME) {
        forward.draws.retain(|draw| draw.name != BLENDED);
        forward.draws.extend_from_slice(&glass.draws);
    }
    Some(forward)
}

/// Whether it is one of those that share out a blended surface's fragments.
pub fn may_discard(stage: &Stage) -> bool {
    stage.module == &LAYERED && stage.entry_point.as_deref() == Some(BESIDE_GLASS)
}

/// Adds the blended surfaces to the forward pass too, if there are any. Gives the pass that both of their draws need.
fn draw_blended_twice(context: Context, forward: &mut RenderPass, glass: &mut RenderPass) -> Option<RenderPass> {
    let mut before = Vec::from_iter(surfaces_mut(glass).map(|(surface, state)| (*surface, state.clone())));
    let of_glass = Vec::from_iter(before.extract_if(.., |(surface, _)| surface.layers.transmission));
    if before.is_empty() {
        return None;
    }
    let depth_pass = depth_pass(context, of_glass);
    let group = source_group(Texture::Target(depth_pass.depth_target()?.clone()));
    for (_, state) in &mut before {
        shade_with(state, BESIDE_GLASS, group.clone());
    }
    forward.draws.push(Draw::new(BLENDED, DrawKind::Scene { states: before, order: Order::BackToFront }));
    for (_, state) in surfaces_mut(glass).filter(|(surface, _)| !surface.layers.transmission) {
        shade_with(state, BESIDE_GLASS, group.clone());
        state.pipeline.fragment.as_mut()?.stage.constants.push(("after_glass".into(), 1.0));
    }
    Some(depth_pass)
}

/// The nearest glass under each pixel. It has one sample a pixel, since WebGL2 can read no more.
fn depth_pass(context: Context, mut states: Vec<(SurfaceKind, DrawState)>) -> RenderPass {
    let target = Target { name: "glass depth".into(), samples: 1, ..camera_depth(context.settings) };
    let (far, nearer) = if context.settings.get(REVERSED_DEPTH) {
        (0.0, CompareFunction::Greater)
    } else {
        (1.0, CompareFunction::Less)
    };
    for (surface, state) in &mut states {
        let primitive = state.pipeline.primitive;
        *state = depth_only(context, &shaders::PREPASS, *surface, &target);
        state.pipeline.primitive = primitive;
        state.pipeline.depth_stencil = Some(depth_test(target.format, nearer, true));
    }
    RenderPass {
        name: DEPTH.into(),
        depth: Some(DepthAttachment { clear: Some(far), ..DepthAttachment::cleared(target) }),
        draws: vec![Draw::new(GLASS, DrawKind::Scene { states, order: Order::Batched })],
        ..Default::default()
    }
}

fn picture_group(picture: Target) -> BindGroup {
    const LAYOUT: GroupLayout = GroupLayout::new("behind glass", &[Binding::Texture, Binding::Sampler]);
    let trilinear = SamplerDescriptor {
        mag_filter: FilterMode::Linear,
        min_filter: FilterMode::Linear,
        mipmap_filter: MipmapFilterMode::Linear,
        ..Default::default()
    };
    BindGroup::of(LAYOUT, &[Resource::Texture(Texture::Target(picture)), Resource::Sampler("blur".into(), trilinear)])
}

/// Gives a draw of the forward pass an entry point of `shaders/glass.wgsl`, and the fourth bind group that those read.
fn shade_with(state: &mut DrawState, entry_point: &'static str, group: BindGroup) {
    if let Some(maps) = state.group_mut(MAPS) {
        maps.layout = Some(maps_layout(true));
    }
    state.groups.push(group);
    let pipeline = &mut state.pipeline;
    pipeline.layout = state.groups.iter().map(|group| group.layout.clone()).collect();
    pipeline.vertex.stage.module = &LAYERED;
    if let Some(block) = &mut pipeline.fragment {
        (block.stage.module, block.stage.entry_point) = (&LAYERED, Some(entry_point.into()));
    }
}

fn surfaces_mut(pass: &mut RenderPass) -> impl Iterator<Item = &mut (SurfaceKind, DrawState)> {
    pass.draws.iter_mut().flat_map(|draw| match &mut draw.kind {
        DrawKind::Scene { states, .. } => &mut states[..],
        _ => &mut [],
    })
}
