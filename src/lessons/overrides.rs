//! Constants that are given when a pipeline is created. They belong to the forward pass's fragment stage.

use glam::{Quat, Vec3, dvec3, vec3};
use serde::Serialize;
use serde_json::{Value as Json, json};

use super::measurements::{Measurement, Request};
use super::queries::{Query, answer};
use super::{Chapter, Experiment, Lesson, Page};
use crate::base::message::{Message, Result};
use crate::base::names::choices;
use crate::base::settings::common::*;
use crate::base::settings::declarations;
use crate::base::settings::{Invalidates, Setting, Settings};
use crate::gpu::compile;
use crate::measure::Bench;
use crate::measure::offscreen::refused;
use crate::passes::{forward, lit_frame};
use crate::plan::Context;
use crate::plan::FramePlan;
use crate::plan::pipeline::PipelineDescription;
use crate::plan::pipeline::Stage;
use crate::plan::pipeline::shaders::{DAYLIGHT, FRAME, INSTANCE, LIGHTING, MATERIAL, SUNLIT, SURFACE, Shader, wgsl};
use crate::rules::{Fix, Rule, Test};
use crate::scene::courtyard::STONE;
use crate::scene::patterns::Pattern;
use crate::scene::{Material, Scene, SceneBuilder, Slot, posed, shapes};

static SHADER: Shader = Shader::new(
    "overrides",
    &[FRAME, INSTANCE, MATERIAL, SURFACE, DAYLIGHT, SUNLIT, LIGHTING, wgsl!("lessons/overrides")],
);

const EXPOSURE_ID: &str = "7";
pub const CONSTANTS: [&str; 3] = ["shadow_samples", "normal_map", EXPOSURE_ID];
choices! {
    pub enum ConstantKey { Id = "id", Name = "name" }
}

pub const EXPOSURE_KEY: Setting<ConstantKey> = Setting::choice("exposure.key");

pub static LESSON: Lesson = Lesson {
    id: "overrides",
    chapter: Chapter::Beyond,
    text: include_str!("text/overrides.json"),
    page: Page { panels: &["constants"], ..Page::DEFAULT },
    settings: || {
        declarations![
            SHADOW_SAMPLES,
            NORMAL_MAP,
            EXPOSURE.invalidating(Invalidates::Plan),
            EXPOSURE_KEY,
            SHADOWS.with_default(true),
            SHADOW_SIZE.with_default(256),
            LIGHT_FROM.with_default(dvec3(-0.8, 0.5, 0.35)),
            SAMPLE_COUNT,
            GROUND.with_default(true),
            BACKGROUND,
            FOV,
            EYE.with_default(dvec3(1.6, 2.7, 5.6)),
            TARGET.with_default(dvec3(0.3, 0.6, 0.0)),
        ]
    },
    featured: &[SHADOW_SAMPLES.key, NORMAL_MAP.key, EXPOSURE.key, EXPOSURE_KEY.key],
    scene,
    plan,
    experiments: &[
        Experiment::new("loop", || vec![SHADOW_SAMPLES.to(1)]),
        Experiment::new("branch", || vec![NORMAL_MAP.to(false)]),
        Experiment::new("number", || vec![EXPOSURE.to(2.0)]).inviting(&[EXPOSURE.key]),
        Experiment::new("name", || vec![EXPOSURE_KEY.to(ConstantKey::Name)]).inviting(&[EXPOSURE_KEY.key]),
    ],
    rules: &[Rule {
        id: "constant-by-name",
        keys: &[EXPOSURE_KEY.key],
        fix: Fix::Reset(&[EXPOSURE_KEY.key]),
        spec: Some("abstract-opdef-validating-gpuprogrammablestage"),
        broken: Test::Settings(|it| it.settings.get(EXPOSURE_KEY) == ConstantKey::Name),
    }],
    queries: &[Query { name: "constants", run: |bench, _| answer(async move { specialization(&bench) }) }],
    measurements: &[Measurement { name: "creation", run: |request| Box::pin(creation(request)) }],
    compiles_ahead: true,
    ..Lesson::DEFAULT
};

