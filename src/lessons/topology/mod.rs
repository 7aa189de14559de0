//! How vertices become primitives, and what indices and strips save. Descriptor keys edit the forward pass.

pub mod terrain;

use glam::{DAffine3, DVec3, Vec2, dvec3, vec2};
use terrain::Form;
use wgpu::{CompareFunction, IndexFormat, PrimitiveTopology, VertexStepMode, vertex_attr_array};

use super::annotations::{Cell, Facts, Label, Row};
use super::descriptor::{self, CAMERA, cards};
use super::measurements::{COMPARISON, Measurement};
use super::{Chapter, Experiment, Lesson, Page};
use crate::base::message::Message;
use crate::base::names::Named;
use crate::base::names::choices;
use crate::base::settings::common::*;
use crate::base::settings::declarations;
use crate::base::settings::{Invalidates, Setting, Settings};
use crate::measure::comparison::Comparison;
use crate::passes::forward;
use crate::passes::shared::{camera_depth, draw_state};
use crate::passes::views::Legend;
use crate::plan::Context;
use crate::plan::pipeline::fields::{self, STRIP_INDEX_FORMAT, TOPOLOGY};
use crate::plan::pipeline::layout::VertexBuffer;
use crate::plan::pipeline::shaders::{Shader, wgsl};
use crate::plan::pipeline::{FragmentBlock, PipelineDescription, Stage};
use crate::plan::{
    BindGroup, Buffer, BufferData, Call, DepthAttachment, Draw, DrawState, FramePlan, RenderPass, Resource,
};
use crate::scene::{Material, Scene, SceneBuilder, shapes};

static SHADER: Shader = Shader { counter: Some("count"), ..Shader::new("topology", &[wgsl!("lessons/topology")]) };

const MAX_VERTICES: u32 = 12;

const NAMES: [&str; 5] = [
    "value.terrain.unindexed",
    "value.terrain.cacheOrder",
    "value.terrain.shuffled",
    "value.terrain.strips",
    "value.terrain.restart",
];

choices! {
    pub enum SceneKind { Vertices = "vertices", Quad = "quad", Terrain = "terrain" }

    /// `Auto` is whatever the draw needs.
    pub enum StripFormat { Auto = "auto", Uint16 = "uint16", Uint32 = "uint32" }
}

const SCENE: Setting<SceneKind> = scene_choice().invalidating(Invalidates::Plan);

const VERTEX_COUNT: Setting<u32> = Setting::new("vertexCount", 11).range(0.0, MAX_VERTICES as f64);
const STEP: Setting<u32> = Setting::new("step", MAX_VERTICES).range(1.0, MAX_VERTICES as f64);
const FORM: Setting<Form> = Setting::new("terrain", Form::CacheOrder);
const WAVES: Setting<u32> = Setting::new("waves", 400).among(&[400, 10]);
const INDEX_FORMAT: Setting<IndexFormat> = Setting::choice("indexFormat");
const STRIP_FORMAT: Setting<Option<StripFormat>> = STRIP_INDEX_FORMAT.retyped(Some(StripFormat::Auto));

fn shows_terrain(settings: &Settings) -> bool {
    settings.get(SCENE) == SceneKind::Terrain
}

