//! The lit picture: solid surfaces, then the sky where nothing covers it, then glass, then blended surfaces from back to
//! front. `glass.rs` goes on to give the glass a pass of its own.

use wgpu::CompareFunction::{Equal, LessEqual};
use wgpu::{BlendState, ColorTargetState};

use super::shared::{
    backs_then_fronts, camera_depth, camera_primitive, clear_color, draw_state, frame_group, fullscreen_state,
    maps_group, one_triangle,
};
use super::{shadow, solid_draws};
use crate::base::settings::Settings;
use crate::base::settings::common::{BACKGROUND, NORMAL_MAP, PREPASS, SHADOW_SAMPLES, SHADOWS};
use crate::plan::Context;
use crate::plan::Stream::{Details, Instances, Normals, Positions};
use crate::plan::pipeline::layout::{Binding, GroupLayout};
use crate::plan::pipeline::{FragmentBlock, Stage, shaders};
use crate::plan::{
    BindGroup, ColorAttachment, DepthAttachment, Draw, DrawKind, DrawState, Order, RenderPass, Resource, Target,
    Texture,
};
use crate::scene::{AlphaMode, SurfaceKind};

pub const NAME: &str = "forward";
/// The name of its draw of the blended surfaces.
pub const BLENDED: &str = "blended";
/// The name of its draw of the glass that is not blended. It has one only if the scene has glass.
pub const GLASS: &str = "glass";

pub fn pass(context: Context) -> RenderPass {
    let settings = context.settings;
    let mut draws = solid_draws(context, &|surface| lit(context, surface));
    if settings.get(BACKGROUND).is_none() {
        draws.push(one_triangle(sky(context)));
    }
    draws.extend(glass(context));
    draws.push(blended(context));

    let attach = if settings.get(PREPASS) { DepthAttachment::loaded } else { DepthAttachment::cleared };
    let depth = attach(camera_depth(settings));
    RenderPass {
        name: NAME.into(),
        colors: vec![color_attachment(context)],
        depth: Some(depth),
        draws,
        ..Default::default()
    }
}

pub fn color_attachment(context: Context) -> ColorAttachment {
    let clear = Some(clear_color(context.settings.get(BACKGROUND).unwrap_or_default()));
    let samples =
        Target { name: "color".into(), format: context.capabilities.canvas_format, ..camera_depth(context.settings) };
    match samples.samples {
        1 => ColorAttachment::new(Texture::Output, clear),
        _ => {
            ColorAttachment { resolve: Some(Texture::Output), ..ColorAttachment::new(Texture::Target(samples), clear) }
        }
    }
}

fn glass(context: Context) -> Option<Draw> {
    let all = Vec::from_iter(context.surfaces().filter(|surface| surface.layers.transmission));
    let solid = all.iter().map(|&surface| surface.solid_part().unwrap_or(surface));
    let states = solid.filter(|surface| surface.alpha != AlphaMode::Blend).map(|it| (it, lit(context, it))).collect();
    (!all.is_empty()).then(|| Draw::new(GLASS, DrawKind::Scene { states, order: Order::Batched }))
}

fn blended(context: Context) -> Draw {
    let mut states = Vec::new();
    for surface in context.surfaces().filter(|surface| surface.alpha == AlphaMode::Blend) {
        let state = lit(context, surface);
        match surface.backs_first {
            true => states.extend(backs_then_fronts(&state).map(|half| (surface, half))),
            false => states.push((surface, state)),
        }
    }
    Draw::new(BLENDED, DrawKind::Scene { states, order: Order::BackToFront })
}