/// Every surface has a normal map, so the whole scene takes one pipeline.
fn scene(_: &Settings) -> Scene {
    let mut builder = SceneBuilder::default();
    let maps = builder.pattern_maps(&[(Slot::Normal, Pattern::Fluting)]);
    let [stone, clay, blue] = [(STONE, 0.7), ([0.5, 0.13, 0.05], 0.45), ([0.02, 0.14, 0.42], 0.3)]
        .map(|(color, roughness)| builder.material(Material { maps, ..Material::plain(color, 0.0, roughness) }));
    let column = builder.mesh(&shapes::lathe(&[[0.0, 0.0], [0.36, 0.0], [0.36, 0.5], [0.31, 1.9], [0.0, 1.9]], 36));
    let sphere = builder.mesh(&shapes::sphere(48));
    builder.place(column, stone, posed(Vec3::ONE, Quat::IDENTITY, vec3(-1.3, 0.0, 0.2)));
    builder.place(column, stone, posed(vec3(1.0, 0.55, 1.0), Quat::IDENTITY, vec3(1.3, 0.0, -1.2)));
    builder.place(sphere, clay, posed(Vec3::splat(0.65), Quat::IDENTITY, vec3(0.1, 0.65, 0.1)));
    builder.place(sphere, blue, posed(Vec3::splat(0.34), Quat::IDENTITY, vec3(1.2, 0.34, 1.2)));
    builder.finish()
}

fn plan(context: Context) -> FramePlan {
    let mut plan = lit_frame(context);
    plan.edit_surfaces(forward::NAME, |surface, state| {
        state.pipeline.vertex.stage.module = &SHADER;
        if let Some(block) = &mut state.pipeline.fragment {
            let stage = forward::lighting_stage(context.settings, surface, Stage::new(&SHADER, "shade_exposed"));
            block.stage = stage.with(EXPOSURE_ID, context.settings.get(EXPOSURE));
        }
    });
    plan
}

/// The pipeline that the lesson shows: one with a normal map, if any has. `None` in any other lesson's plan.
pub fn example(plan: &FramePlan) -> Option<&PipelineDescription> {
    let own = plan.pipelines().into_iter().filter(|pipeline| *pipeline.vertex.stage.module == SHADER);
    own.min_by_key(|pipeline| !constants(pipeline).contains(&(CONSTANTS[1], 1.0)))
}

pub fn constants(pipeline: &PipelineDescription) -> Vec<(&'static str, f64)> {
    let all = pipeline.fragment.as_ref().map_or(&[][..], |block| &block.stage.constants);
    CONSTANTS
        .iter()
        .filter_map(|&wanted| all.iter().find(|(key, _)| *key == wanted).map(|&(_, value)| (wanted, value)))
        .collect()
}

/// The same pipeline with an exposure, from a random number below 1, that no cache can have seen.
fn unseen(pipeline: &PipelineDescription, random: f64) -> PipelineDescription {
    let mut pipeline = pipeline.clone();
    let constants = pipeline.fragment.iter_mut().flat_map(|block| &mut block.stage.constants);
    constants.filter(|(key, _)| *key == EXPOSURE_ID).for_each(|(_, value)| *value = 0.5 + random);
    pipeline
}

/// The time to create a pipeline like the one on show, and to create that one again. It follows every change, so it
/// takes no rounds.
async fn creation(Request { bench, host, .. }: &Request<'_>) -> Result<Json> {
    let pipeline = unseen(example(&bench.lesson_plan()).ok_or(Message::new("lesson.notHere"))?, host.random());
    host.ready().await?;
    bench.gpu.finish().await?;
    let (first_ms, _kept) = compile::time(&bench.gpu, &[&pipeline], false).await.map_err(refused)?;
    bench.gpu.check_usable()?;
    let (cached_ms, _) = compile::time(&bench.gpu, &[&pipeline], false).await.map_err(refused)?;
    host.report(1.0);
    Ok(json!({ "firstMs": first_ms, "cachedMs": cached_ms }))
}

/// A module, and the constants that the pipeline on show gives it.
#[derive(Serialize)]
struct Specialization {
    source: String,
    constants: Vec<(&'static str, f64)>,
}

fn specialization(bench: &Bench) -> Result<Specialization> {
    let plan = bench.lesson_plan();
    let pipeline = example(&plan).ok_or(Message::new("lesson.notHere"))?;
    Ok(Specialization { source: pipeline.vertex.stage.source(), constants: constants(pipeline) })
}
