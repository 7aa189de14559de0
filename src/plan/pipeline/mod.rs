//! A render pipeline as plain data, in WebGPU's six blocks. The one value is the cache's key and wgpu's input.

pub mod fields;
pub mod layout;

pub mod shaders;

use layout::{GroupLayout, VertexBuffer};
use shaders::Shader;
use wgpu::{ColorTargetState, CompareFunction, DepthStencilState, MultisampleState, PrimitiveState, TextureFormat};

use crate::base::text::Text;

#[derive(Clone, Debug, PartialEq)]
pub struct PipelineDescription {
    pub label: Text,
    /// `None` is `'auto'`.
    pub layout: Option<Vec<GroupLayout>>,
    pub vertex: VertexBlock,
    pub primitive: PrimitiveState,
    pub depth_stencil: Option<DepthStencilState>,
    pub multisample: MultisampleState,
    /// Without it, only depth is written.
    pub fragment: Option<FragmentBlock>,
}

impl PipelineDescription {
    /// The first colour target.
    pub fn target(&self) -> Option<&ColorTargetState> {
        self.fragment.as_ref()?.targets.first()?.as_ref()
    }

    /// How many vertices the first primitive takes, and how many more each further one.
    pub fn assembly(&self) -> (u32, u32) {
        use wgpu::PrimitiveTopology::*;
        match self.primitive.topology {
            PointList => (1, 1),
            LineList => (2, 2),
            LineStrip => (2, 1),
            TriangleList => (3, 3),
            TriangleStrip => (3, 1),
        }
    }

    pub fn primitives_from(&self, vertices: u32) -> u32 {
        let (first, further) = self.assembly();
        vertices.checked_sub(first).map_or(0, |rest| 1 + rest / further)
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct VertexBlock {
    pub stage: Stage,
    /// Empty where the shader makes its geometry from `vertex_index`.
    pub buffers: Vec<VertexBuffer>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct FragmentBlock {
    pub stage: Stage,
    pub targets: Vec<Option<ColorTargetState>>,
}

/// What the two programmable blocks have in common.
#[derive(Clone, Debug, PartialEq)]
pub struct Stage {
    pub module: &'static Shader,
    /// WGSL that is known only at run time, and follows the module's files.
    pub text: Option<Text>,
    pub entry_point: Option<Text>,
    /// Values for the module's `override` declarations.
    pub constants: Vec<(Text, f64)>,
}

impl Stage {
    pub fn new(module: &'static Shader, entry_point: impl Into<Text>) -> Self {
        Self { module, text: None, entry_point: Some(entry_point.into()), constants: Vec::new() }
    }

    /// A module that is all made at run time. It names no entry point, so it must have just one for the stage.
    pub fn of_text(source: impl Into<Text>) -> Self {
        static EMPTY: Shader = Shader::new("your", &[]);
        Self { module: &EMPTY, text: Some(source.into()), entry_point: None, constants: Vec::new() }
    }

    pub fn source(&self) -> String {
        self.module.source() + self.text.as_deref().unwrap_or_default()
    }

    pub fn has_module_of(&self, other: &Self) -> bool {
        self.module == other.module && self.text == other.text
    }

    pub fn with(mut self, constant: impl Into<Text>, value: impl Into<f64>) -> Self {
        self.constants.push((constant.into(), value.into()));
        self
    }

    /// Sets a constant whose default is false, and leaves it out where that will do.
    pub fn with_flag(self, constant: &'static str, is_set: bool) -> Self {
        if is_set { self.with(constant, true) } else { self }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct ComputeDescription {
    pub label: Text,
    pub layout: Vec<GroupLayout>,
    pub compute: Stage,
}

pub fn depth_test(format: TextureFormat, compare: CompareFunction, write: bool) -> DepthStencilState {
    DepthStencilState {
        format,
        depth_write_enabled: Some(write),
        depth_compare: Some(compare),
        stencil: wgpu::StencilState { read_mask: !0, write_mask: !0, ..Default::default() },
        bias: Default::default(),
    }
}

pub fn samples(count: u32) -> MultisampleState {
    MultisampleState { count, ..Default::default() }
}
