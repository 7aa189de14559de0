//! The reader's own vertex and fragment stages, drawing into two colour attachments.

mod vertices;

use glam::{Quat, Vec3, dvec3, vec3};

use super::annotations::Label;
use super::queries::{PROBE, Query, answer};
use super::{Chapter, Experiment, Lesson, Page, flat};
use crate::base::capabilities::Capabilities;
use crate::base::names::choices;
use crate::base::settings::common::*;
use crate::base::settings::declarations;
use crate::base::settings::{Invalidates, Setting, Settings, Widget};
use crate::passes::shared::{camera_depth, cleared, frame_group, fullscreen_pass, fullscreen_state};
use crate::passes::views;
use crate::plan::Context;
use crate::plan::pipeline::layout::{Binding, GroupLayout};
use crate::plan::pipeline::shaders::{FRAME, FULLSCREEN, Shader, wgsl};
use crate::plan::pipeline::{FragmentBlock, Stage};
use crate::plan::reflection::StageKind;
use crate::plan::{BindGroup, ColorAttachment, FramePlan, RenderPass, Resource, Target, Texture};
use crate::scene::patterns::Pattern;
use crate::scene::{Material, Scene, SceneBuilder, Slot, posed, shapes};
use crate::wgsl::{Contract, KEY, SHADER, user_stage};

static ATTACHMENTS: Shader = Shader::new("attachments", &[FRAME, FULLSCREEN, wgsl!("lessons/stages/attachments")]);

/// It has both outputs, and is drawn before naga has arrived.
const START: &str = wgsl!("lessons/stages/start");
choices! {
    pub enum Show { Both = "both", First = "first", Second = "second" }
}

const SHOW: Setting<Show> = Setting::choice("attachments");
pub const VERTEX: Setting<u32> = Setting::new("vertex", 2)
    .range(0.0, (3 * flat::MAX_TRIANGLES - 1) as f64)
    .invalidating(Invalidates::Uniforms)
    .shown_as(Widget::Typed);

pub static LESSON: Lesson = Lesson {
    id: "stages",
    chapter: Chapter::Vertices,
    text: include_str!("../text/stages.json"),
    page: Page { panels: &["vertex", "signatures"], ..Page::DEFAULT },
    settings: || {
        declarations![
            SHADER.with_default(START.into()),
            SHOW,
            VERTEX,
            SAMPLE_COUNT,
            BACKGROUND.with_default(Some([20, 23, 28])),
            PLAYING,
            TIME,
            FOV,
            EYE.with_default(dvec3(2.0, 2.6, 6.9)),
            TARGET.with_default(dvec3(0.05, -0.25, 0.0)),
        ]
    },
    featured: &[KEY, SHOW.key, VERTEX.key],
    scene,
    plan,
    experiments: &[
        Experiment::new("plain", || vec![SHADER.to(wgsl!("lessons/stages/plain").into()), SHOW.to(Show::First)])
            .inviting(&[KEY]),
        Experiment::new("divide", || vec![SHADER.to(wgsl!("lessons/stages/divide").into()), SHOW.to(Show::First)]),
        Experiment::new("wave", || vec![SHADER.to(wgsl!("lessons/stages/wave").into()), SHOW.to(Show::First)])
            .inviting(&[VERTEX.key]),
        Experiment::new("builtins", || vec![SHADER.to(wgsl!("lessons/stages/builtins").into())]).inviting(&[KEY]),
        Experiment::new("textured", || vec![SHADER.to(wgsl!("lessons/stages/textured").into())]),
    ],
    labels: Some(labels),
    // The editor stands beside it.
    aspect: 1.2,
    max_triangles: Some(flat::MAX_TRIANGLES),
    contract: Some(contract),
    queries: &[Query { name: PROBE, run: |bench, arguments| answer(vertices::probe(bench, arguments)) }],
    ..Lesson::DEFAULT
};

fn scene(_: &Settings) -> Scene {
    let mut builder = SceneBuilder::default();
    let maps = builder.pattern_maps(&[(Slot::BaseColor, Pattern::TestCard([256, 256]))]);
    let [clay, gold, blue] = [[0.85, 0.22, 0.1], [1.0, 0.66, 0.12], [0.08, 0.36, 0.8]]
        .map(|color| builder.material(Material { maps, ..Material::plain(color, 0.0, 1.0) }));
    let [cube, ring, ball] = [shapes::cube(), shapes::torus(0.36, 14), shapes::sphere(10)].map(|it| builder.mesh(&it));
    builder.place(cube, clay, posed(Vec3::splat(1.2), Quat::from_rotation_y(-0.2), vec3(-1.3, 0.0, 0.3)));
    builder.place(ring, gold, posed(Vec3::splat(0.75), Quat::from_rotation_x(1.1), vec3(0.7, 0.3, -0.6)));
    builder.place(ball, blue, posed(Vec3::splat(0.45), Quat::IDENTITY, vec3(0.3, -0.3, 1.1)));
    builder.finish()
}

fn contract(capabilities: &Capabilities) -> Contract {
    Contract {
        stages: vec![StageKind::Vertex, StageKind::Fragment],
        attributes: flat::ATTRIBUTES,
        attachments: 2,
        bindings: flat::BINDINGS.into(),
        needs_glsl: capabilities.glsl,
    }
}

fn plan(context: Context) -> FramePlan {
    let (settings, format) = (context.settings, context.capabilities.canvas_format);
    let colors = ["first", "second"].map(|name| attachment(context, name));
    let (drawn, unwritten) = colors.split_at(outputs(context));
    let mut state = flat::state(context, "yours", user_stage(context), true);
    state.pipeline.fragment =
        Some(FragmentBlock { stage: user_stage(context), targets: vec![Some(format.into()); drawn.len()] });
    let mut plan = flat::plan(context, state, drawn.into());
    plan.passes.extend(unwritten.iter().map(|color| RenderPass {
        name: views::NAME.into(),
        colors: vec![color.clone()],
        ..Default::default()
    }));

    const LAYOUT: GroupLayout = GroupLayout::new("attachments", &[Binding::Texture; 2]);
    let group = BindGroup::of(LAYOUT, &colors.map(|color| Resource::Texture(color.resolved().clone())));
    let stage = Stage::new(&ATTACHMENTS, "show")
        .with("large", settings.get(SHOW) == Show::Second)
        .with("inset", settings.get(SHOW) == Show::Both);
    plan.passes.push(fullscreen_pass(
        views::NAME,
        fullscreen_state(stage, vec![frame_group(), group], format),
        Texture::Output,
    ));
    plan
}

/// WebGPU refuses a target that the shader has no output for, and WebGL2 cannot mask one target alone.
fn outputs(context: Context) -> usize {
    let has_second = context.reflection.is_some_and(|it| it.color_outputs > 1);
    1 + usize::from(has_second || context.settings.get(SHADER) == START)
}

fn attachment(context: Context, name: &'static str) -> ColorAttachment {
    let drawn =
        Target { name: name.into(), format: context.capabilities.canvas_format, ..camera_depth(context.settings) };
    cleared(drawn, context.settings.get(BACKGROUND).unwrap_or_default())
}

fn labels(context: Context, _: &FramePlan) -> Vec<Label> {
    match context.settings.get(SHOW) {
        Show::Both => vec![Label::Overlay([0.82, 0.6], "caption.second")],
        _ => Vec::new(),
    }
}
