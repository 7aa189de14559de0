//! Which way a triangle faces, what culling saves, and where it goes wrong. Descriptor keys edit the forward pass.

pub mod diagnosis;
mod scenes;

use wgpu::{CompareFunction, Face};

use super::aids::{Cell, Facts, Label, Row};
use super::{Comparison, Experiment, Lesson};
use crate::message::Message;
use crate::passes::edits::reversed;
use crate::passes::{Context, forward, lit_frame};
use crate::pipeline::fields::TOPOLOGY;
use crate::plan::{Draw, FramePlan};
use crate::scene::{AlphaMode, Scene};
use crate::settings::Value::{Boolean, Color, Vector, Word};
use crate::settings::common::*;
use crate::settings::{Reach, Setting, Settings};

const SCENE: Setting =
    Setting::choice("scene", &[Word("solids"), Word("leaves"), Word("skybox"), Word("glass"), Word("sheet")])
        .reaching(Reach::Scene);
const CULLING: Setting = Setting::choice(CULL_MODE.key, &[Word("back"), Word("none"), Word("front")]);
const CAUSE: Setting =
    Setting::choice("cause", &[Word("none"), Word("negativeScale"), Word("exporter"), Word("flippedY")])
        .reaching(Reach::Scene);
const CURED: Setting = Setting::boolean("cured", false);
const FACE_ORDER: Setting =
    Setting::choice("faceOrder", &[Word("backFirst"), Word("frontFirst")]).reaching(Reach::Scene);
const FLIP_NORMALS: Setting = Setting::boolean("flipNormals", true);
const TWO_DRAWS: Setting = Setting::boolean("twoDraws", false);
const ASSEMBLY: Setting =
    Setting::choice(TOPOLOGY.key, &[Word("triangle-list"), Word("line-list"), Word("point-list")]);

pub static LESSON: Lesson = Lesson {
    id: "culling",
    settings: &[
        SCENE,
        CULLING,
        FRONT_FACE,
        Setting::choice(VIEW.key, &[Word("final"), Word("frontFacing"), Word("overdraw")]),
        CAUSE.only_in(&["solids"]),
        CURED.only_in(&["solids"]),
        FACE_ORDER.only_in(&["solids"]),
        FLIP_NORMALS.only_in(&["leaves"]),
        TWO_DRAWS.only_in(&["glass"]),
        ASSEMBLY,
        ROWS,
        SAMPLE_COUNT,
        LIGHT_FROM.with_default(Vector([-0.5, 0.6, 0.62])),
        BACKGROUND.with_default(Color([0x1d, 0x23, 0x2e])),
        FOV,
        EYE.with_default(Vector([scenes::EYE.x as f64, scenes::EYE.y as f64, scenes::EYE.z as f64])),
        TARGET,
    ],
    featured: &[
        SCENE.key,
        CULLING.key,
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
        Experiment { id: "hollow", changes: &[(CAUSE.key, Word("negativeScale"))] },
        Experiment { id: "leaves", changes: &[(SCENE.key, Word("leaves"))] },
        Experiment { id: "glass", changes: &[(SCENE.key, Word("glass")), (CULLING.key, Word("none"))] },
        Experiment { id: "sheet", changes: &[(SCENE.key, Word("sheet")), (CULLING.key, Word("none"))] },
    ],
    comparison: Some(Comparison {
        sides: |_| ["back", "none"].map(|mode| vec![(CULLING.key, Word(mode)), (TWO_DRAWS.key, Boolean(false))]),
        passes: &[forward::NAME],
    }),
    labels,
    facts,
    ..Lesson::USUAL
};

fn scene(settings: &Settings) -> Scene {
    match settings.word(&SCENE) {
        "solids" => scenes::solids(settings.word(&CAUSE), settings.word(&FACE_ORDER) == "backFirst"),
        "leaves" => scenes::leaves(),
        "skybox" => scenes::skybox(),
        "glass" => scenes::glass(),
        _ => scenes::sheet(),
    }
}

