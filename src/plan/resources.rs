//! The textures and buffers that a plan can name. The renderer makes each one when a plan first asks for it.

use std::rc::Rc;

use wgpu::{BufferUsages, TextureFormat, TextureUsages, VertexStepMode, vertex_attr_array};

use crate::base::text::Text;
use crate::plan::formats::texture_bytes;
use crate::plan::pipeline::layout::{GroupLayout, VertexBuffer};
use crate::plan::uniforms::Uniforms;
use crate::scene::{Detail, Instance, Scene};

#[derive(Clone, Debug, PartialEq)]
pub enum Texture {
    /// The finished picture: the canvas, or the texture that a capture reads.
    Output,
    Target(Target),
    /// One mip level of a target that has several.
    Level(Target, u32),
    /// One of the scene's textures: one mip level of it, or all.
    Scene {
        index: u32,
        level: Option<u32>,
    },
}

impl Texture {
    pub fn target(&self) -> Option<&Target> {
        if let Self::Target(target) | Self::Level(target, _) = self { Some(target) } else { None }
    }
}

/// A texture that carries nothing from one frame to the next, so that figures can share it.
#[derive(Clone, Debug, PartialEq)]
pub struct Target {
    pub name: Text,
    pub size: Size,
    pub format: TextureFormat,
    pub samples: u32,
    pub mip_levels: u32,
    /// Beyond drawing to it and reading it as usual.
    pub extra_usage: TextureUsages,
    /// The first level of one that nothing writes to. With no bytes, it is all zeros.
    pub texels: Option<Rc<[u8]>>,
}

impl Target {
    pub const fn new(name: Text, size: Size, format: TextureFormat, samples: u32) -> Self {
        Self { name, size, format, samples, mip_levels: 1, extra_usage: TextureUsages::empty(), texels: None }
    }