pub static LESSON: Lesson = Lesson {
    id: "topology",
    chapter: Chapter::Vertices,
    text: include_str!("../text/topology.json"),
    page: Page { panels: &[COMPARISON], ..Page::DEFAULT },
    settings: || {
        declarations![
            SCENE,
            TOPOLOGY.with_default(PrimitiveTopology::TriangleStrip).only_if(|settings| !shows_terrain(settings)),
            VERTEX_COUNT.only_if(|settings| settings.get(SCENE) == SceneKind::Vertices),
            STEP.only_if(|settings| !shows_terrain(settings)),
            FORM.only_if(shows_terrain),
            INDEX_FORMAT.only_if(shows_terrain),
            STRIP_FORMAT,
            WAVES.only_if(shows_terrain),
            CULL_MODE,
            FRONT_FACE,
            ROWS.with_default(Some(180)),
            SAMPLE_COUNT.with_default(1),
            BACKGROUND.with_default(Some([0x1d, 0x23, 0x2e])),
            FOV,
            EYE.with_default(dvec3(0.0, 0.0, 1.9)),
            TARGET,
        ]
    },
    featured: &[SCENE.key, TOPOLOGY.key, VERTEX_COUNT.key, STEP.key, FORM.key, INDEX_FORMAT.key, STRIP_FORMAT.key],
    scene,
    plan,
    experiments: &[
        Experiment::new("list", || vec![TOPOLOGY.to(PrimitiveTopology::TriangleList)]).inviting(&[TOPOLOGY.key]),
        Experiment::new("quad", || vec![SCENE.to(SceneKind::Quad)]),
        Experiment::new("terrain", || vec![SCENE.to(SceneKind::Terrain), FORM.to(Form::Shuffled), ROWS.to(None)])
            .inviting(&[FORM.key]),
        Experiment::new("restart", || {
            vec![SCENE.to(SceneKind::Terrain), FORM.to(Form::Restart), STRIP_FORMAT.to(None), ROWS.to(None)]
        })
        .inviting(&[STRIP_FORMAT.key, INDEX_FORMAT.key, FORM.key]),
    ],
    measurements: &[Measurement {
        name: COMPARISON,
        run: |request| {
            request.compare(Comparison {
                sides: |settings| {
                    // The list in cache order is the yardstick, so while that is chosen, its opposite stands against it.
                    [
                        Some(settings.get(FORM)).filter(|&form| form != FORM.default).unwrap_or(Form::Shuffled),
                        FORM.default,
                    ]
                    .map(|form| {
                        vec![FORM.to(form), SCENE.to(SceneKind::Terrain), STRIP_FORMAT.to(Some(StripFormat::Auto))]
                    })
                },
                passes: &[forward::NAME],
            })
        },
    }],
    legend: |settings| {
        (!shows_terrain(settings) && settings.get(TOPOLOGY).is_triangles()).then_some(Legend::FrontFacing)
    },
    labels: Some(labels),
    facts,
    max_triangles: Some(cards::MAX_TRIANGLES),
    ..Lesson::DEFAULT
};

/// Only a box for near and far to fit. Its radius is 1, so the lesson's units are world units.
fn scene(_: &Settings) -> Scene {
    let mut builder = SceneBuilder::default();
    let (cube, paint) = (builder.mesh(&shapes::cube()), builder.material(Material::default()));
    builder.place(cube, paint, DAffine3::from_scale(DVec3::new(0.75, 0.36, 0.5).normalize() * 2.0));
    builder.finish()
}

/// A zigzag, so that every topology makes something of it.
fn zigzag(index: u32) -> Vec2 {
    vec2(index as f32 * 0.136 - 0.72, if index.is_multiple_of(2) { 0.22 } else { -0.22 })
}

/// `None` unless the terrain is on show.
fn form(context: Context) -> Option<Form> {
    (shows_terrain(context.settings) && !context.has_model).then(|| context.settings.get(FORM))
}

fn plan(context: Context) -> FramePlan {
    let (state, calls) = state_and_calls(context);
    let depth = DepthAttachment::cleared(camera_depth(context.settings));
    let colors = vec![forward::color_attachment(context)];
    let draws = vec![Draw::direct(state, calls)];
    let pass = RenderPass { name: forward::NAME.into(), colors, depth: Some(depth), draws, ..Default::default() };
    FramePlan { passes: vec![pass], ..Default::default() }
}

fn state_and_calls(context: Context) -> (DrawState, Vec<Call>) {
    let (settings, form) = (context.settings, form(context));
    let mut primitive = fields::primitive(settings);
    let index_format = settings.get(INDEX_FORMAT);
    if let Some(form) = form {
        primitive.topology =
            if form.is_strip() { PrimitiveTopology::TriangleStrip } else { PrimitiveTopology::TriangleList };
        if settings.get(STRIP_FORMAT) == Some(StripFormat::Auto) {
            primitive.strip_index_format = form.is_strip().then_some(index_format);
        }
    }

    let flat = VertexBuffer {
        array_stride: 8,
        step_mode: VertexStepMode::Vertex,
        attributes: vertex_attr_array![0 => Float32x2].to_vec(),
    };
    let paint = Stage::new(&SHADER, "paint").with("triangles", primitive.topology.is_triangles());
    let (vertex, fragment, buffer) = match form {
        _ if context.has_model => {
            let stage = |entry_point| Stage::new(&descriptor::SHADER, entry_point);
            (
                stage("from_buffer"),
                stage("shade"),
                fields::vertex_buffer(settings).map(|layout| (layout, cards::VERTICES)),
            )
        }
        Some(form) => (
            Stage::new(&SHADER, "terrain").with("waves", settings.get(WAVES)),
            Stage::new(&SHADER, "paint_land"),
            Some((flat, form.vertex_data())),
        ),
        None if settings.get(SCENE) == SceneKind::Quad => (Stage::new(&SHADER, "quad"), paint, None),
        None => {
            let fill = |_: &Scene| bytemuck::cast_slice(&(0..MAX_VERTICES).map(zigzag).collect::<Vec<_>>()).to_vec();
            (Stage::new(&SHADER, "from_buffer"), paint, Some((flat, BufferData::from_scene("zigzag", fill))))
        }
    };

    let mut state = draw_state(SHADER.name, vertex, vec![BindGroup::of(CAMERA, &[Resource::FrameUniforms])], &[]);
    (state.pipeline.vertex.buffers, state.buffers) =
        buffer.map(|(layout, data)| (layout, Buffer::Data(data))).into_iter().unzip();
    state.indices = form.and_then(|form| form.index_data(index_format)).map(|data| (Buffer::Data(data), index_format));
    state.pipeline.primitive = primitive;
    state.test_depth(settings, CompareFunction::LessEqual, true);
    state.pipeline.fragment =
        Some(FragmentBlock { stage: fragment, targets: vec![Some(context.capabilities.canvas_format.into())] });

    let (first, further) = state.pipeline.assembly();
    let calls = match form {
        _ if context.has_model => vec![Call::once(0..3 * context.scene.triangle_count() as u32)],
        Some(form) => form.calls(),
        None => vec![Call::once(0..(vertices(settings).len() as u32).min(first + further * (settings.get(STEP) - 1)))],
    };
    (state, calls)
}

