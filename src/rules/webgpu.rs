//! WebGPU's own rules, block by block, and then what a device lacks.

use wgpu::TextureFormat::Depth24PlusStencil8;
use wgpu::TextureFormatFeatureFlags as Ability;
use wgpu::{
    BlendComponent, BlendFactor, BlendOperation, ColorTargetState, CompareFunction, DepthStencilState, IndexFormat,
    StencilFaceState, StencilOperation, TextureFormat, TextureUsages, VertexAttribute,
};

use super::Test::{Attribute, Draw};
use super::{Drawn, Fix, Rule};
use crate::base::names::Named;
use crate::base::settings::common::{FAR, NEAR, SAMPLE_COUNT};
use crate::base::settings::{Change, Value};

use crate::plan::pipeline::layout::VertexBuffer;
use crate::plan::pipeline::{PipelineDescription, Stage, fields};
use crate::plan::uniforms::Scalar;
use crate::plan::{GroupContents, formats};

const STRIDE: &str = fields::ARRAY_STRIDE.key;
const FORMAT: &str = "vertex.buffers[0].attributes[#].format";
const OFFSET: &str = "vertex.buffers[0].attributes[#].offset";
const LOCATIONS: [&str; 3] =
    [fields::ATTRIBUTES[0].location.key, fields::ATTRIBUTES[1].location.key, fields::ATTRIBUTES[2].location.key];
const TOPOLOGY: &str = fields::TOPOLOGY.key;
const STRIP_FORMAT: &str = fields::STRIP_INDEX_FORMAT.key;
const UNCLIPPED: &str = fields::UNCLIPPED_DEPTH.key;
const DEPTH_FORMAT: &str = fields::DEPTH_FORMAT.key;
const DEPTH_WRITE: &str = fields::DEPTH_WRITE.key;
const DEPTH_COMPARE: &str = fields::DEPTH_COMPARE.key;
const BIASES: [&str; 3] = [fields::DEPTH_BIAS.key, fields::SLOPE_SCALE.key, fields::BIAS_CLAMP.key];
const COUNT: &str = SAMPLE_COUNT.key;
const COVERAGE: &str = fields::ALPHA_TO_COVERAGE.key;
const COLOR_FORMAT: &str = fields::COLOR_FORMAT.key;
const BLEND: &str = fields::BLEND.key;
const FILTERS: [&str; 3] = [fields::MAG_FILTER.key, fields::MIN_FILTER.key, fields::MIPMAP_FILTER.key];
const ANISOTROPY: &str = fields::ANISOTROPY.key;

const OF_PIPELINE: Option<&str> = Some("abstract-opdef-validating-gpurenderpipelinedescriptor");
const OF_ENTRY_POINT: Option<&str> = Some("abstract-opdef-get-the-entry-point");
const OF_VERTEX: Option<&str> = Some("abstract-opdef-validating-gpuvertexstate");
const OF_BUFFER: Option<&str> = Some("abstract-opdef-validating-gpuvertexbufferlayout");
const OF_PRIMITIVE: Option<&str> = Some("abstract-opdef-validating-gpuprimitivestate");
const OF_DEPTH: Option<&str> = Some("abstract-opdef-validating-gpudepthstencilstate");
const OF_MULTISAMPLE: Option<&str> = Some("abstract-opdef-validating-gpumultisamplestate");
const OF_FRAGMENT: Option<&str> = Some("abstract-opdef-validating-gpufragmentstate");
const OF_DRAW: Option<&str> = Some("abstract-opdef-valid-to-draw-indexed");
const OF_PASS: Option<&str> = Some("dom-gpurendercommandsmixin-setpipeline");

