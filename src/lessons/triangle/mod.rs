//! One triangle, followed through the pipeline. It is really drawn into a target of 16 × 16 pixels, which
//! [`magnifier`] then enlarges. The pipeline grows with the stage on show: it culls, tests and blends only from there on.

mod magnifier;

use glam::{Vec2, vec2};
use wgpu::CompareFunction::{self, Always, Greater, Less};
use wgpu::{BlendState, ColorTargetState, PrimitiveTopology, TextureFormat, VertexStepMode, vertex_attr_array};

use super::queries::{Query, answer};
use super::{Chapter, Experiment, Lesson, Page, placeholder};
use crate::base::names::choices;
use crate::base::settings::common::{CULL_MODE, CullMode};
use crate::base::settings::{Setting, Settings, declarations};
use crate::base::text::Text;
use crate::passes::forward;
use crate::passes::shared::{clear_color, draw_state};
use crate::plan::pipeline::fields::DEPTH_COMPARE;
use crate::plan::pipeline::layout::VertexBuffer;
use crate::plan::pipeline::shaders::{Shader, wgsl};
use crate::plan::pipeline::{FragmentBlock, Stage, depth_test};
use crate::plan::{
    Buffer, BufferData, Call, ColorAttachment, Context, DepthAttachment, Draw, FramePlan, RenderPass, Size, Target,
    Texture,
};

static TRIANGLE: Shader =
    Shader { counter: Some("count"), ..Shader::new("triangle", &[wgsl!("lessons/triangle/triangle")]) };
static BARS: Shader = Shader::new("bars", &[wgsl!("lessons/triangle/bars")]);

/// Of the target, in pixels.
const SIDE: u32 = 16;
const DEPTH: Target = Target::new(Text::Static("depth"), Size::Fixed([SIDE; 2]), TextureFormat::Depth24Plus, 1);
const CLEAR: [u8; 3] = [0x22, 0x28, 0x34];
/// Of the three vertices, in linear light.
const COLORS: [[f32; 3]; 3] = [[1.0, 0.07, 0.04], [0.02, 0.7, 0.08], [0.04, 0.22, 1.0]];

choices! {
    /// In the order in which a triangle meets them.
    #[derive(PartialOrd)]
    pub enum PipelineStage {
        Vertex = "vertex",
        Clipping = "clipping",
        Facing = "facing",
        Rasterizer = "rasterizer",
        Interpolation = "interpolation",
        Fragment = "fragment",
        DepthTest = "depthTest",
        Blending = "blending",
    }
}
use PipelineStage::*;

/// With none, the picture is just a finished triangle.
const STAGE: Setting<Option<PipelineStage>> = Setting::new("stage", None);
const CULL: Setting<CullMode> = CULL_MODE.only_if(|settings| has_reached(settings, Facing));
const COMPARE: Setting<CompareFunction> =
    DEPTH_COMPARE.retyped(Less).among(&[Less, Greater, Always]).only_if(|settings| has_reached(settings, DepthTest));

/// A vertex can leave the target, and still be in the picture.
const fn coordinates(x: Setting<f64>, y: Setting<f64>) -> [Setting<f64>; 2] {
    [x.range(-1.9, 1.9), y.range(-1.1, 1.1)]
}

const A: [Setting<f64>; 2] = coordinates(Setting::new("a.x", -0.75), Setting::new("a.y", -0.5));
const B: [Setting<f64>; 2] = coordinates(Setting::new("b.x", 0.75), Setting::new("b.y", -0.75));
const C: [Setting<f64>; 2] = coordinates(Setting::new("c.x", -0.25), Setting::new("c.y", 0.75));

pub static LESSON: Lesson = Lesson {
    id: "triangle",
    chapter: Chapter::Start,
    text: include_str!("../text/triangle.json"),
    page: Page { overlay: Some("corners"), ..Page::DEFAULT },
    settings: || declarations![STAGE, CULL.with_default(CullMode::Back), COMPARE, A[0], A[1], B[0], B[1], C[0], C[1]],
    featured: &[STAGE.key, CULL.key, COMPARE.key],
    scene: placeholder::scene,
    plan,
    experiments: &[
        Experiment::new("clipped", || vec![STAGE.to(Some(Clipping)), B[0].to(1.5)]),
        Experiment::new("culled", || {
            vec![STAGE.to(Some(Facing)), A[0].to(0.75), A[1].to(-0.75), B[0].to(-0.75), B[1].to(-0.5)]
        })
        .inviting(&[CULL.key]),
        Experiment::new("thin", || vec![STAGE.to(Some(Rasterizer)), C[0].to(0.75), C[1].to(-0.68)]),
        Experiment::new("greater", || vec![STAGE.to(Some(DepthTest)), COMPARE.to(Greater)]),
    ],
    labels: Some(magnifier::labels),
    max_triangles: Some(0),
    queries: &[Query { name: "pixelHistory", run: |bench, arguments| answer(magnifier::history(bench, arguments)) }],
    is_about_pixels: true,
    ..Lesson::DEFAULT
};

