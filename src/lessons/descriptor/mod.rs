//! One pipeline with every field open to the student. Descriptor keys edit the forward pass, whose one draw it is.

pub mod cards;

use OfPass::{Absent, Fixed, Linked};
use glam::dvec3;
use wgpu::{BlendFactor, CompareFunction, StencilFaceState, TextureFormat};

use super::queries::TAKE_HOME;
use super::{Chapter, Experiment, Lesson, Page};
use crate::base::names::{Named, choices};
use crate::base::settings::common::{BACKGROUND, CULL_MODE, EYE, FOV, FRONT_FACE, SAMPLE_COUNT, TARGET};
use crate::base::settings::declarations;
use crate::base::settings::{Declaration, Kind, Setting, SettingType, Settings, Value, Widget};
use crate::passes::shared::{cleared, draw_state, fullscreen_pass, fullscreen_state, source_group};
use crate::passes::views::Legend;
use crate::passes::{forward, views};
use crate::plan::Context;
use crate::plan::pipeline::fields::{self, *};
use crate::plan::pipeline::layout::{Binding, GroupLayout};
use crate::plan::pipeline::shaders::{Shader, wgsl};
use crate::plan::pipeline::{FragmentBlock, PipelineDescription, Stage, VertexBlock, depth_test, samples};
use crate::plan::{
    BindGroup, Buffer, Call, DepthAttachment, Draw, DrawState, DynamicState, FramePlan, GroupContents, RenderPass,
    Resource, Size, Target, Texture,
};

pub static SHADER: Shader = Shader {
    counter: Some("count"),
    float_inputs: &[("from_buffer", &[0, 1, 2])],
    ..Shader::new("descriptor", &[wgsl!("lessons/descriptor")])
};
pub static PRESENT: Shader = Shader::new("present", &[wgsl!("lessons/present")]);
pub static DEPTH_BANDS: Shader = Shader::new("depth bands", &[wgsl!("lessons/depth_bands")]);
pub const CAMERA: GroupLayout = GroupLayout::new("camera", &[Binding::Uniforms]);

choices! {
    pub enum Layout { Explicit = "explicit", Auto = "auto" }

    enum VertexEntry { FromBuffer = "from_buffer", FromIndices = "from_indices" }

    enum FragmentEntry { Shade = "shade", ShowSides = "show_sides" }

    /// Whose layout the bind group is made with: the pipeline's own, or one that other pipelines could share.
    pub enum GroupSource { Own = "own", Shared = "shared" }
}

/// A property of the pass, which follows the pipeline until the student unlinks it.
#[derive(Clone, Copy)]
enum OfPass<T> {
    Linked,
    /// The pass has no such attachment.
    Absent,
    Fixed(T),
}

impl<T> OfPass<T> {
    fn or_linked(self, of_pipeline: Option<T>) -> Option<T> {
        match self {
            Self::Linked => of_pipeline,
            Self::Absent => None,
            Self::Fixed(value) => Some(value),
        }
    }
}

impl<T: SettingType> SettingType for OfPass<T> {
    type Present = Self;

    fn kind(range: [f64; 2]) -> Kind {
        T::kind(range)
    }

    fn to_value(&self) -> Value {
        match self {
            Self::Linked => Value::Text("linked".into()),
            Self::Absent => Value::Text("none".into()),
            Self::Fixed(value) => value.to_value(),
        }
    }

    fn from_value(value: &Value) -> Option<Self> {
        [Self::Linked, Self::Absent]
            .into_iter()
            .find(|it| it.to_value() == *value)
            .or(T::from_value(value).map(Self::Fixed))
    }
}

pub const LAYOUT: Setting<Layout> = Setting::choice("layout");
const VERTEX_ENTRY: Setting<Option<VertexEntry>> = Setting::new("vertex.entryPoint", Some(VertexEntry::FromBuffer));
const SCALE: Setting<f64> = Setting::new("vertex.constants.scale", 1.0).range(0.2, 3.0).omitted();
const FRAGMENT_ENTRY: Setting<Option<FragmentEntry>> =
    Setting::new("fragment.entryPoint", Some(FragmentEntry::Shade)).only_if(has_fragment);
const HOLE_SIZE: Setting<f64> =
    Setting::new("fragment.constants.hole_size", 0.36).range(0.0, 0.65).omitted().only_if(has_fragment);

const PASS_COLOR: Setting<OfPass<TextureFormat>> = Setting::new("pass.colorFormat", Linked).among(&[
    Linked,
    Absent,
    Fixed(TextureFormat::Rgba8UnormSrgb),
    Fixed(TextureFormat::Rgba8Unorm),
    Fixed(TextureFormat::Rgba16Float),
]);
const PASS_DEPTH: Setting<OfPass<TextureFormat>> = Setting::new("pass.depthStencilFormat", Linked).among(&[
    Linked,
    Absent,
    Fixed(TextureFormat::Depth24Plus),
    Fixed(TextureFormat::Depth24PlusStencil8),
    Fixed(TextureFormat::Depth32Float),
]);
const PASS_SAMPLES: Setting<OfPass<u32>> =
    Setting::new("pass.sampleCount", Linked).among(&[Linked, Fixed(1), Fixed(4)]);