pub static RULES: &[Rule] = &[
    Rule {
        id: "no-attachments",
        keys: &["fragment", "depthStencil"],
        fix: Fix::Set(|| vec![fields::FRAGMENT.to(true)]),
        spec: OF_PIPELINE,
        broken: Draw(|it| it.pipeline().target().is_none() && it.pipeline().depth_stencil.is_none()),
    },
    Rule {
        id: "vertex-entry-point",
        keys: &["vertex.entryPoint"],
        fix: Fix::Reset(&["vertex.entryPoint"]),
        spec: OF_ENTRY_POINT,
        broken: Draw(|it| it.pipeline().vertex.stage.is_ambiguous()),
    },
    Rule {
        id: "stride-alignment",
        keys: &[STRIDE],
        fix: Fix::Reset(&[STRIDE]),
        spec: OF_BUFFER,
        broken: Draw(|it| it.buffer(|buffer| buffer.array_stride % 4 != 0)),
    },
    Rule {
        id: "stride-limit",
        keys: &[STRIDE],
        fix: Fix::Reset(&[STRIDE]),
        spec: OF_BUFFER,
        broken: Draw(|it| it.buffer(|buffer| buffer.array_stride > it.device.max_vertex_stride.into())),
    },
    Rule {
        id: "attribute-past-stride",
        keys: &[STRIDE, FORMAT, OFFSET],
        fix: Fix::Reset(&[STRIDE, FORMAT, OFFSET]),
        spec: OF_BUFFER,
        broken: Attribute(|it, index| {
            let VertexAttribute { format, offset, .. } = it.attributes()[index];
            it.buffer(|buffer| buffer.array_stride != 0 && offset + format.size() > buffer.array_stride)
        }),
    },
    Rule {
        id: "attribute-alignment",
        keys: &[FORMAT, OFFSET],
        fix: Fix::Reset(&[OFFSET]),
        spec: OF_BUFFER,
        broken: Attribute(|it, index| it.attributes()[index].offset % it.attributes()[index].format.size().min(4) != 0),
    },
    Rule {
        id: "location-used-twice",
        keys: &LOCATIONS,
        fix: Fix::Reset(&[LOCATIONS[0], LOCATIONS[1], LOCATIONS[2]]),
        spec: OF_VERTEX,
        broken: Attribute(|it, index| {
            let location = it.attributes()[index].shader_location;
            it.all_attributes().filter(|other| other.shader_location == location).count() > 1
        }),
    },
    Rule {
        id: "location-not-fed",
        keys: &["vertex.entryPoint", "vertex.buffers", LOCATIONS[0], LOCATIONS[1], LOCATIONS[2]],
        fix: Fix::Reset(&["vertex.buffers", LOCATIONS[0], LOCATIONS[1], LOCATIONS[2]]),
        spec: OF_VERTEX,
        broken: Draw(|it| {
            it.float_inputs().iter().any(|&location| it.all_attributes().all(|fed| fed.shader_location != location))
        }),
    },
    Rule {
        id: "attribute-type",
        keys: &[FORMAT],
        fix: Fix::Reset(&[FORMAT]),
        spec: OF_VERTEX,
        broken: Attribute(|it, index| {
            let attribute = it.attributes()[index];
            formats::scalar_of_attribute(attribute.format) != Scalar::Float
                && it.float_inputs().contains(&attribute.shader_location)
        }),
    },
    Rule {
        id: "strip-format-on-list",
        keys: &[TOPOLOGY, STRIP_FORMAT],
        fix: Fix::Reset(&[STRIP_FORMAT]),
        spec: OF_PRIMITIVE,
        broken: Draw(|it| {
            it.pipeline().primitive.strip_index_format.is_some() && !it.pipeline().primitive.topology.is_strip()
        }),
    },
    Rule {
        id: "depth-test-without-depth",
        keys: &[DEPTH_FORMAT, DEPTH_WRITE, DEPTH_COMPARE],
        fix: Fix::Set(|| vec![fields::DEPTH_FORMAT.to(Depth24PlusStencil8)]),
        spec: OF_DEPTH,
        broken: Draw(|it| {
            it.depth(|depth| {
                let compares = depth.depth_compare.is_some_and(|compare| compare != CompareFunction::Always);
                !depth.format.has_depth_aspect() && (compares || depth.depth_write_enabled == Some(true))
            })
        }),
    },
    Rule {
        id: "depth-write-required",
        keys: &[DEPTH_WRITE],
        fix: Fix::Reset(&[DEPTH_WRITE]),
        spec: OF_DEPTH,
        broken: Draw(|it| it.depth(|depth| depth.format.has_depth_aspect() && depth.depth_write_enabled.is_none())),
    },
    Rule {
        id: "depth-compare-required",
        keys: &[DEPTH_COMPARE],
        fix: Fix::Reset(&[DEPTH_COMPARE]),
        spec: OF_DEPTH,
        broken: Draw(|it| {
            it.depth(|depth| {
                let acts_on_failure = faces(depth).iter().any(|face| face.depth_fail_op != StencilOperation::Keep);
                let needed = depth.depth_write_enabled == Some(true) || acts_on_failure;
                depth.format.has_depth_aspect() && needed && depth.depth_compare.is_none()
            })
        }),
    },
    Rule {
        id: "stencil-test-without-stencil",
        keys: &[DEPTH_FORMAT, "depthStencil.stencilFront.", "depthStencil.stencilBack."],
        fix: Fix::Set(|| vec![fields::DEPTH_FORMAT.to(Depth24PlusStencil8)]),
        spec: OF_DEPTH,
        broken: Draw(|it| {
            it.depth(|depth| !depth.format.has_stencil_aspect() && faces(depth) != [StencilFaceState::IGNORE; 2])
        }),
    },
    Rule {
        id: "bias-on-points-or-lines",
        keys: &[TOPOLOGY, BIASES[0], BIASES[1], BIASES[2]],
        fix: Fix::Reset(&[BIASES[0], BIASES[1], BIASES[2]]),
        spec: OF_DEPTH,
        broken: Draw(|it| {
            let biased = it.depth(|depth| depth.bias.is_enabled() || depth.bias.clamp != 0.0);
            biased && !it.pipeline().primitive.topology.is_triangles()
        }),
    },
    Rule {
        id: "sample-count",
        keys: &[COUNT],
        fix: Fix::Set(|| vec![SAMPLE_COUNT.to(4)]),
        spec: OF_MULTISAMPLE,
        broken: Draw(|it| ![1, 4].contains(&it.pipeline().multisample.count)),
    },
    Rule {
        id: "coverage-without-samples",
        keys: &[COUNT, COVERAGE],
        fix: Fix::Set(|| vec![SAMPLE_COUNT.to(4)]),
        spec: OF_MULTISAMPLE,
        broken: Draw(|it| it.pipeline().multisample.alpha_to_coverage_enabled && it.pipeline().multisample.count == 1),
    },
    Rule {
        id: "coverage-without-alpha",
        keys: &[COVERAGE, "fragment", COLOR_FORMAT],
        fix: Fix::Reset(&["fragment", COLOR_FORMAT]),
        spec: OF_PIPELINE,
        broken: Draw(|it| {
            let lacks_alpha = it
                .pipeline()
                .target()
                .is_none_or(|target| target.format.components() < 4 || !is_blendable(target.format));
            it.pipeline().multisample.alpha_to_coverage_enabled && lacks_alpha
        }),
    },
    Rule {
        id: "fragment-entry-point",
        keys: &["fragment.entryPoint"],
        fix: Fix::Reset(&["fragment.entryPoint"]),
        spec: OF_ENTRY_POINT,
        broken: Draw(|it| it.pipeline().fragment.as_ref().is_some_and(|block| block.stage.is_ambiguous())),
    },
    Rule {
        id: "format-not-renderable",
        keys: &[COLOR_FORMAT],
        fix: Fix::Reset(&[COLOR_FORMAT]),
        spec: OF_FRAGMENT,
        broken: Draw(|it| {
            it.target().is_some_and(|target| {
                !target.format.has_color_aspect() || !formats::allows(target.format, TextureUsages::RENDER_ATTACHMENT)
            })
        }),
    },
    Rule {
        id: "output-type",
        keys: &[COLOR_FORMAT],
        fix: Fix::Reset(&[COLOR_FORMAT]),
        spec: OF_FRAGMENT,
        // The project's own shaders all return floats. A reader's are checked by their reflection.
        broken: Draw(|it| {
            let holds_integers = |target: &ColorTargetState| formats::scalar_of_texture(target.format) != Scalar::Float;
            it.pipeline().vertex.stage.text.is_none() && it.target().is_some_and(holds_integers)
        }),
    },
    Rule {
        id: "format-not-blendable",
        keys: &[COLOR_FORMAT, BLEND],
        fix: Fix::Set(|| vec![fields::BLEND.to(false)]),
        spec: OF_FRAGMENT,
        broken: Draw(|it| it.target().is_some_and(|target| target.blend.is_some() && !is_blendable(target.format))),
    },
    Rule {
        id: "color-min-max-factors",
        keys: &["fragment.targets[0].blend.color."],
        fix: Fix::Set(|| factors_of_one(fields::BLEND_COLOR)),
        spec: OF_FRAGMENT,
        broken: Draw(|it| {
            it.target().and_then(|target| target.blend).is_some_and(|blend| weighs_min_or_max(blend.color))
        }),
    },
    Rule {
        id: "alpha-min-max-factors",
        keys: &["fragment.targets[0].blend.alpha."],
        fix: Fix::Set(|| factors_of_one(fields::BLEND_ALPHA)),
        spec: OF_FRAGMENT,
        broken: Draw(|it| {
            it.target().and_then(|target| target.blend).is_some_and(|blend| weighs_min_or_max(blend.alpha))
        }),
    },
    // These come only when the pipeline meets a pass.
    Rule {
        id: "strip-format-required",
        keys: &[STRIP_FORMAT],
        fix: Fix::Reset(&[STRIP_FORMAT]),
        spec: OF_DRAW,
        broken: Draw(|it| it.indexed_strip().is_some_and(|(declared, _)| declared.is_none())),
    },
    Rule {
        id: "strip-format-mismatch",
        keys: &["indexFormat", STRIP_FORMAT],
        fix: Fix::Reset(&[STRIP_FORMAT]),
        spec: OF_DRAW,
        broken: Draw(|it| it.indexed_strip().is_some_and(|(declared, bound)| declared.is_some_and(|it| it != bound))),
    },
    Rule {
        id: "pass-bind-group",
        keys: &["layout", "pass.bindGroup"],
        fix: Fix::Set(|| vec![("pass.bindGroup".into(), Value::Text("own".into()))]),
        spec: Some("default-pipeline-layout"),
        broken: Draw(|it| it.pipeline().layout.is_none() && it.state.groups.iter().any(|group| group.layout.is_some())),
    },
    Rule {
        id: "pass-color-format",
        keys: &["fragment", COLOR_FORMAT, "pass.colorFormat"],
        fix: Fix::Reset(&["pass.colorFormat"]),
        spec: OF_PASS,
        broken: Draw(|it| {
            let count = it.pipeline().fragment.as_ref().map_or(0, |block| block.targets.len());
            let attached = it.pass.colors.get(it.slot).and_then(|color| color.texture.target());
            count != it.pass.colors.len()
                || attached.zip(it.target()).is_some_and(|(ours, theirs)| ours.format != theirs.format)
        }),
    },
    Rule {
        id: "pass-depth-format",
        keys: &["depthStencil", DEPTH_FORMAT, "pass.depthStencilFormat"],
        fix: Fix::Reset(&["pass.depthStencilFormat"]),
        spec: OF_PASS,
        broken: Draw(|it| {
            it.pass.depth_target().map(|target| target.format)
                != it.pipeline().depth_stencil.as_ref().map(|depth| depth.format)
        }),
    },
    Rule {
        id: "pass-sample-count",
        keys: &[COUNT, "pass.sampleCount"],
        fix: Fix::Reset(&["pass.sampleCount"]),
        spec: OF_PASS,
        broken: Draw(|it| it.pass.targets().any(|target| target.samples != it.pipeline().multisample.count)),
    },
    Rule {
        id: "anisotropy-needs-linear",
        keys: &[FILTERS[0], FILTERS[1], FILTERS[2], ANISOTROPY],
        fix: Fix::Reset(&[FILTERS[0], FILTERS[1], FILTERS[2]]),
        spec: Some("dom-gpudevice-createsampler"),
        broken: Draw(|it| it.anisotropic_filters().is_some_and(|linear| linear != [true; 3])),
    },
];