fn lit(context: Context, surface: SurfaceKind) -> DrawState {
    let settings = context.settings;
    let blended = surface.alpha == AlphaMode::Blend;
    let (entry_point, streams): (_, &[_]) = match surface.detailed {
        true => ("detailed_vertex", &[Positions, Instances, Normals, Details]),
        false => ("plain_vertex", &[Positions, Instances, Normals]),
    };
    let has_layers = surface.layers.any();
    let fragment = shading(context, surface);
    let vertex = Stage::new(fragment.module, entry_point)
        .with("mirrored", surface.mirrored)
        .with_flag("has_volume", surface.layers.volume);
    let blend = blended.then_some(BlendState::ALPHA_BLENDING);

    let (compare, writes) = match (blended, settings.get(PREPASS) && !surface.shows_through()) {
        (true, _) => (LessEqual, false),
        (false, true) => (Equal, false),
        // Of two coincident surfaces `equal` keeps the last. So does `less-equal`, where `less` would keep the first.
        (false, false) => (LessEqual, true),
    };

    let mut state = draw_state(
        NAME,
        vertex,
        vec![frame_group(), maps_group(settings, has_layers), shadow_group(shadow::map(settings))],
        streams,
    );
    state.pipeline.primitive = camera_primitive(surface);
    state.test_depth(settings, compare, writes);
    state.pipeline.fragment = Some(FragmentBlock {
        stage: fragment,
        targets: vec![Some(ColorTargetState { blend, ..context.capabilities.canvas_format.into() })],
    });
    state
}

/// The fragment stage that lights a surface.
pub fn shading(context: Context, surface: SurfaceKind) -> Stage {
    let layers = surface.layers;
    if !layers.any() {
        return lighting_stage(context, surface, Stage::new(&shaders::FORWARD, "shade"));
    }
    lighting_stage(context, surface, Stage::new(&shaders::LAYERED, "shade_layered"))
        .with_flag("has_specular", layers.specular)
        .with_flag("has_glossiness", layers.glossiness)
        .with_flag("has_iridescence", layers.iridescence)
        .with_flag("has_sheen", layers.sheen)
        .with_flag("has_clearcoat", layers.clearcoat)
        .with_flag("has_clearcoat_normal_map", layers.clearcoat_normal_mapped && context.settings.get(NORMAL_MAP))
        .with_flag("has_transmission", layers.transmission)
        .with_flag("has_volume", layers.volume)
        .with("pooled_maps", layers.pooled_maps)
}

/// Sets the constants of a module that includes `shaders/forward.wgsl`.
pub fn lighting_stage(context: Context, surface: SurfaceKind, stage: Stage) -> Stage {
    let settings = context.settings;
    let stage = surface_stage(settings, surface, stage);
    let shadow_samples = if settings.get(SHADOWS) { settings.get(SHADOW_SAMPLES) } else { 0 };
    if surface.unlit {
        return stage.with("unlit", true);
    }
    stage.with("shadow_samples", shadow_samples).with_flag("fill_light", context.has_model && !surface.ground)
}

/// Sets the constants of `shaders/shared/surface.wgsl`.
pub fn surface_stage(settings: &Settings, surface: SurfaceKind, stage: Stage) -> Stage {
    stage
        .with("detailed", surface.detailed)
        .with("normal_map", surface.normal_mapped && settings.get(NORMAL_MAP))
        .with("flat_shaded", surface.flat_shaded)
        .with("cut_out", surface.alpha == AlphaMode::CutOut)
        .with("blended", surface.alpha == AlphaMode::Blend)
        .with_flag("partly_solid", surface.partly_solid)
}

pub fn shadow_group(map: Target) -> BindGroup {
    const LAYOUT: GroupLayout = GroupLayout::new("shadow", &[Binding::DepthTexture, Binding::ComparisonSampler]);
    BindGroup::of(LAYOUT, &[Resource::Texture(Texture::Target(map)), Resource::ShadowSampler])
}

pub fn sky(context: Context) -> DrawState {
    let stage = Stage::new(&shaders::SKY, "sky");
    let mut state = fullscreen_state(stage, vec![frame_group()], context.capabilities.canvas_format);
    state.test_depth(context.settings, LessEqual, false);
    state
}