pub const BIND_GROUP: Setting<GroupSource> = Setting::choice("pass.bindGroup");
const STENCIL_REFERENCE: Setting<u32> =
    Setting::new("pass.stencilReference", 0).range(0.0, 255.0).shown_as(Widget::Typed);
const BLEND_CONSTANT: Setting<f64> = Setting::new("pass.blendConstant", 0.5).range(0.0, 1.0);

/// The name of the student's pipeline, and so of its draw.
const LABEL: &str = "descriptor";

fn settings() -> Vec<Declaration> {
    let attribute = |it: AttributeFields| declarations![it.format, it.offset, it.location];
    let stencil = |it: StencilFields| declarations![it.compare, it.fail_op, it.depth_fail_op, it.pass_op];
    let blend = |it: BlendFields, source| {
        declarations![
            it.operation,
            it.src_factor.with_default(source),
            it.dst_factor.with_default(BlendFactor::OneMinusSrcAlpha)
        ]
    };
    [
        declarations![LAYOUT, VERTEX_ENTRY, SCALE, BUFFERS, ARRAY_STRIDE, STEP_MODE.omitted()],
        ATTRIBUTES.map(attribute).concat(),
        declarations![
            TOPOLOGY.omitted(),
            STRIP_INDEX_FORMAT,
            FRONT_FACE.omitted(),
            CULL_MODE.omitted(),
            UNCLIPPED_DEPTH.omitted()
        ],
        declarations![DEPTH_STENCIL, DEPTH_FORMAT, DEPTH_WRITE, DEPTH_COMPARE],
        declarations![DEPTH_BIAS.omitted().shown_as(Widget::Typed), SLOPE_SCALE.omitted(), BIAS_CLAMP.omitted()],
        [STENCIL_FRONT, STENCIL_BACK].map(stencil).concat(),
        declarations![STENCIL_READ_MASK, STENCIL_WRITE_MASK],
        // Left out, it is 1. The lesson starts with 4.
        declarations![SAMPLE_COUNT.among(&[1, 2, 4, 8]).with_default(1).omitted().with_default(4)],
        declarations![SAMPLE_MASK, ALPHA_TO_COVERAGE.omitted()],
        declarations![FRAGMENT, FRAGMENT_ENTRY, HOLE_SIZE, COLOR_FORMAT, WRITE_MASK, BLEND],
        blend(BLEND_COLOR, BlendFactor::SrcAlpha),
        blend(BLEND_ALPHA, BlendFactor::One),
        declarations![PASS_COLOR, PASS_DEPTH, PASS_SAMPLES, BIND_GROUP, STENCIL_REFERENCE, BLEND_CONSTANT],
        declarations![
            BACKGROUND.with_default(Some([0x1d, 0x23, 0x2e])),
            FOV,
            EYE.with_default(dvec3(2.9, 3.2, 6.0)),
            TARGET.with_default(dvec3(0.0, 0.55, 0.0))
        ],
    ]
    .concat()
}

pub static LESSON: Lesson = Lesson {
    id: "descriptor",
    chapter: Chapter::Frames,
    text: include_str!("../text/descriptor.json"),
    page: Page { is_about_code: true, ..Page::DEFAULT },
    settings,
    featured: &[TOPOLOGY.key, CULL_MODE.key, DEPTH_WRITE.key, DEPTH_COMPARE.key, SAMPLE_COUNT.key, BLEND.key],
    // In the order of the specification's descriptor.
    sections: &["layout", "vertex", "primitive", "depthStencil", "multisample", "fragment", "pass"],
    scene: cards::scene,
    plan,
    experiments: &[
        Experiment::new("noDepth", || vec![DEPTH_STENCIL.to(false)]).seen_from_its_camera(),
        Experiment::new("noFragment", || vec![FRAGMENT.to(false)]),
        Experiment::new("noBuffers", || vec![BUFFERS.to(false), VERTEX_ENTRY.to(Some(VertexEntry::FromIndices))]),
        Experiment::new("auto", || vec![LAYOUT.to(Layout::Auto), BIND_GROUP.to(GroupSource::Shared)]),
    ],
    legend: |settings| match (settings.get(FRAGMENT), settings.get(FRAGMENT_ENTRY)) {
        (false, _) if settings.get(DEPTH_FORMAT).has_depth_aspect() => Some(Legend::Depth),
        (true, Some(FragmentEntry::ShowSides)) => Some(Legend::FrontFacing),
        _ => None,
    },
    queries: &[TAKE_HOME],
    max_triangles: Some(cards::MAX_TRIANGLES),
    ..Lesson::DEFAULT
};

