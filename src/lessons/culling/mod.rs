//! Which way a triangle faces, what culling saves, and where it goes wrong. Descriptor keys edit the forward pass.

pub mod diagnosis;
mod scenes;

use glam::{Vec3, dvec3};
use wgpu::{CompareFunction, Face, FrontFace, PrimitiveTopology};

use super::annotations::{Cell, Facts, Label, Row};
use super::measurements::{COMPARISON, Measurement};
use super::{Chapter, Experiment, Lesson, Page};
use crate::base::message::Message;
use crate::base::names::Named;
use crate::base::names::choices;
use crate::base::settings::common::*;
use crate::base::settings::declarations;
use crate::base::settings::{Invalidates, Setting, Settings};
use crate::measure::comparison::Comparison;
use crate::passes::SOLID;
use crate::passes::edits::reversed;
use crate::passes::shared::backs_then_fronts;
use crate::passes::{forward, lit_frame};
use crate::plan::Context;
use crate::plan::DrawKind;
use crate::plan::pipeline::fields::TOPOLOGY;
use crate::plan::{Draw, FramePlan};
use crate::scene::{Scene, Topology};

choices! {
    pub enum SceneKind { Solids = "solids", Leaves = "leaves", Skybox = "skybox", Glass = "glass", Sheet = "sheet" }

    pub enum Cause { None = "none", NegativeScale = "negativeScale", Exporter = "exporter", FlippedY = "flippedY" }

    pub enum FaceOrder { BackFirst = "backFirst", FrontFirst = "frontFirst" }
}

const SCENE: Setting<SceneKind> = scene_choice();

const CAUSE: Setting<Cause> = Setting::choice("cause").invalidating(Invalidates::Scene);
const CURED: Setting<bool> = Setting::new("cured", false);
const FACE_ORDER: Setting<FaceOrder> = Setting::choice("faceOrder").invalidating(Invalidates::Scene);
const FLIP_NORMALS: Setting<bool> = Setting::new("flipNormals", true);
const TWO_DRAWS: Setting<bool> = Setting::new("twoDraws", false);

pub static LESSON: Lesson = Lesson {
    id: "culling",
    chapter: Chapter::Fragments,
    text: include_str!("../text/culling.json"),
    page: Page { panels: &[COMPARISON], cures: &[CURED.key], ..Page::DEFAULT },
    settings: || {
        declarations![
            SCENE,
            CULL_MODE.among(&[CullMode::Back, CullMode::None, CullMode::Front]).with_default(CullMode::Back),
            FRONT_FACE,
            VIEW.among(&[View::Final, View::FrontFacing, View::Overdraw]),
            CAUSE.only_if(|settings| settings.get(SCENE) == SceneKind::Solids),
            CURED.only_if(|settings| settings.get(SCENE) == SceneKind::Solids),
            FACE_ORDER.only_if(|settings| settings.get(SCENE) == SceneKind::Solids),
            FLIP_NORMALS.only_if(|settings| settings.get(SCENE) == SceneKind::Leaves),
            TWO_DRAWS.only_if(|settings| settings.get(SCENE) == SceneKind::Glass),
            TOPOLOGY.among(&[
                PrimitiveTopology::TriangleList,
                PrimitiveTopology::LineList,
                PrimitiveTopology::PointList
            ]),
            ROWS,
            SAMPLE_COUNT,
            LIGHT_FROM.with_default(dvec3(-0.5, 0.6, 0.62)),
            BACKGROUND.with_default(Some([0x1d, 0x23, 0x2e])),
            FOV,
            EYE.with_default(scenes::EYE.into()),
            TARGET,
        ]
    },
    featured: &[
        SCENE.key,
        CULL_MODE.key,
        FRONT_FACE.key,
        VIEW.key,
        CAUSE.key,
        CURED.key,
        FACE_ORDER.key,
        FLIP_NORMALS.key,
        TWO_DRAWS.key,
    ],
    scene,
    plan,
    experiments: &[
        Experiment::new("hollow", || vec![CAUSE.to(Cause::NegativeScale)]).inviting(&[
            CAUSE.key,
            CURED.key,
            FRONT_FACE.key,
        ]),
        Experiment::new("leaves", || vec![SCENE.to(SceneKind::Leaves)]).inviting(&[
            CULL_MODE.key,
            FLIP_NORMALS.key,
            SCENE.key,
        ]),
        Experiment::new("glass", || vec![SCENE.to(SceneKind::Glass), CULL_MODE.to(CullMode::None)])
            .inviting(&[TWO_DRAWS.key]),
        Experiment::new("sheet", || vec![SCENE.to(SceneKind::Sheet), CULL_MODE.to(CullMode::None)])
            .inviting(&[CULL_MODE.key]),
    ],
    measurements: &[Measurement {
        name: COMPARISON,
        run: |request| {
            request.compare(Comparison {
                sides: |_| [CullMode::Back, CullMode::None].map(|mode| vec![CULL_MODE.to(mode), TWO_DRAWS.to(false)]),
                passes: &[forward::NAME],
            })
        },
    }],
    labels: Some(labels),
    facts,
    ..Lesson::DEFAULT
};

