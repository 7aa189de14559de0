//! The whole frame: mips, a shadow map, a depth prepass and a lit forward pass.

use glam::dvec3;
use wgpu::FrontFace;
use wgpu::PrimitiveTopology::{LineList, TriangleList};

use super::{Chapter, Experiment, Feature, Lesson};
use crate::base::settings::common::*;
use crate::base::settings::declarations;
use crate::passes::{forward, lit_frame, prepass};
use crate::plan::Context;
use crate::plan::FramePlan;
use crate::plan::pipeline::fields::TOPOLOGY;
use crate::scene::Topology;

pub static LESSON: Lesson = Lesson {
    id: "overview",
    chapter: Chapter::Start,
    text: include_str!("text/overview.json"),
    settings: || {
        declarations![
            VIEW,
            SHADOWS.with_default(true),
            PREPASS.with_default(true),
            MIPMAPS,
            LOD,
            CULLING,
            CULLING_EYE,
            CULLING_TARGET,
            SHOW_PYRAMID,
            LIGHT_FROM,
            SHADOW_SIZE,
            SHADOW_SAMPLES,
            NORMAL_MAP,
            SAMPLE_COUNT,
            FRONT_FACE,
            CULL_MODE
                .among(&[CullMode::Material, CullMode::None, CullMode::Front, CullMode::Back])
                .with_default(CullMode::Material),
            TOPOLOGY.among(&[TriangleList, LineList]),
            ROWS,
            EXPOSURE,
            GROUND.with_default(true),
            BACKGROUND,
            PLAYING,
            TIME,
            FOV,
            EYE.with_default(dvec3(2.9, 3.3, 8.6)),
            TARGET.with_default(dvec3(0.15, 1.05, 0.0)),
        ]
    },
    featured: &[VIEW.key, SHADOWS.key, PREPASS.key, MIPMAPS.key],
    plan,
    experiments: &[
        Experiment::new("overdraw", || vec![VIEW.to(View::Overdraw), PREPASS.to(false)])
            .inviting(&[PREPASS.key])
            .needing(Feature::FloatTargets),
        Experiment::new("coarse", || vec![SHADOW_SIZE.to(256), SHADOW_SAMPLES.to(1)]).inviting(&[SHADOW_SAMPLES.key]),
        Experiment::new("noMips", || vec![MIPMAPS.to(false), EYE.to(dvec3(6.0, 1.6, 17.0))])
            .seen_from_its_camera()
            .inviting(&[MIPMAPS.key]),
        Experiment::new("insideOut", || vec![FRONT_FACE.to(FrontFace::Cw)]),
    ],
    ..Lesson::DEFAULT
};

/// The descriptor keys edit the forward pass, and the prepass with it.
fn plan(context: Context) -> FramePlan {
    let mut plan = lit_frame(context);
    // A reader who chooses a size, or looks at the map, means all of it.
    let is_usual = context.settings.get(SHADOW_SIZE) == SHADOW_SIZE.default && context.settings.get(VIEW) == View::Final;
    plan.viewing.shadow_rows = (context.may_draw_less() && is_usual).then_some(context.size[1]);
    for pass in [prepass::NAME, forward::NAME] {
        plan.edit_culling(pass, context.settings);
        plan.edit_surfaces(pass, |surface, state| {
            if surface.topology == Topology::Triangles {
                state.pipeline.primitive.topology = context.settings.get(TOPOLOGY);
            }
        });
    }
    plan
}