fn pipeline(settings: &Settings) -> PipelineDescription {
    let stage = |entry_point: Option<&'static str>, constant: Setting<f64>, name: &'static str| Stage {
        module: &SHADER,
        text: None,
        entry_point: entry_point.map(Into::into),
        constants: Vec::from_iter(settings.given(constant).map(|value| (name.into(), value))),
    };
    PipelineDescription {
        label: LABEL.into(),
        layout: (settings.get(LAYOUT) == Layout::Explicit).then(|| vec![CAMERA]),
        vertex: VertexBlock {
            stage: stage(settings.get(VERTEX_ENTRY).map(Named::name), SCALE, "scale"),
            buffers: vertex_buffer(settings).into_iter().collect(),
        },
        primitive: fields::primitive(settings),
        depth_stencil: fields::depth_stencil(settings),
        multisample: fields::multisample(settings),
        fragment: settings.get(FRAGMENT).then(|| FragmentBlock {
            stage: stage(settings.get(FRAGMENT_ENTRY).map(Named::name), HOLE_SIZE, "hole_size"),
            targets: vec![Some(color_target(settings))],
        }),
    }
}

fn plan(context: Context) -> FramePlan {
    let settings = context.settings;
    let pipeline = pipeline(settings);

    let samples = settings.get(PASS_SAMPLES).or_linked(None).unwrap_or(pipeline.multisample.count);
    let target = |name: &'static str, format| Target::new(name.into(), Size::OfOutput, format, samples);
    let color_format = settings.get(PASS_COLOR).or_linked(pipeline.target().map(|target| target.format));
    let depth_format = settings.get(PASS_DEPTH).or_linked(pipeline.depth_stencil.as_ref().map(|depth| depth.format));
    let background = settings.get(BACKGROUND).unwrap_or_default();
    let color = color_format.map(|format| cleared(target("color", format), background));
    let depth = depth_format.map(|format| target("depth", format));
    let bands = depth.clone().filter(|_| color.is_none() && [1, 4].contains(&samples)).map(depth_bands);
    let picture = color.iter().chain(bands.iter().flat_map(|pass| &pass.colors)).next().map(|it| it.resolved().clone());

    let call = match (settings.get(VERTEX_ENTRY), pipeline.vertex.buffers.first()) {
        (Some(VertexEntry::FromBuffer), Some(buffer)) => Call::once(0..cards::vertices_that_fit(context.scene, buffer)),
        _ => Call::new(0..3, 0..12),
    };
    let layout = (settings.get(BIND_GROUP) == GroupSource::Shared).then_some(CAMERA);
    let groups =
        vec![BindGroup { name: CAMERA.label, layout, contents: GroupContents::Of(vec![Resource::FrameUniforms]) }];
    let buffers = pipeline.vertex.buffers.iter().map(|_| Buffer::Data(cards::VERTICES)).collect();
    let grey = settings.get(BLEND_CONSTANT);
    let dynamic = DynamicState {
        stencil_reference: Some(settings.get(STENCIL_REFERENCE)),
        blend_constant: Some(wgpu::Color { r: grey, g: grey, b: grey, a: grey }),
    };

    let mut passes = vec![RenderPass {
        name: forward::NAME.into(),
        colors: Vec::from_iter(color),
        depth: depth.map(DepthAttachment::cleared),
        draws: vec![Draw::direct(DrawState { pipeline, groups, buffers, indices: None, dynamic }, vec![call])],
        ..Default::default()
    }];
    passes.extend(bands);
    if let Some(picture) = picture {
        let source = source_group(picture);
        let state = fullscreen_state(Stage::new(&PRESENT, "present"), vec![source], context.capabilities.canvas_format);
        passes.push(fullscreen_pass(views::NAME, state, Texture::Output));
    }
    FramePlan { passes, ..Default::default() }
}

/// With no colour target, the picture is of what the pipeline did write: depth, or else stencil.
fn depth_bands(depth: Target) -> RenderPass {
    let color = Target { name: "color".into(), format: TextureFormat::Rgba8UnormSrgb, ..depth.clone() };
    let mut test = depth_test(depth.format, CompareFunction::Greater, false);
    if !depth.format.has_depth_aspect() {
        let written = StencilFaceState { compare: CompareFunction::NotEqual, ..StencilFaceState::IGNORE };
        (test.depth_compare, test.stencil.front, test.stencil.back) = (None, written, written);
    }
    let mut state = draw_state(DEPTH_BANDS.name, Stage::new(&DEPTH_BANDS, "sheet"), vec![], &[]);
    state.pipeline.depth_stencil = Some(test);
    state.pipeline.multisample = samples(depth.samples);
    state.pipeline.fragment =
        Some(FragmentBlock { stage: Stage::new(&DEPTH_BANDS, "paint"), targets: vec![Some(color.format.into())] });
    RenderPass {
        name: views::NAME.into(),
        colors: vec![cleared(color, [0; 3])],
        depth: Some(DepthAttachment::loaded(depth)),
        draws: vec![Draw::direct(state, vec![Call::new(0..3, 0..32)])],
        ..Default::default()
    }
}