    /// Of all its levels and samples.
    pub fn bytes(&self, output_size: [u32; 2]) -> u64 {
        texture_bytes(self.format, self.size.given(output_size), self.mip_levels, self.samples)
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Size {
    OfOutput,
    Fixed([u32; 2]),
}

impl Size {
    /// An output's size, scaled down if it has more than so many pixels.
    pub fn within(most_pixels: Option<f64>, size: [u32; 2]) -> [u32; 2] {
        let share = most_pixels.map_or(1.0, |most| most / (f64::from(size[0]) * f64::from(size[1])));
        size.map(|side| ((f64::from(side) * share.min(1.0).sqrt()) as u32).max(1))
    }

    pub fn given(self, output_size: [u32; 2]) -> [u32; 2] {
        match self {
            Self::OfOutput => output_size,
            Self::Fixed(size) => size,
        }
    }
}

/// Puts back what a frame writes over, so that it shows nothing of the one before.
#[derive(Clone, Debug, PartialEq)]
pub enum Restore {
    Zeros(BufferData),
    Buffer { from: BufferData, to: BufferData },
    Texture { from: Target, to: Target },
}

#[derive(Clone, Debug, PartialEq)]
pub struct BindGroup {
    pub name: Text,
    /// `None` asks the pipeline for its own, as `getBindGroupLayout` does.
    pub layout: Option<GroupLayout>,
    pub contents: GroupContents,
}

#[derive(Clone, Debug, PartialEq)]
pub enum GroupContents {
    /// In the order of the layout's entries.
    Of(Vec<Resource>),
    /// The textures and samplers of the material being drawn.
    MaterialMaps(Filtering),
}

impl BindGroup {
    /// It is named after its layout.
    pub fn of(layout: GroupLayout, resources: &[Resource]) -> Self {
        Self { name: layout.label.clone(), layout: Some(layout), contents: GroupContents::Of(resources.to_vec()) }
    }

    pub fn resources(&self) -> &[Resource] {
        match &self.contents {
            GroupContents::Of(resources) => resources,
            GroupContents::MaterialMaps(_) => &[],
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Filtering {
    pub mipmaps: bool,
    /// Whether the mag, min and mipmap filters are linear. `None` leaves that to each material.
    pub linear: Option<[bool; 3]>,
    pub anisotropy: u16,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Buffer {
    Scene(Stream),
    SceneIndices,
    Data(BufferData),
}

/// A buffer of a lesson's own. It is filled when first used. One that is made from the scene lives as long as that.
#[derive(Clone, Debug, PartialEq)]
pub struct BufferData {
    pub name: Text,
    pub contents: BufferContents,
    /// Beyond the use that it is first put to.
    pub extra_usage: BufferUsages,
}

#[derive(Clone, Debug)]
pub enum BufferContents {
    /// Worked out only when the buffer is made. Buffers of one name must have the same function.
    FromScene(fn(&Scene) -> Vec<u8>),
    Bytes(Rc<[u8]>),
    /// This many bytes.
    Zeros(usize),
}

impl PartialEq for BufferContents {
    fn eq(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::FromScene(_), Self::FromScene(_)) => true,
            (Self::Bytes(ours), Self::Bytes(theirs)) => ours == theirs,
            (Self::Zeros(ours), Self::Zeros(theirs)) => ours == theirs,
            _ => false,
        }
    }
}

impl BufferData {
    pub const fn from_scene(name: &'static str, fill: fn(&Scene) -> Vec<u8>) -> Self {
        Self { name: Text::Static(name), contents: BufferContents::FromScene(fill), extra_usage: BufferUsages::empty() }
    }

    pub fn of_bytes(name: &'static str, bytes: &[u8]) -> Self {
        Self { name: name.into(), contents: BufferContents::Bytes(bytes.into()), extra_usage: BufferUsages::empty() }
    }

    pub fn bytes(&self, scene: &Scene) -> Vec<u8> {
        match &self.contents {
            BufferContents::FromScene(fill) => fill(scene),
            BufferContents::Bytes(bytes) => bytes.to_vec(),
            BufferContents::Zeros(length) => vec![0; *length],
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum Resource {
    FrameUniforms,
    MaterialTable,
    Texture(Texture),
    NearestSampler,
    ShadowSampler,
    Visibility(crate::plan::visibility::VisibilityBuffer),
    /// The instances at rest, as a texture: 512 to a row, four texels each.
    InstanceTable,
    /// Trilinear, and repeating.
    LinearSampler,
    /// Uniforms that never change.
    Bytes(Vec<u8>),
    Uniforms(Uniforms),
    /// With its name in a reader's frame.
    Sampler(Text, wgpu::SamplerDescriptor<'static>),
    /// A buffer of data, which its `extra_usage` lets a shader read as uniforms.
    UniformData(BufferData),
    Storage(BufferData),
}

/// The scene's vertex buffers. They are kept apart so that a depth-only pass fetches nothing but positions.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Stream {
    Positions,
    Instances,
    Normals,
    Details,
}

impl Stream {
    pub fn layout(self) -> VertexBuffer {
        use VertexStepMode::{Instance as PerInstance, Vertex as PerVertex};
        let (stride, step_mode, attributes): (_, _, &[_]) = match self {
            Self::Positions => (size_of::<[f32; 3]>(), PerVertex, &vertex_attr_array![0 => Float32x3]),
            Self::Instances => (
                size_of::<Instance>(),
                PerInstance,
                &vertex_attr_array![1 => Float32x4, 2 => Float32x4, 3 => Float32x4, 4 => Uint32],
            ),
            Self::Normals => (size_of::<[i16; 4]>(), PerVertex, &vertex_attr_array![5 => Snorm16x4]),
            Self::Details => {
                (size_of::<Detail>(), PerVertex, &vertex_attr_array![6 => Float32x4, 7 => Snorm16x4, 8 => Unorm16x4])
            }
        };
        VertexBuffer { array_stride: stride as u64, step_mode, attributes: attributes.to_vec() }
    }
}
