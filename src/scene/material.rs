//! glTF's metallic-roughness material, and the images behind it.

use bytemuck::{Pod, Zeroable};
use serde::{Deserialize, Serialize};
use wgpu::TextureFormat;

use super::patterns::Pattern;
use crate::base::capabilities::Compression;

#[derive(Clone, Copy, Debug, Default)]
pub struct Material {
    pub factors: Factors,
    pub maps: MapSet,
    pub alpha: AlphaMode,
    pub full_alpha: FullAlpha,
    pub double_sided: bool,
    pub unlit: bool,
}

impl Material {
    pub fn plain(base_color: [f32; 3], metallic: f32, roughness: f32) -> Self {
        Self { factors: Factors { base_color, metallic, roughness, ..Default::default() }, ..Default::default() }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum AlphaMode {
    #[default]
    Opaque,
    CutOut,
    Blend,
}

/// Where a blended material may hide what is behind it, as far as is known without decoding its image.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum FullAlpha {
    #[default]
    Nowhere,
    InPlaces,
    Everywhere,
}

/// The least alpha that counts as full, since lossy images seldom keep 1. Its twin is in `shaders/shared/material.wgsl`.
pub const FULL_ALPHA: f32 = 0.99;

pub const MATERIALS_PER_ROW: usize = 256;

/// Four texels of the material table. Its twin is in `shaders/shared/material.wgsl`.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
pub struct Factors {
    pub base_color: [f32; 3],
    pub metallic: f32,
    pub emissive: [f32; 3],
    pub roughness: f32,
    pub alpha: f32,
    /// Below it, a cut-out has a hole and a blended surface casts no shadow.
    pub alpha_cutoff: f32,
    pub normal_scale: f32,
    pub occlusion_strength: f32,
    /// A bit for each [`Slot`] that reads the second set of texture coordinates.
    pub second_uv_maps: f32,
    pub padding: [f32; 3],
}

/// glTF's defaults.
impl Default for Factors {
    fn default() -> Self {
        Self {
            base_color: [1.0; 3],
            metallic: 1.0,
            roughness: 1.0,
            alpha: 1.0,
            alpha_cutoff: 0.5,
            normal_scale: 1.0,
            occlusion_strength: 1.0,
            ..Self::zeroed()
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Slot {
    BaseColor,
    MetallicRoughness,
    Normal,
    Occlusion,
    Emissive,
}

impl Slot {
    pub fn holds_color(self) -> bool {
        matches!(self, Self::BaseColor | Self::Emissive)
    }
}

/// A material's maps, by [`Slot`].
pub type MapSet = [Option<Map>; 5];

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Map {
    pub texture: u32,
    pub sampling: Sampling,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Sampling {
    pub wrap: [Wrap; 2],
    pub linear_mag: bool,
    pub linear_min: bool,
    /// `None` reads only the first level.
    pub linear_mip: Option<bool>,
}

impl Default for Sampling {
    fn default() -> Self {
        Self { wrap: [Wrap::Repeat; 2], linear_mag: true, linear_min: true, linear_mip: Some(true) }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Wrap {
    Repeat,
    Mirror,
    Clamp,
}

/// An image that serves as both colour and data makes two textures, since their mips differ.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct SceneTexture {
    pub image: u32,
    pub srgb: bool,
}

impl SceneTexture {
    /// Unless its image is compressed.
    pub fn format(&self) -> TextureFormat {
        if self.srgb { TextureFormat::Rgba8UnormSrgb } else { TextureFormat::Rgba8Unorm }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Image {
    pub width: u32,
    pub height: u32,
    pub pixels: Pixels,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Pixels {
    Generated(Pattern),
    /// One of the model's image files, which a worker decodes.
    File(u32),
    /// What a file turns out to be once it is decoded, if it is KTX2 with mips of its own.
    FileWithMips {
        file: u32,
        levels: u32,
        compression: Option<Compression>,
    },
}

impl Pixels {
    pub fn compression(self) -> Option<Compression> {
        if let Self::FileWithMips { compression, .. } = self { compression } else { None }
    }
}

pub fn linear_from_srgb(byte: u8) -> f32 {
    let encoded = f32::from(byte) / 255.0;
    if encoded <= 0.04045 { encoded / 12.92 } else { ((encoded + 0.055) / 1.055).powf(2.4) }
}
