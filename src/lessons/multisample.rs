//! Samples within a pixel: edges, the mask, and alpha as coverage. Descriptor keys edit the forward pass.

use std::f32::consts::TAU;

use glam::{Quat, Vec2, Vec3, dvec3, vec2, vec3};

use super::annotations::Label;
use super::{Chapter, Experiment, Feature, Lesson};
use crate::base::names::choices;
use crate::base::settings::common::*;
use crate::base::settings::declarations;
use crate::base::settings::{Setting, Settings, Widget};
use crate::passes::{forward, lit_frame};
use crate::plan::Context;
use crate::plan::FramePlan;
use crate::plan::pipeline::fields::{ALPHA_TO_COVERAGE, SAMPLE_MASK};
use crate::plan::pipeline::{Stage, shaders};
use crate::scene::patterns::Pattern;
use crate::scene::{AlphaMode, Material, Scene, SceneBuilder, Slot, SurfaceKind, posed, shapes};

choices! {
    pub enum SceneKind { Edges = "edges", Mask = "mask", Foliage = "foliage" }
}

pub const SCENE: Setting<SceneKind> = scene_choice();

/// Where each kind of foliage stands, and its caption. The third is told from the first by being double-sided.
const PLANTS: [(f32, AlphaMode, bool, &str); 3] = [
    (-2.9, AlphaMode::CutOut, false, "caption.alphaTest"),
    (0.0, AlphaMode::Blend, false, "caption.blend"),
    (2.9, AlphaMode::CutOut, true, "caption.coverage"),
];

pub static LESSON: Lesson = Lesson {
    id: "multisample",
    chapter: Chapter::Output,
    text: include_str!("text/multisample.json"),
    settings: || {
        declarations![
            SCENE,
            SAMPLE_COUNT,
            SAMPLE_MASK.shown_as(Widget::Bits),
            ALPHA_TO_COVERAGE,
            ROWS.with_default(Some(90)),
            BACKGROUND.with_default(Some([0; 3])),
            PLAYING,
            TIME,
            FOV,
            EYE.with_default(dvec3(0.0, 0.0, 8.0)),
            TARGET,
        ]
    },
    featured: &[SCENE.key, SAMPLE_COUNT.key, SAMPLE_MASK.key, ALPHA_TO_COVERAGE.key, ROWS.key],
    scene,
    plan,
    experiments: &[
        Experiment::new("one", || vec![SAMPLE_COUNT.to(1)]).inviting(&[SAMPLE_COUNT.key]),
        Experiment::new("mask", || vec![SCENE.to(SceneKind::Mask), SAMPLE_MASK.to(3)])
            .inviting(&[SAMPLE_MASK.key])
            .needing(Feature::SampleMask),
        Experiment::new("foliage", || {
            vec![SCENE.to(SceneKind::Foliage), ALPHA_TO_COVERAGE.to(true), ROWS.to(Some(180))]
        }),
    ],
    labels: Some(labels),
    is_about_pixels: true,
    ..Lesson::DEFAULT
};

fn scene(settings: &Settings) -> Scene {
    let mut builder = SceneBuilder::default();
    let (cube, white) = (builder.mesh(&shapes::cube()), builder.material(Material::default()));
    match settings.get(SCENE) {
        SceneKind::Edges => {
            let turning = Vec3::Z * TAU / 240.0;
            builder.place_spinning(
                cube,
                white,
                posed(vec3(2.6, 2.6, 0.01), Quat::from_rotation_z(0.12), Vec3::X * -2.2),
                turning,
            );
            // Spokes that are thinner than a magnified pixel.
            for spoke in 0..7 {
                let turn = Quat::from_rotation_z(0.05 + spoke as f32 * TAU / 14.0);
                builder.place_spinning(
                    cube,
                    white,
                    posed(vec3(3.8, 0.04, 0.001), turn, vec3(2.1, 0.0, spoke as f32 * 0.002)),
                    turning,
                );
            }
        }
        SceneKind::Mask => {
            let maps = builder.pattern_maps(&[(Slot::BaseColor, Pattern::TestCard([256, 256]))]);
            let (card, paint) = (
                builder.mesh(&shapes::sheet(Vec2::splat(4.0), Vec2::ONE)),
                builder.material(Material { maps, ..Default::default() }),
            );
            builder.place(card, paint, posed(Vec3::ONE, Quat::IDENTITY, vec3(-2.6, 0.0, -0.5)));
            builder.place(cube, white, posed(vec3(5.6, 2.2, 0.01), Quat::IDENTITY, Vec3::ZERO));
        }
        SceneKind::Foliage => foliage(&mut builder),
    }
    builder.finish()
}

/// Fronds that cross one another, so that no order of drawing is right for all of them.
fn foliage(builder: &mut SceneBuilder) {
    let maps = builder.pattern_maps(&[(Slot::BaseColor, Pattern::Frond)]);
    let frond = builder.mesh(&shapes::sheet(vec2(1.5, 3.6), Vec2::ONE));
    for (x, alpha, double_sided, _) in PLANTS {
        for (index, shade) in [0.35, 1.0, 0.6].into_iter().enumerate() {
            let paint =
                builder.material(Material { maps, alpha, double_sided, ..Material::plain([shade; 3], 0.0, 1.0) });
            let side = index as f32 - 1.0;
            let turn = Quat::from_rotation_z(side * 0.3) * Quat::from_rotation_y(side * 0.6);
            builder.place(frond, paint, posed(Vec3::ONE, turn, vec3(x - side * 0.3, 0.25, 0.0)));
        }
    }
}

fn plan(context: Context) -> FramePlan {
    let settings = context.settings;
    let own_scene = !context.has_model;
    let mut plan = lit_frame(context);
    plan.edit_surfaces(forward::NAME, |surface, state| {
        let is_backdrop = own_scene && surface.alpha == AlphaMode::Opaque && !surface.closed;
        let is_control = own_scene && surface.alpha == AlphaMode::CutOut && !surface.double_sided;
        let takes_coverage = !is_backdrop && !is_control && surface.alpha != AlphaMode::Blend && !surface.partly_solid;
        let pipeline = &mut state.pipeline;
        if !is_backdrop {
            pipeline.multisample.mask = settings.get(SAMPLE_MASK).into();
        }
        pipeline.multisample.alpha_to_coverage_enabled = takes_coverage && settings.get(ALPHA_TO_COVERAGE);

        // A cut-out that leaves its holes to coverage returns its alpha, as a blended surface does.
        let returns_alpha =
            takes_coverage && surface.alpha == AlphaMode::CutOut && (own_scene || settings.get(ALPHA_TO_COVERAGE));
        let shaded_as = if returns_alpha { SurfaceKind { alpha: AlphaMode::Blend, ..surface } } else { surface };
        // Unlit, so that white is white and the steps between are exact.
        let stage = match own_scene {
            true => forward::surface_stage(settings, shaded_as, Stage::new(&shaders::VIEWS, "show_base_color")),
            false => forward::shading(context, shaded_as),
        };
        if let Some(block) = &mut pipeline.fragment {
            block.stage = stage;
        }
    });
    plan
}

fn labels(context: Context, _: &FramePlan) -> Vec<Label> {
    let caption = |(x, _, _, key): (f32, _, _, _)| {
        Label::Caption(context.scene.fit.world_from_model(vec3(x, -2.0, 0.0).into()).as_vec3(), key)
    };
    if context.settings.get(SCENE) == SceneKind::Foliage && !context.has_model {
        PLANTS.map(caption).into()
    } else {
        Vec::new()
    }
}
