//! A pipeline description as the code that would create it. Fields that are seldom set appear only when they are.

use wgpu::{
    BlendComponent, ColorTargetState, ColorWrites, DepthStencilState, MultisampleState, PrimitiveState,
    StencilFaceState, VertexAttribute,
};

use super::identifiers::{Identifiers, camel_case};
use super::javascript::{Js, number};
use super::syntax::Node;
use super::webgl::Line;
use crate::plan::pipeline::layout::{GroupLayout, VertexBuffer};
use crate::plan::pipeline::{ComputeDescription, FragmentBlock, PipelineDescription, Stage};

/// With no room on any line, each field has its own.
const ONE_FIELD_TO_A_LINE: usize = 0;

pub fn javascript(pipeline: &PipelineDescription) -> String {
    descriptor(pipeline).javascript().print("const pipeline = device.createRenderPipeline(", ONE_FIELD_TO_A_LINE) + ");"
}

pub fn rust(pipeline: &PipelineDescription) -> String {
    format!("let pipeline = device.create_render_pipeline(&{});", descriptor(pipeline).rust())
}

/// In JavaScript and in Rust.
pub fn compute(pipeline: &ComputeDescription) -> [String; 2] {
    let descriptor = compute_descriptor(pipeline);
    [
        descriptor.javascript().print("const pipeline = device.createComputePipeline(", ONE_FIELD_TO_A_LINE) + ");",
        format!("let pipeline = device.create_compute_pipeline(&{});", descriptor.rust()),
    ]
}

pub(super) fn compute_descriptor(pipeline: &ComputeDescription) -> Node {
    let stage = || stage_fields(&pipeline.compute);
    let structure = |rest: Vec<_>| {
        let head = [("label", Node::option(Some(text(&pipeline.label)))), ("layout", layout(&pipeline.layout))];
        Node::structure("ComputePipelineDescriptor", head.into_iter().chain(rest).collect())
    };
    // WebGPU gives the stage an object of its own, and wgpu does not.
    let nested = structure(vec![("compute", Node::structure("", stage()))]);
    let flat = structure(stage().into_iter().chain([("cache", Node::option(None))]).collect());
    Node::Leaf { javascript: Some(nested.javascript()), rust: flat.rust() }
}

pub(super) fn descriptor(pipeline: &PipelineDescription) -> Node {
    let buffers = pipeline.vertex.buffers.iter().map(|it| Node::option(Some(buffer(it)))).collect();
    let vertex = programmable("VertexState", &pipeline.vertex.stage, ("buffers", Node::List(buffers)));
    let fields = vec![
        ("label", Node::option(Some(text(&pipeline.label)))),
        ("layout", pipeline.layout.as_deref().map_or_else(|| Node::leaf("'auto'", "None"), layout)),
        ("vertex", vertex),
        ("primitive", primitive(&pipeline.primitive)),
        ("depth_stencil", Node::option(pipeline.depth_stencil.as_ref().map(depth_stencil))),
        ("multisample", multisample(&pipeline.multisample)),
        ("fragment", Node::option(pipeline.fragment.as_ref().map(fragment))),
        ("multiview_mask", Node::option(None)),
        ("cache", Node::option(None)),
    ];
    Node::structure("RenderPipelineDescriptor", fields)
}

fn layout(groups: &[GroupLayout]) -> Node {
    let join = |name: fn(&mut Identifiers, &str) -> String| {
        let mut taken = Identifiers::default();
        groups.iter().map(|group| name(&mut taken, &group.label)).collect::<Vec<_>>().join(", ")
    };
    let javascript = join(|taken, label| taken.camel_case(label, "layout"));
    let rust = join(|taken, label| format!("Some(&{})", taken.snake_case(label, "layout")));
    Node::leaf(
        format!("device.createPipelineLayout({{ bindGroupLayouts: [{javascript}] }})"),
        format!(
            "Some(&device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {{\n    \
             bind_group_layouts: &[{rust}],\n    ..Default::default()\n}}))"
        ),
    )
}

fn programmable(rust_type: &'static str, stage: &Stage, last: (&'static str, Node)) -> Node {
    Node::structure(rust_type, stage_fields(stage).into_iter().chain([last]).collect())
}

fn stage_fields(stage: &Stage) -> Vec<(&'static str, Node)> {
    let module = format!("{}_module", stage.module.name.replace(' ', "_"));
    let constants = (!stage.constants.is_empty()).then(|| {
        let object = Js::object(stage.constants.iter().map(|(name, value)| (&**name, Js::Code(number(value)))));
        Node::Leaf { javascript: Some(object), rust: format!("&{:?}", stage.constants) }
    });
    let options = match constants {
        Some(_) => Node::Nested(Box::new(Node::partial("PipelineCompilationOptions", vec![("constants", constants)]))),
        None => Node::only_rust("Default::default()"),
    };
    vec![
        ("module", Node::leaf(camel_case(&module), format!("&{module}"))),
        ("entry_point", Node::option(stage.entry_point.as_deref().map(text))),
        ("compilation_options", options),
    ]
}

fn buffer(buffer: &VertexBuffer) -> Node {
    let attribute = |it: &VertexAttribute| {
        let fields = vec![
            ("format", Node::named(it.format)),
            ("offset", Node::same(it.offset)),
            ("shader_location", Node::same(it.shader_location)),
        ];
        Node::structure("VertexAttribute", fields)
    };
    let fields = vec![
        ("array_stride", Node::same(buffer.array_stride)),
        ("step_mode", Node::named(buffer.step_mode)),
        ("attributes", Node::List(buffer.attributes.iter().map(attribute).collect())),
    ];
    Node::structure("VertexBufferLayout", fields)
}