/// What this device or back end lacks. wgpu would ignore most of these in silence.
pub static DEVICE_RULES: &[Rule] = &[
    Rule {
        id: "device-unclipped-depth",
        keys: &[UNCLIPPED],
        // Planes that were placed to clamp a whole scene would now clip all of it.
        fix: Fix::Reset(&[UNCLIPPED, NEAR.key, FAR.key]),
        spec: Some("depth-clip-control"),
        broken: Draw(|it| it.pipeline().primitive.unclipped_depth && !it.device.unclipped_depth),
    },
    Rule {
        id: "device-sample-mask",
        keys: &[fields::SAMPLE_MASK.key],
        fix: Fix::Reset(&[fields::SAMPLE_MASK.key]),
        spec: None,
        broken: Draw(|it| {
            let multisample = it.pipeline().multisample;
            !it.device.sample_mask && multisample.mask.trailing_ones() < multisample.count
        }),
    },
    Rule {
        id: "device-bias-clamp",
        keys: &[BIASES[2]],
        fix: Fix::Reset(&[BIASES[2]]),
        spec: None,
        broken: Draw(|it| !it.device.depth_bias_clamp && it.depth(|depth| depth.bias.clamp != 0.0)),
    },
    Rule {
        id: "device-zero-stride",
        keys: &[STRIDE],
        fix: Fix::Reset(&[STRIDE]),
        spec: None,
        broken: Draw(|it| !it.device.zero_stride && it.buffer(|buffer| buffer.array_stride == 0)),
    },
    Rule {
        id: "device-float-format",
        keys: &[COLOR_FORMAT],
        fix: Fix::Reset(&[COLOR_FORMAT]),
        spec: None,
        broken: Draw(|it| {
            !it.device.float_targets && it.target().is_some_and(|target| target.format.name().ends_with("float"))
        }),
    },
    Rule {
        id: "device-anisotropy",
        keys: &[ANISOTROPY],
        fix: Fix::Reset(&[ANISOTROPY]),
        spec: None,
        broken: Draw(|it| !it.device.anisotropy && it.anisotropic_filters().is_some()),
    },
];