fn scene(settings: &Settings) -> Scene {
    match settings.get(SCENE) {
        SceneKind::Solids => scenes::solids(settings.get(CAUSE), settings.get(FACE_ORDER) == FaceOrder::BackFirst),
        SceneKind::Leaves => scenes::leaves(),
        SceneKind::Skybox => scenes::skybox(),
        SceneKind::Glass => scenes::glass(),
        SceneKind::Sheet => scenes::sheet(),
    }
}

fn plan(context: Context) -> FramePlan {
    let settings = context.settings;
    let cause = if settings.get(SCENE) == SceneKind::Solids { settings.get(CAUSE) } else { Cause::None };
    let cured = settings.get(CURED);
    let mut plan = lit_frame(context);
    plan.edit_culling(forward::NAME, settings);
    plan.viewing.flip_y = cause == Cause::FlippedY && !cured;
    plan.edit_surfaces(forward::NAME, |surface, state| {
        let pipeline = &mut state.pipeline;
        // The renderer reverses a mirrored node's winding by itself, so that cause is that it forgets to.
        if (cause == Cause::NegativeScale && !cured && surface.mirrored) || (cause == Cause::Exporter && cured) {
            pipeline.primitive.front_face = reversed(pipeline.primitive.front_face);
        }
        if surface.topology == Topology::Triangles {
            pipeline.primitive.topology = settings.get(TOPOLOGY);
        }
        if let Some(block) = &mut pipeline.fragment {
            block.stage.constants.push(("flip_back_normals".into(), settings.get(FLIP_NORMALS).into()));
        }
    });
    if settings.get(TWO_DRAWS) {
        let draws = plan.passes.iter_mut().flat_map(|pass| &mut pass.draws);
        draws.filter(|draw| draw.name == forward::BLENDED).for_each(blend_in_two_draws);
    }
    plan
}

fn blend_in_two_draws(draw: &mut Draw) {
    let DrawKind::Scene { states, .. } = &mut draw.kind else { return };
    // A model's may have two already.
    states.dedup_by_key(|(surface, _)| *surface);
    let halves = states.iter().flat_map(|(surface, state)| backs_then_fronts(state).map(|half| (*surface, half)));
    *states = halves.collect();
}

/// While the sides are tinted, a winding arrow on each triangle of the cube that can be seen.
fn labels(context: Context, plan: &FramePlan) -> Vec<Label> {
    let (settings, scene) = (context.settings, context.scene);
    let has_cube = !context.has_model && settings.get(SCENE) == SceneKind::Solids;
    let Some(DrawKind::Scene { states, .. }) = plan.draw(forward::NAME, SOLID).map(|draw| &draw.kind) else {
        return Vec::new();
    };
    let (Some(cube), Some((_, state))) = (scene.batches.first(), states.first()) else { return Vec::new() };
    let primitive = state.pipeline.primitive;
    if !has_cube || settings.get(VIEW) != View::FrontFacing || !primitive.topology.is_triangles() {
        return Vec::new();
    }
    let eye = scene.fit.world_from_model(settings.get(EYE)).as_vec3();
    let world_from_object = scene.instances[cube.instances.start as usize].world_from_object();
    let triangles = scene.indices_of(cube).as_chunks::<3>().0.iter();
    let label = |(triangle, number): (&[u32; 3], u32)| {
        let [a, b, c] = [0, 1, 2]
            .map(|corner| world_from_object.transform_point3(scene.positions[triangle[corner] as usize].into()));
        let across = (b - a).cross(c - a);
        let counter_clockwise = (across.dot(eye - a) > 0.0) != plan.viewing.flip_y;
        let face = if counter_clockwise == (primitive.front_face == FrontFace::Ccw) { Face::Front } else { Face::Back };
        let is_near_side = across.dot(eye - a) * across.dot(a - Vec3::from(world_from_object.translation)) > 0.0;
        primitive.cull_mode.map_or(is_near_side, |culled| culled != face).then_some(Label::Triangle([a, b, c], number))
    };
    triangles.zip(0..).filter_map(label).collect()
}

fn facts(context: Context, plan: &FramePlan) -> Facts {
    let row = |mode: CullMode| {
        let mut shaded = plan.clone();
        shaded.edit_surfaces(forward::NAME, |_, state| state.pipeline.primitive.cull_mode = mode.face_or(None));
        let mut rasterised = shaded.clone();
        rasterised.edit_surfaces(forward::NAME, |_, state| {
            state
                .pipeline
                .depth_stencil
                .iter_mut()
                .for_each(|depth| depth.depth_compare = Some(CompareFunction::Always));
        });
        let name = Message::new("facts.cullMode").text("mode", mode.name());
        Row {
            name,
            cells: vec![Cell::Counted(rasterised), Cell::Counted(shaded)],
            current: context.settings.get(CULL_MODE) == mode,
        }
    };
    // With two draws, each has its own cull mode, and the table would be about neither.
    let modes = [CullMode::None, CullMode::Back, CullMode::Front];
    Facts {
        columns: &["facts.rasterised", "facts.shaded"],
        rows: if context.settings.get(TWO_DRAWS) { Vec::new() } else { modes.map(row).into() },
        notes: if context.has_model { diagnosis::notes(context.scene) } else { Vec::new() },
    }
}