fn primitive(state: &PrimitiveState) -> Node {
    let cull_mode =
        state.cull_mode.map_or_else(|| Node::leaf("'none'", "None"), |face| Node::option(Some(Node::named(face))));
    let fields = vec![
        ("topology", Some(Node::named(state.topology))),
        ("strip_index_format", state.strip_index_format.map(|format| Node::option(Some(Node::named(format))))),
        ("front_face", Some(Node::named(state.front_face))),
        ("cull_mode", Some(cull_mode)),
        ("unclipped_depth", state.unclipped_depth.then(|| Node::same(true))),
    ];
    Node::partial("PrimitiveState", fields)
}

fn depth_stencil(state: &DepthStencilState) -> Node {
    let face = |face: StencilFaceState| {
        let fields = vec![
            ("compare", Node::named(face.compare)),
            ("fail_op", Node::named(face.fail_op)),
            ("depth_fail_op", Node::named(face.depth_fail_op)),
            ("pass_op", Node::named(face.pass_op)),
        ];
        if face == StencilFaceState::IGNORE {
            Node::only_rust("wgpu::StencilFaceState::IGNORE")
        } else {
            Node::structure("StencilFaceState", fields)
        }
    };
    let mask = |bits: u32| if bits == !0 { Node::only_rust("!0") } else { Node::same(format!("{bits:#x}")) };
    let stencil = vec![
        ("front/stencilFront", face(state.stencil.front)),
        ("back/stencilBack", face(state.stencil.back)),
        ("read_mask/stencilReadMask", mask(state.stencil.read_mask)),
        ("write_mask/stencilWriteMask", mask(state.stencil.write_mask)),
    ];
    let float = |value: f32| {
        if value == 0.0 { Node::only_rust("0.0") } else { Node::leaf(number(value), format!("{value:?}")) }
    };
    let bias = vec![
        (
            "constant/depthBias",
            if state.bias.constant == 0 { Node::only_rust(0) } else { Node::same(state.bias.constant) },
        ),
        ("slope_scale/depthBiasSlopeScale", float(state.bias.slope_scale)),
        ("clamp/depthBiasClamp", float(state.bias.clamp)),
    ];
    let fields = vec![
        ("format", Node::named(state.format)),
        ("depth_write_enabled", Node::option(state.depth_write_enabled.map(Node::same))),
        ("depth_compare", Node::option(state.depth_compare.map(Node::named))),
        ("stencil", Node::Nested(Box::new(Node::structure("StencilState", stencil)))),
        ("bias", Node::Nested(Box::new(Node::structure("DepthBiasState", bias)))),
    ];
    Node::structure("DepthStencilState", fields)
}

fn multisample(state: &MultisampleState) -> Node {
    let fields = vec![
        ("count", Some(Node::same(state.count))),
        ("mask", (state.mask as u32 != !0).then(|| Node::same(format!("{:#x}", state.mask)))),
        ("alpha_to_coverage_enabled", state.alpha_to_coverage_enabled.then(|| Node::same(true))),
    ];
    Node::partial("MultisampleState", fields)
}

fn fragment(block: &FragmentBlock) -> Node {
    let targets = block.targets.iter().map(|it| Node::option(it.as_ref().map(target))).collect();
    programmable("FragmentState", &block.stage, ("targets", Node::List(targets)))
}

fn target(state: &ColorTargetState) -> Node {
    let component = |it: BlendComponent| {
        let fields = vec![
            ("operation", Node::named(it.operation)),
            ("src_factor", Node::named(it.src_factor)),
            ("dst_factor", Node::named(it.dst_factor)),
        ];
        Node::structure("BlendComponent", fields)
    };
    let blend = state
        .blend
        .map(|it| Node::structure("BlendState", vec![("color", component(it.color)), ("alpha", component(it.alpha))]));
    let write_mask = match state.write_mask.bits() {
        _ if state.write_mask == ColorWrites::ALL => Node::only_rust("wgpu::ColorWrites::ALL"),
        bits => Node::leaf(format!("{bits:#06b}"), format!("wgpu::ColorWrites::from_bits_truncate({bits:#06b})")),
    };
    let fields =
        vec![("format", Node::named(state.format)), ("blend", Node::option(blend)), ("write_mask", write_mask)];
    Node::structure("ColorTargetState", fields)
}

fn text(text: &str) -> Node {
    Node::Leaf { javascript: Some(Js::text(text)), rust: format!("{text:?}") }
}

/// The descriptor's own listing, with the path of each line.
pub fn descriptor_lines(javascript: &str) -> Vec<Line> {
    let mut open: Vec<(usize, &str)> = Vec::new();
    let line = |code: &'_ str, open: &Vec<(usize, &str)>| Line {
        field: open.iter().map(|(_, key)| *key).collect::<Vec<_>>().join("."),
        code: code.into(),
    };
    let mut lines = Vec::new();
    for code in javascript.lines() {
        let indent = code.len() - code.trim_start().len();
        open.retain(|&(outer, _)| outer < indent);
        let key =
            code.trim_start().split_once(':').map(|(key, _)| key).filter(|key| key.chars().all(char::is_alphanumeric));
        open.extend(key.map(|key| (indent, key)));
        lines.push(line(code, &open));
    }
    lines
}
