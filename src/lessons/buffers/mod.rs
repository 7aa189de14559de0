//! How a vertex buffer's layout turns bytes into a vertex shader's inputs. The bytes stay the same throughout.

mod fetch;

use bytemuck::{Pod, Zeroable};
use wgpu::VertexFormat::{self, Float32, Float32x2, Snorm8x4, Uint32, Unorm8x2, Unorm8x4};
use wgpu::{VertexAttribute, VertexStepMode, vertex_attr_array};

use super::annotations::{Cell, Facts, Row};
use super::queries::{Query, answer};
use super::{Chapter, Experiment, Lesson, Page, placeholder};
use crate::base::message::Message;
use crate::base::settings::common::{BACKGROUND, SAMPLE_COUNT};
use crate::base::settings::{Setting, Settings, Widget, declarations};
use crate::passes::forward;
use crate::passes::shared::draw_state;
use crate::plan::pipeline::fields::{ARRAY_STRIDE, ATTRIBUTES};
use crate::plan::pipeline::layout::{Binding, GroupLayout, VertexBuffer};
use crate::plan::pipeline::shaders::{Shader, wgsl};
use crate::plan::pipeline::{FragmentBlock, Stage, samples};
use crate::plan::uniforms::{Feed, Uniforms, Word};
use crate::plan::{BindGroup, Buffer, BufferData, Call, Context, Draw, FramePlan, RenderPass, Resource};
use crate::rules::{Fix, Rule, Test};

static SHADER: Shader = Shader {
    counter: Some("count"),
    float_inputs: &[("place", &[0, 1]), ("place_copy", &[0, 1, 2])],
    ..Shader::new("buffers", &[wgsl!("lessons/buffers")])
};

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Vertex {
    position: [f32; 2],
    /// Red, green, blue and a spare byte. Since that is 0, a colour misread as a float is nearly 0, and never NaN.
    color: [u8; 4],
}

/// The draw takes three. The fourth leaves room for a stride that is a little too long.
const VERTICES: [Vertex; 4] = [
    Vertex { position: [0.25, 0.75], color: [255, 36, 16, 0] },
    Vertex { position: [-0.75, -0.5], color: [10, 204, 51, 0] },
    Vertex { position: [0.75, -0.75], color: [20, 77, 255, 0] },
    Vertex { position: [-0.75, 0.5], color: [255, 204, 16, 0] },
];
const VERTEX_COUNT: u32 = 3;
/// Where each copy goes, in 127ths.
const SHIFTS: [[i8; 4]; 3] = [[0, 64, 0, 0], [-64, -64, 0, 0], [64, -64, 0, 0]];

const fn format(attribute: usize, default: VertexFormat) -> Setting<VertexFormat> {
    ATTRIBUTES[attribute].format.retyped(default).among(&[Float32x2, Float32, Unorm8x4, Unorm8x2, Snorm8x4, Uint32])
}

const fn offset(attribute: usize, default: u32) -> Setting<u32> {
    ATTRIBUTES[attribute].offset.retyped(default).shown_as(Widget::Usual).among(&[0, 2, 4, 8])
}

const STRIDE: Setting<u32> = ARRAY_STRIDE.retyped(12).shown_as(Widget::Usual).among(&[8, 12, 14, 16, 20]);
const POSITION_FORMAT: Setting<VertexFormat> = format(0, Float32x2);
const POSITION_OFFSET: Setting<u32> = offset(0, 0);
const COLOR_FORMAT: Setting<VertexFormat> = format(1, Unorm8x4);
const COLOR_OFFSET: Setting<u32> = offset(1, 8);
const INSTANCES: Setting<u32> = Setting::new("instanceCount", 1).range(1.0, SHIFTS.len() as f64);
const STEP_MODE: Setting<VertexStepMode> =
    Setting::new("vertex.buffers[1].stepMode", VertexStepMode::Instance).only_if(has_copies);

