//! glTF's metallic-roughness material, and the images behind it.

use bytemuck::{Pod, Zeroable};
use serde::{Deserialize, Serialize};
use wgpu::TextureFormat;

use super::patterns::Pattern;
use super::{LayerFactors, Layers};
use crate::base::capabilities::Compression;

#[derive(Clone, Copy, Debug, Default)]
pub struct Material {
    pub factors: Factors,
    pub maps: MapSet,
    pub alpha: AlphaMode,
    pub full_alpha: FullAlpha,
    pub double_sided: bool,
    pub unlit: bool,
    pub layers: Layers,
    pub layer_factors: LayerFactors,
    /// It is glass that lets through most of the light.
    pub clear: bool,
}

impl Material {
    pub fn plain(base_color: [f32; 3], metallic: f32, roughness: f32) -> Self {
        Self { factors: Factors { base_color, metallic, roughness, ..Default::default() }, ..Default::default() }
    }

    /// Gives a slot its map. Returns false if the pool has no room for it.
    pub fn bind(&mut self, slot: Slot, map: Map, reads_second_uvs: bool) -> bool {
        let (mut index, second_uv_maps) = (slot as usize, self.factors.second_uv_maps as u32);
        if let Some(pooled) = index.checked_sub(Slot::FIRST_POOLED) {
            // Slots that read different channels of one map share a binding.
            let can_take = |&index: &usize| {
                self.maps[index].is_none_or(|it| it == map && (second_uv_maps >> index & 1 == 1) == reads_second_uvs)
            };
            let Some(free) = (Slot::FIRST_POOLED..self.maps.len()).find(can_take) else { return false };
            let place = (free + 1 - Slot::FIRST_POOLED) as u8;
            self.layer_factors.pool_places[pooled] = place.into();
            self.layers.pooled_maps = self.layers.pooled_maps.max(place);
            index = free;
        }
        self.maps[index] = Some(map);
        self.layers.clearcoat_normal_mapped |= slot == Slot::ClearcoatNormal;
        self.factors.second_uv_maps = (second_uv_maps | u32::from(reads_second_uvs) << index) as f32;
        true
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
    /// A bit for each map of its [`MapSet`] that reads the second set of texture coordinates.
    pub second_uv_maps: f32,
    /// Where its [`LayerFactors`] are in the table, if it has any.
    pub layers: f32,
    pub padding: [f32; 2],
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

/// What a material uses a map for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Slot {
    BaseColor,
    MetallicRoughness,
    Normal,
    Occlusion,
    Emissive,
    // Only a material with layers binds this and the rest.
    ClearcoatNormal,
    // These share a pool of bindings.
    SpecularColor,
    Specular,
    SheenColor,
    SheenRoughness,
    Clearcoat,
    ClearcoatRoughness,
    Transmission,
    Thickness,
    Iridescence,
    FilmThickness,
}

impl Slot {
    /// How many maps a material without layers binds.
    pub const USUAL_MAPS: usize = Self::ClearcoatNormal as usize;
    pub const FIRST_POOLED: usize = Self::SpecularColor as usize;
    pub const POOLED_SLOTS: usize = Self::FilmThickness as usize + 1 - Self::FIRST_POOLED;
    /// With the material table, the shadow map and the picture behind glass, that makes 15 of a stage's 16 textures.
    pub const POOL_SIZE: usize = 6;

    /// Those that read only alpha count too, so that they share a texture with the colour beside it.
    pub fn holds_color(self) -> bool {
        use Slot::*;
        matches!(self, BaseColor | Emissive | SpecularColor | Specular | SheenColor | SheenRoughness)
    }
}

/// A material's maps in the order that they are bound: by [`Slot`], and then the pool.
pub type MapSet = [Option<Map>; Slot::FIRST_POOLED + Slot::POOL_SIZE];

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