impl Stage {
    /// The project's modules have several entry points for a stage. A reader's own are counted by naga.
    fn is_ambiguous(&self) -> bool {
        self.entry_point.is_none() && self.text.is_none()
    }
}

impl Drawn<'_> {
    fn pipeline(&self) -> &PipelineDescription {
        &self.state.pipeline
    }

    fn buffer(&self, test: impl Fn(&VertexBuffer) -> bool) -> bool {
        self.pipeline().vertex.buffers.get(self.slot).is_some_and(test)
    }

    fn attributes(&self) -> &[VertexAttribute] {
        self.pipeline().vertex.buffers.get(self.slot).map_or(&[], |buffer| &buffer.attributes)
    }

    fn all_attributes(&self) -> impl Iterator<Item = &VertexAttribute> {
        self.pipeline().vertex.buffers.iter().flat_map(|buffer| &buffer.attributes)
    }

    fn float_inputs(&self) -> &[u32] {
        let stage = &self.pipeline().vertex.stage;
        stage
            .module
            .float_inputs
            .iter()
            .find(|(name, _)| Some(*name) == stage.entry_point.as_deref())
            .map_or(&[], |(_, inputs)| inputs)
    }

    fn depth(&self, test: impl Fn(&DepthStencilState) -> bool) -> bool {
        self.pipeline().depth_stencil.as_ref().is_some_and(test)
    }

    fn target(&self) -> Option<&ColorTargetState> {
        self.pipeline().fragment.as_ref()?.targets.get(self.slot)?.as_ref()
    }

    /// The pipeline's index format and the buffer's, if it draws strips from indices.
    fn indexed_strip(&self) -> Option<(Option<IndexFormat>, IndexFormat)> {
        let primitive = self.pipeline().primitive;
        self.state
            .indices
            .as_ref()
            .filter(|_| primitive.topology.is_strip())
            .map(|&(_, bound)| (primitive.strip_index_format, bound))
    }

    /// Which of the filters are linear, if the maps are read with anisotropy.
    fn anisotropic_filters(&self) -> Option<[bool; 3]> {
        self.state.groups.iter().find_map(|group| match group.contents {
            GroupContents::MaterialMaps(filtering) if filtering.anisotropy > 1 => filtering.linear,
            _ => None,
        })
    }
}

fn is_blendable(format: TextureFormat) -> bool {
    formats::has(format, Ability::BLENDABLE)
}

fn faces(depth: &DepthStencilState) -> [StencilFaceState; 2] {
    [depth.stencil.front, depth.stencil.back]
}

fn weighs_min_or_max(blend: BlendComponent) -> bool {
    matches!(blend.operation, BlendOperation::Min | BlendOperation::Max)
        && [blend.src_factor, blend.dst_factor] != [BlendFactor::One; 2]
}

fn factors_of_one(blend: fields::BlendFields) -> Vec<Change> {
    vec![blend.src_factor.to(BlendFactor::One), blend.dst_factor.to(BlendFactor::One)]
}