fn vertices(settings: &Settings) -> Vec<Vec2> {
    match settings.get(SCENE) {
        SceneKind::Quad => (0..4).map(|index| (vec2((index & 1) as f32, (index >> 1) as f32) - 0.5) * 0.6).collect(),
        _ => (0..settings.get(VERTEX_COUNT)).map(zigzag).collect(),
    }
}

/// The pipeline of the plan's one draw, and how many vertices its first call takes.
fn drawn(plan: &FramePlan) -> (&PipelineDescription, u32) {
    let draw = plan.draw(forward::NAME, SHADER.name).and_then(Draw::as_direct);
    let (state, calls) = draw.expect("`plan` makes this draw");
    (&state.pipeline, calls[0].elements.end)
}

fn labels(context: Context, plan: &FramePlan) -> Vec<Label> {
    if context.has_model || form(context).is_some() {
        return Vec::new();
    }
    let (pipeline, count) = drawn(plan);
    let places: Vec<_> = vertices(context.settings).iter().map(|vertex| vertex.extend(0.0)).collect();
    // Beside the vertex, since a point is all that there is to see of it.
    let beside = |place: glam::Vec3| place + glam::Vec3::Y * 0.07f32.copysign(place.y);
    let mut labels: Vec<_> =
        places.iter().zip(0..).map(|(&place, index)| Label::Vertex(beside(place), index)).collect();
    if pipeline.primitive.topology.is_triangles() {
        for number in 0..pipeline.primitives_from(count) {
            let start = (number * pipeline.assembly().1) as usize;
            let turned = pipeline.primitive.topology.is_strip() && number % 2 == 1;
            labels.push(Label::Triangle(
                if turned { [0, 2, 1] } else { [0, 1, 2] }.map(|corner| places[start + corner]),
                number,
            ));
        }
    }
    labels
}

fn facts(context: Context, plan: &FramePlan) -> Facts {
    let settings = context.settings;
    if let Some(shown) = form(context) {
        let format = settings.get(INDEX_FORMAT);
        let row = |(form, name): (Form, _)| Row {
            name: Message::new(name),
            cells: [form.bytes(format), form.calls().len() as u32, form.modelled_runs()].map(Cell::Known).into(),
            current: form == shown,
        };
        return Facts {
            columns: &["facts.bytes", "facts.draws", "facts.runs"],
            rows: Form::ALL.iter().copied().zip(NAMES).map(row).collect(),
            notes: vec![
                Message::new("facts.cacheModel")
                    .number("triangles", terrain::TRIANGLES.into())
                    .number("size", terrain::CACHE_SIZE.into()),
            ],
        };
    }
    let (pipeline, count) = drawn(plan);
    let (shown, mut pipeline) = (pipeline.primitive.topology, pipeline.clone());
    let formulas = ["N", "⌊N/2⌋", "N − 1", "⌊N/3⌋", "N − 2"];
    let rows = PrimitiveTopology::ALL.iter().zip(formulas).map(|(&topology, formula)| {
        pipeline.primitive.topology = topology;
        Row {
            name: Message::new("facts.formula").text("topology", topology.name()).text("formula", formula),
            // With no indices, the vertex shader runs for every vertex.
            cells: [count, pipeline.primitives_from(count), count].map(Cell::Known).into(),
            current: topology == shown,
        }
    });
    Facts { columns: &["facts.vertices", "stat.primitives", "facts.runs"], rows: rows.collect(), notes: Vec::new() }
}