fn plan(context: Context) -> FramePlan {
    let settings = context.settings;
    let cause = if settings.word(&SCENE) == "solids" { settings.word(&CAUSE) } else { "none" };
    let cured = settings.is_on(&CURED);
    let mut plan = lit_frame(context);
    plan.edit_culling(forward::NAME, settings);
    plan.flip_y = cause == "flippedY" && !cured;
    plan.edit_surfaces(forward::NAME, &mut |surface, state| {
        let pipeline = &mut state.pipeline;
        // The renderer reverses a mirrored node's winding by itself, so that cause is that it forgets to.
        if (cause == "negativeScale" && !cured && surface.mirrored) || (cause == "exporter" && cured) {
            pipeline.primitive.front_face = reversed(pipeline.primitive.front_face);
        }
        pipeline.primitive.topology = settings.named(&ASSEMBLY).unwrap_or_default();
        if let Some(block) = &mut pipeline.fragment {
            block.stage.constants.push(("flip_back_normals", settings.is_on(&FLIP_NORMALS).into()));
        }
    });
    if settings.is_on(&TWO_DRAWS) {
        plan.passes.iter_mut().flat_map(|pass| &mut pass.draws).for_each(backs_then_fronts);
    }
    plan
}

fn backs_then_fronts(draw: &mut Draw) {
    let Draw::Scene { states, .. } = draw else { return };
    for index in 0..states.len() {
        if states[index].0.alpha == AlphaMode::Blend {
            let mut fronts = states[index].clone();
            states[index].1.pipeline.primitive.cull_mode = Some(Face::Front);
            fronts.1.pipeline.primitive.cull_mode = Some(Face::Back);
            states.push(fronts);
        }
    }
}

/// Winding arrows on each triangle of the meshes that have few enough to read.
fn labels(context: Context) -> Vec<Label> {
    let scene = context.scene;
    let mut labels = Vec::new();
    if context.has_model
        || context.settings.word(&VIEW) != "frontFacing"
        || context.settings.word(&ASSEMBLY) != "triangle-list"
    {
        return labels;
    }
    for batch in scene
        .batches
        .iter()
        .filter(|batch| batch.indices.len() <= 36 && batch.instances.len() == 1 && !batch.surface.ground)
    {
        let world_from_object = scene.instances[batch.instances.start as usize].world_from_object();
        let triangles = scene.indices[batch.indices.start as usize..batch.indices.end as usize].chunks_exact(3);
        for (triangle, number) in triangles.zip(0..) {
            let corners = [0, 1, 2]
                .map(|corner| world_from_object.transform_point3(scene.positions[triangle[corner] as usize].into()));
            labels.push(Label::Triangle(corners, number));
        }
    }
    labels
}

fn facts(context: Context, plan: &FramePlan) -> Facts {
    let row = |(mode, cull_mode)| {
        let mut shaded = plan.clone();
        shaded.edit_surfaces(forward::NAME, &mut |_, state| state.pipeline.primitive.cull_mode = cull_mode);
        let mut rasterised = shaded.clone();
        rasterised.edit_surfaces(forward::NAME, &mut |_, state| {
            state
                .pipeline
                .depth_stencil
                .iter_mut()
                .for_each(|depth| depth.depth_compare = Some(CompareFunction::Always));
        });
        let name = Message::new("facts.cullMode").text("mode", mode);
        Row {
            name,
            cells: vec![Cell::Counted(rasterised), Cell::Counted(shaded)],
            current: context.settings.word(&CULLING) == mode,
        }
    };
    // With two draws, each has its own cull mode, and the table would be about neither.
    let modes = [("none", None), ("back", Some(Face::Back)), ("front", Some(Face::Front))];
    Facts {
        columns: &["facts.rasterised", "facts.shaded"],
        rows: if context.settings.is_on(&TWO_DRAWS) { Vec::new() } else { modes.map(row).into() },
        notes: if context.has_model { diagnosis::notes(context.scene) } else { Vec::new() },
    }
}