pub static LESSON: Lesson = Lesson {
    id: "buffers",
    chapter: Chapter::Vertices,
    text: include_str!("../text/buffers.json"),
    page: Page { overlay: Some("bytes"), ..Page::DEFAULT },
    settings: || {
        declarations![
            STRIDE,
            POSITION_FORMAT,
            POSITION_OFFSET,
            COLOR_FORMAT,
            COLOR_OFFSET,
            INSTANCES,
            STEP_MODE,
            BACKGROUND.with_default(Some([0x1d, 0x23, 0x2e])),
        ]
    },
    featured: &[
        STRIDE.key,
        POSITION_FORMAT.key,
        POSITION_OFFSET.key,
        COLOR_FORMAT.key,
        COLOR_OFFSET.key,
        INSTANCES.key,
        STEP_MODE.key,
    ],
    scene: placeholder::scene,
    plan,
    experiments: &[
        Experiment::new("offset", || vec![COLOR_OFFSET.to(0)]),
        Experiment::new("format", || vec![COLOR_FORMAT.to(Unorm8x2)]),
        Experiment::new("stride", || vec![STRIDE.to(16)]),
        Experiment::new("instances", || vec![INSTANCES.to(3)]).inviting(&[STEP_MODE.key]),
    ],
    rules: &[Rule {
        id: "vertex-past-buffer",
        keys: &[STRIDE.key],
        fix: Fix::Reset(&[STRIDE.key]),
        spec: Some("dom-gpurendercommandsmixin-draw"),
        broken: Test::Settings(|it| bytes_needed(it.settings) > size_of_val(&VERTICES) as u64),
    }],
    facts,
    max_triangles: Some(0),
    queries: &[Query { name: "bytes", run: |bench, wanted| answer(fetch::explain(bench, wanted)) }],
    ..Lesson::DEFAULT
};

fn has_copies(settings: &Settings) -> bool {
    settings.get(INSTANCES) > 1
}

fn vertex_layout(settings: &Settings) -> VertexBuffer {
    let attribute = |format, offset: Setting<u32>, shader_location| VertexAttribute {
        format: settings.get(format),
        offset: settings.get(offset).into(),
        shader_location,
    };
    VertexBuffer {
        array_stride: settings.get(STRIDE).into(),
        step_mode: VertexStepMode::Vertex,
        attributes: vec![attribute(POSITION_FORMAT, POSITION_OFFSET, 0), attribute(COLOR_FORMAT, COLOR_OFFSET, 1)],
    }
}

/// The layout and the bytes of each buffer that the draw binds.
fn buffers(settings: &Settings) -> Vec<(VertexBuffer, &'static [u8])> {
    let mut buffers = vec![(vertex_layout(settings), bytemuck::cast_slice(&VERTICES))];
    if has_copies(settings) {
        let layout = VertexBuffer {
            array_stride: size_of_val(&SHIFTS[0]) as u64,
            step_mode: settings.get(STEP_MODE),
            attributes: vertex_attr_array![2 => Snorm8x4].to_vec(),
        };
        buffers.push((layout, bytemuck::cast_slice(&SHIFTS)));
    }
    buffers
}

/// As far as the end of the last vertex's last attribute.
fn bytes_needed(settings: &Settings) -> u64 {
    let layout = vertex_layout(settings);
    let ends = layout.attributes.iter().map(|attribute| attribute.offset + attribute.format.size());
    u64::from(VERTEX_COUNT - 1) * layout.array_stride + ends.max().unwrap_or(0)
}

fn plan(context: Context) -> FramePlan {
    const LAYOUT: GroupLayout = GroupLayout::new("picture", &[Binding::Uniforms]);
    let settings = context.settings;
    let feeds = vec![(0, Feed::Word(Word::Resolution))];
    let resolution = Resource::Uniforms(Uniforms { name: "resolution".into(), bytes: vec![0; 16], feeds });
    let vertex = Stage::new(&SHADER, if has_copies(settings) { "place_copy" } else { "place" });

    let mut state = draw_state(SHADER.name, vertex, vec![BindGroup::of(LAYOUT, &[resolution])], &[]);
    for ((layout, bytes), name) in buffers(settings).into_iter().zip(["vertices", "shifts"]) {
        state.pipeline.vertex.buffers.push(layout);
        state.buffers.push(Buffer::Data(BufferData::of_bytes(name, bytes)));
    }
    state.pipeline.multisample = samples(settings.get(SAMPLE_COUNT));
    state.pipeline.fragment = Some(FragmentBlock {
        stage: Stage::new(&SHADER, "paint"),
        targets: vec![Some(context.capabilities.canvas_format.into())],
    });
    let pass = RenderPass {
        name: forward::NAME.into(),
        colors: vec![forward::color_attachment(context)],
        draws: vec![Draw::direct(state, vec![Call::new(0..VERTEX_COUNT, 0..settings.get(INSTANCES))])],
        ..Default::default()
    };
    FramePlan { passes: vec![pass], ..Default::default() }
}

fn facts(context: Context, _: &FramePlan) -> Facts {
    let bytes = [bytes_needed(context.settings) as u32, size_of_val(&VERTICES) as u32];
    Facts {
        columns: &["facts.bytesNeeded", "facts.bytesHeld"],
        rows: vec![Row { name: Message::new("bytes.vertices"), cells: bytes.map(Cell::Known).into(), current: true }],
        notes: Vec::new(),
    }
}