fn has_reached(settings: &Settings, stage: PipelineStage) -> bool {
    settings.get(STAGE) >= Some(stage)
}

fn corners(settings: &Settings) -> [Vec2; 3] {
    [A, B, C].map(|[x, y]| vec2(settings.get(x) as f32, settings.get(y) as f32))
}

fn cull_mode(settings: &Settings) -> Option<wgpu::Face> {
    settings.get(CULL).face_or(None).filter(|_| has_reached(settings, Facing))
}

fn plan(context: Context) -> FramePlan {
    let pixels = Target::new("pixels".into(), DEPTH.size, context.capabilities.canvas_format, 1);
    let mut passes = small_passes(context, Texture::Target(pixels.clone()));
    passes.push(magnifier::pass(context, Texture::Target(pixels)));
    FramePlan { passes, ..Default::default() }
}

/// All that is drawn at 16 × 16: the triangle, and before it, from the depth test on, two bars to test it against.
fn small_passes(context: Context, pixels: Texture) -> Vec<RenderPass> {
    let pass = |name: &'static str, draw, clear, depth| RenderPass {
        name: name.into(),
        colors: vec![ColorAttachment::new(pixels.clone(), clear)],
        depth,
        draws: vec![draw],
        ..Default::default()
    };
    let clear = Some(clear_color(CLEAR));
    if !has_reached(context.settings, DepthTest) {
        return vec![pass(forward::NAME, triangle(context), clear, None)];
    }
    vec![
        pass(BARS.name, bars(context), clear, Some(DepthAttachment::cleared(DEPTH))),
        pass(forward::NAME, triangle(context), None, Some(DepthAttachment::loaded(DEPTH))),
    ]
}

fn triangle(Context { settings, capabilities, .. }: Context) -> Draw {
    let vertex = |(corner, [red, green, blue]): (Vec2, [f32; 3])| [corner.x, corner.y, red, green, blue];
    let vertices: Vec<_> = corners(settings).into_iter().zip(COLORS).map(vertex).collect();
    let mut state = draw_state(TRIANGLE.name, Stage::new(&TRIANGLE, "place"), Vec::new(), &[]);
    state.buffers = vec![Buffer::Data(BufferData::of_bytes("corners", bytemuck::cast_slice(&vertices)))];

    let entry_point = match settings.get(STAGE) {
        Some(Rasterizer) => "plain",
        Some(Fragment | DepthTest | Blending) => "striped",
        _ => "mixed",
    };
    let blend = has_reached(settings, Blending).then_some(BlendState::ALPHA_BLENDING);
    let pipeline = &mut state.pipeline;
    pipeline.vertex.buffers = vec![VertexBuffer {
        array_stride: size_of_val(&vertices[0]) as u64,
        step_mode: VertexStepMode::Vertex,
        attributes: vertex_attr_array![0 => Float32x2, 1 => Float32x3].to_vec(),
    }];
    pipeline.primitive.cull_mode = cull_mode(settings);
    pipeline.depth_stencil =
        has_reached(settings, DepthTest).then(|| depth_test(DEPTH.format, settings.get(COMPARE), true));
    pipeline.fragment = Some(FragmentBlock {
        stage: Stage::new(&TRIANGLE, entry_point),
        targets: vec![Some(ColorTargetState { blend, ..capabilities.canvas_format.into() })],
    });
    Draw::direct(state, vec![Call::once(0..3)])
}

fn bars(context: Context) -> Draw {
    let mut state = draw_state(BARS.name, Stage::new(&BARS, "place"), Vec::new(), &[]);
    let targets = vec![Some(context.capabilities.canvas_format.into())];
    state.pipeline.primitive.topology = PrimitiveTopology::TriangleStrip;
    state.pipeline.depth_stencil = Some(depth_test(DEPTH.format, Less, true));
    state.pipeline.fragment = Some(FragmentBlock { stage: Stage::new(&BARS, "paint"), targets });
    Draw::direct(state, vec![Call::new(0..4, 0..2)])
}
