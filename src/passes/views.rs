//! Debug views and fragment counts. Each is a function from a plan to a plan, so it works for any lesson.

use serde::Serialize;
use wgpu::{BlendComponent, BlendFactor, BlendOperation, BlendState, ColorTargetState, TextureFormat};

use super::shared::{frame_group, fullscreen_pass, fullscreen_state, source_group};
use super::{forward, glass, shadow};
use crate::base::names::choices;
use crate::base::settings::common::{MIPMAPS, VIEW, View};
use crate::base::text::Text;
use crate::plan::Context;
use crate::plan::pipeline::shaders;
use crate::plan::pipeline::{FragmentBlock, Stage};
use crate::plan::{ColorAttachment, DrawKind, DrawState, FramePlan, RenderPass, Size, Target, Texture};

pub const NAME: &str = "view";

pub const COUNTS: Target = Target::new(Text::Static("counts"), Size::OfOutput, TextureFormat::R16Float, 1);

/// The plan that shows what the `view` setting asks for. Only in the final picture can glass be seen through.
pub fn apply(context: Context, mut plan: FramePlan) -> FramePlan {
    let stage = |entry_point| Stage::new(&shaders::VIEWS, entry_point);
    let canvas = context.capabilities.canvas_format;
    let fragment = match context.settings.get(VIEW) {
        View::BaseColor => stage("show_base_color"),
        View::Normals => stage("show_normal"),
        View::Depth => stage("show_depth"),
        View::FrontFacing => stage("show_facing"),
        View::MipLevel if context.settings.get(MIPMAPS) => stage("show_mip_level"),
        View::MipLevel => stage("show_mip_level").with("last_level", 0),
        View::Overdraw => return counted(context, plan, "show_overdraw", canvas),
        View::ShadowMap => {
            plan.passes.push(show("show_shadow_map", Texture::Target(shadow::map(context.settings)), canvas));
            return plan;
        }
        View::Final => return glass::apply(context, plan),
    };
    plan.edit_surfaces(forward::NAME, |surface, state| {
        if let Some(block) = &mut state.pipeline.fragment {
            block.stage = forward::surface_stage(context.settings, surface, fragment.clone());
        }
    });
    plan
}

/// The plan whose `rgba8unorm` output holds each pixel's count of shaded fragments: low byte in red, high in green.
pub fn count_fragments(context: Context, plan: FramePlan) -> FramePlan {
    counted(context, plan, "count_as_bytes", TextureFormat::Rgba8Unorm)
}

/// Every fragment that passes the forward pass's depth test adds 1 to its pixel.
fn counted(context: Context, plan: FramePlan, shown_by: &'static str, format: TextureFormat) -> FramePlan {
    const ADD: BlendComponent =
        BlendComponent { src_factor: BlendFactor::One, dst_factor: BlendFactor::One, operation: BlendOperation::Add };
    let mut plan = plan.single_sampled();
    if plan.pass(forward::NAME).is_none() {
        plan.passes = vec![RenderPass { name: forward::NAME.into(), ..Default::default() }];
    }
    let pass = plan.end_at(forward::NAME).expect("it has one now");
    let size = pass.targets().next().map_or(Size::OfOutput, |target| target.size);
    let texture = Texture::Target(Target { size, ..COUNTS });
    pass.colors = vec![ColorAttachment::new(texture.clone(), Some(wgpu::Color::TRANSPARENT))];

    let count_with = |state: &mut DrawState, stage| {
        let target = ColorTargetState { blend: Some(BlendState { color: ADD, alpha: ADD }), ..COUNTS.format.into() };
        state.pipeline.fragment = Some(FragmentBlock { stage, targets: vec![Some(target)] });
    };
    pass.draws.retain_mut(|draw| match &mut draw.kind {
        DrawKind::Scene { states, .. } => {
            for (surface, state) in states {
                count_with(
                    state,
                    forward::surface_stage(context.settings, *surface, Stage::new(&shaders::VIEWS, "count")),
                );
            }
            true
        }
        // Their constants change only their colour, so one pipeline counts them all.
        DrawKind::Objects(objects) => {
            objects.states.iter_mut().for_each(|state| count_with(state, Stage::new(&shaders::COUNT, "counted")));
            true
        }
        // The sky and the like have no counter, and are left out.
        DrawKind::Direct { state, .. } | DrawKind::Indirect { state, .. } => {
            let Some(FragmentBlock { stage, .. }) = state.pipeline.fragment.take() else { return false };
            let Some(counter) = stage.module.counter else { return false };
            count_with(state, Stage { entry_point: Some(counter.into()), ..stage });
            true
        }
    });
    plan.passes.push(show(shown_by, texture, format));
    plan
}

/// A pass that fills the output with a picture of `texture`, by an entry point of `shaders/show.wgsl`.
pub fn show(entry_point: &'static str, texture: Texture, format: TextureFormat) -> RenderPass {
    fullscreen_pass(NAME, show_state(entry_point, texture, format), Texture::Output)
}

pub fn show_state(entry_point: &'static str, texture: Texture, format: TextureFormat) -> DrawState {
    fullscreen_state(Stage::new(&shaders::SHOW, entry_point), vec![frame_group(), source_group(texture)], format)
}

/// A colour of a view, and what it stands for: a number, or the `legend.<label>` text.
#[derive(Serialize)]
pub struct Swatch {
    pub color: &'static str,
    pub label: &'static str,
}

/// Viridis. Its twin is in `shaders/shared/display.wgsl`.
pub const SCALE: &[&str] = &["#440154", "#46327e", "#365c8d", "#277f8e", "#1fa187", "#4ac16d", "#a0da39", "#fde725"];

choices! {
    /// What the colours of a picture stand for.
    pub enum Legend {
        Overdraw = "overdraw",
        MipLevel = "mipLevel",
        Tint = "tint",
        Integer = "integer",
        Weights = "weights",
        Depth = "depth",
        ShadowMap = "shadowMap",
        Normals = "normals",
        FrontFacing = "frontFacing",
    }
}

impl Legend {
    pub fn of(view: View) -> Option<Self> {
        match view {
            View::Final | View::BaseColor => None,
            View::Normals => Some(Self::Normals),
            View::Depth => Some(Self::Depth),
            View::ShadowMap => Some(Self::ShadowMap),
            View::Overdraw => Some(Self::Overdraw),
            View::MipLevel => Some(Self::MipLevel),
            View::FrontFacing => Some(Self::FrontFacing),
        }
    }

    pub fn swatches(self) -> Vec<Swatch> {
        let (colors, labels): (&[_], &[_]) = match self {
            Self::Overdraw => (SCALE, &["1", "2", "3", "4", "5", "6", "7", "8+"]),
            Self::MipLevel => (SCALE, &["0", "1", "2", "3", "4", "5", "6", "7+"]),
            Self::Tint => (&SCALE[1..], &["1", "2", "3", "4", "5", "6", "7+"]),
            Self::Integer => (SCALE, &["0", "1", "2", "3", "4", "5", "6", "7"]),
            Self::Weights => (&["#ff0000", "#00ff00", "#0000ff"], &["first", "second", "third"]),
            Self::Depth | Self::ShadowMap => (&["#ffffff", "#000000"], &["near", "far"]),
            Self::Normals => (&["#ff8080", "#80ff80", "#8080ff"], &["+X", "+Y", "+Z"]),
            Self::FrontFacing => (&["#0072b2", "#e69f00"], &["front", "back"]),
        };
        colors.iter().zip(labels).map(|(&color, &label)| Swatch { color, label }).collect()
    }
}
