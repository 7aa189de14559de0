//! When drawing everything twice is the cheaper way. Descriptor keys edit the forward pass.

use glam::{Quat, Vec2, Vec3, dvec3, vec2, vec3};
use wgpu::CompareFunction;

use super::annotations::side_view_captions;
use super::measurements::{COMPARISON, Measurement};
use super::{Chapter, Experiment, Feature, Lesson, Page};
use crate::base::names::choices;
use crate::base::settings::common::*;
use crate::base::settings::declarations;
use crate::base::settings::{Invalidates, Setting, Settings};
use crate::measure::comparison::Comparison;
use crate::passes::SOLID;
use crate::passes::shared::{camera_depth, camera_primitive, depth_only};
use crate::passes::{forward, lit_frame, prepass};
use crate::plan::Context;
use crate::plan::diagram::Diagram;
use crate::plan::pipeline::Stage;
use crate::plan::pipeline::fields::DEPTH_COMPARE;
use crate::plan::pipeline::shaders::{
    self, DAYLIGHT, FRAME, INSTANCE, LIGHTING, MATERIAL, SUNLIT, SURFACE, Shader, wgsl,
};
use crate::plan::{FramePlan, Order};
use crate::scene::{AlphaMode, Material, Scene, SceneBuilder, SurfaceKind, posed, shapes};

static SHADER: Shader =
    Shader::new("marble", &[FRAME, INSTANCE, MATERIAL, SURFACE, DAYLIGHT, SUNLIT, LIGHTING, wgsl!("lessons/prepass")]);

choices! {
    pub enum DrawOrder { BackToFront = "backToFront", FrontToBack = "frontToBack" }

    /// `Auto` keeps the forward pass's own choice.
    pub enum Compare { Auto = "auto", Less = "less", LessEqual = "less-equal", Equal = "equal" }
}

const LAYERS: Setting<u32> = Setting::new("layers", 8).range(1.0, 24.0).invalidating(Invalidates::Scene);

const ORDER: Setting<DrawOrder> = Setting::choice("order");
const SEGMENTS: Setting<u32> = Setting::new("segments", 32).among(&[32, 96, 192]).invalidating(Invalidates::Scene);
const COINCIDENT: Setting<bool> = Setting::new("coincident", false).invalidating(Invalidates::Scene);
const CUT_OUT: Setting<bool> = Setting::new("cutOut", false).invalidating(Invalidates::Scene);
const ALPHA_TEST: Setting<bool> = Setting::new("prepass.alphaTest", true);
const COMPARE: Setting<Compare> = DEPTH_COMPARE.retyped(Compare::Auto);

pub static LESSON: Lesson = Lesson {
    id: "prepass",
    chapter: Chapter::Frames,
    text: include_str!("text/prepass.json"),
    page: Page { panels: &[COMPARISON], ..Page::DEFAULT },
    settings: || {
        declarations![
            PREPASS.with_default(true),
            VIEW.among(&[View::Final, View::Overdraw, View::Depth]),
            LAYERS,
            SHADER_WEIGHT.among(&[16, 0, 64, 256]).with_default(16),
            ORDER,
            SIDE_VIEW,
            SEGMENTS,
            COMPARE,
            COINCIDENT,
            CUT_OUT,
            ALPHA_TEST,
            SAMPLE_COUNT,
            SHADOWS,
            GROUND,
            BACKGROUND,
            FOV,
            EYE.with_default(dvec3(2.2, 1.0, 7.6)),
            TARGET.with_default(dvec3(0.2, -0.05, -0.5)),
        ]
    },
    featured: &[PREPASS.key, VIEW.key, LAYERS.key, SHADER_WEIGHT.key, ORDER.key, SIDE_VIEW.key],
    scene,
    plan,
    experiments: &[
        Experiment::new("heat", || vec![VIEW.to(View::Overdraw), PREPASS.to(false)])
            .seen_from_its_camera()
            .inviting(&[PREPASS.key, ORDER.key])
            .needing(Feature::FloatTargets),
        Experiment::new("wins", || vec![LAYERS.to(16), SHADER_WEIGHT.to(256)]).seen_from_its_camera(),
        Experiment::new("loses", || vec![ORDER.to(DrawOrder::FrontToBack), SHADER_WEIGHT.to(0), SEGMENTS.to(192)])
            .seen_from_its_camera(),
        Experiment::new("coincident", || vec![COINCIDENT.to(true), PREPASS.to(false), COMPARE.to(Compare::Less)])
            .seen_from_its_camera()
            .inviting(&[COMPARE.key, PREPASS.key]),
    ],
    measurements: &[Measurement {
        name: COMPARISON,
        run: |request| {
            request.compare(Comparison {
                sides: |_| [true, false].map(|on| vec![PREPASS.to(on)]),
                passes: &[prepass::NAME, forward::NAME],
            })
        },
    }],
    labels: Some(side_view_captions),
    ..Lesson::DEFAULT
};

