//! What WebGPU promises of each format, on a device with no optional feature.

use wgpu::{Features, TextureFormat, TextureFormatFeatureFlags, TextureSampleType, TextureUsages, VertexFormat};

use super::uniforms::Scalar;
use crate::base::names::Named;

pub fn allows(format: TextureFormat, usage: TextureUsages) -> bool {
    format.guaranteed_format_features(Features::empty()).allowed_usages.contains(usage)
}

pub fn has(format: TextureFormat, ability: TextureFormatFeatureFlags) -> bool {
    format.guaranteed_format_features(Features::empty()).flags.contains(ability)
}

/// As requested: a driver may pad or compress.
pub fn texel_bytes(format: TextureFormat) -> u32 {
    // wgpu gives no size for the formats that have "plus" in their names.
    format.block_copy_size(None).unwrap_or(4)
}

/// Of all the levels and samples of a texture.
pub fn texture_bytes(format: TextureFormat, size: [u32; 2], mip_levels: u32, samples: u32) -> u64 {
    // A compressed format stores square blocks. In any other, a block is one texel.
    let (block_side, _) = format.block_dimensions();
    let blocks =
        |level: u32| size.iter().map(|side| u64::from((side >> level).max(1).div_ceil(block_side))).product::<u64>();
    (0..mip_levels).map(blocks).sum::<u64>() * u64::from(samples * texel_bytes(format))
}

/// What a shader reads from it, or must write to it.
pub fn scalar_of_texture(format: TextureFormat) -> Scalar {
    match format.sample_type(None, None) {
        Some(TextureSampleType::Uint) => Scalar::Uint,
        Some(TextureSampleType::Sint) => Scalar::Sint,
        _ => Scalar::Float,
    }
}

pub fn scalar_of_attribute(format: VertexFormat) -> Scalar {
    match &format.name()[..4] {
        "uint" => Scalar::Uint,
        "sint" => Scalar::Sint,
        _ => Scalar::Float,
    }
}