/// Walls of flattened spheres, one behind another. No two touch, so no depths tie unless the reader asks for it.
fn scene(settings: &Settings) -> Scene {
    let mut builder = SceneBuilder::default();
    let sphere = builder.mesh(&shapes::sphere(settings.get(SEGMENTS)));
    let layers = settings.get(LAYERS);
    for layer in 0..layers {
        // Nearer discs are smaller, so that each wall shows as a ring.
        let radius = 0.73 - 0.36 * (1.0 - (layer + 1) as f32 / layers as f32);
        let hue = Vec3::splat(layer as f32 * 0.62) + vec3(3.6, 4.6, 5.9);
        let paint = builder.material(Material::plain(hue.to_array().map(|angle| 0.34 + 0.3 * angle.cos()), 0.0, 0.35));
        for place in 0..15 {
            let position =
                vec3((place % 5) as f32 - 2.0, (place / 5) as f32 - 1.0, layer as f32 * -0.13) * vec3(1.5, 1.5, 1.0);
            builder.place(sphere, paint, posed(vec3(radius, radius, 0.06), Quat::IDENTITY, position));
        }
    }

    let card = builder.mesh(&shapes::sheet(vec2(2.0, 2.0), Vec2::splat(3.0)));
    if settings.get(COINCIDENT) {
        for color in [[0.02, 0.17, 0.5], [0.85, 0.35, 0.02]] {
            let paint = builder.material(Material::plain(color, 0.0, 0.8));
            builder.place(card, paint, posed(Vec3::ONE, Quat::IDENTITY, vec3(-0.6, 0.2, 1.0)));
        }
    }
    if settings.get(CUT_OUT) {
        let lattice = builder.lattice();
        builder.place(card, lattice, posed(Vec3::ONE, Quat::IDENTITY, vec3(1.8, 0.2, 1.0)));
    }
    builder.finish()
}

fn plan(context: Context) -> FramePlan {
    let settings = context.settings;
    let mut plan = FramePlan { diagram: Diagram::Ray, ..lit_frame(context) };
    plan.edit_surfaces(forward::NAME, |surface, state| {
        let pipeline = &mut state.pipeline;
        if let Some(block) = &mut pipeline.fragment {
            let stage = forward::lighting_stage(settings, surface, Stage::new(&SHADER, "shade_marble"));
            block.stage = stage.with("rounds", settings.get(SHADER_WEIGHT));
        }
        if let Some(depth) = pipeline.depth_stencil.as_mut().filter(|_| !surface.shows_through()) {
            depth.depth_compare = match settings.get(COMPARE) {
                Compare::Auto => depth.depth_compare,
                Compare::Less => Some(CompareFunction::Less),
                Compare::LessEqual => Some(CompareFunction::LessEqual),
                Compare::Equal => Some(CompareFunction::Equal),
            };
        }
    });
    if !settings.get(ALPHA_TEST) {
        plan.edit_surfaces(prepass::NAME, |surface, state| {
            let solid = SurfaceKind { alpha: AlphaMode::Opaque, ..surface };
            *state = depth_only(context, &shaders::PREPASS, solid, &camera_depth(settings));
            state.pipeline.primitive = camera_primitive(surface);
        });
    }

    let chosen = if settings.get(ORDER) == DrawOrder::FrontToBack { Order::FrontToBack } else { Order::BackToFront };
    for name in [prepass::NAME, forward::NAME] {
        if let Some(pass) = plan.pass_mut(name) {
            pass.set_order(SOLID, chosen);
        }
    }
    plan
}
