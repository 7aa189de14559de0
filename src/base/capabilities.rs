//! What a back end and its device can do. Lessons and rules ask this table, and never which back end they are on.

use serde::{Deserialize, Serialize};
use wgpu::{AstcBlock, AstcChannel, TextureFormat};

use super::names::choices;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Capabilities {
    /// Always an sRGB format, so that blending and resolving samples happen in linear light.
    pub canvas_format: TextureFormat,
    pub max_texture_size: u32,
    pub max_buffer_size: u64,
    /// Whether `r16float` can be drawn to, which counting fragments needs. WebGL2 has it by an extension.
    pub float_targets: bool,
    pub max_vertex_stride: u32,
    /// A stride of 0 repeats one vertex. In WebGL2 it means tightly packed.
    pub zero_stride: bool,
    pub unclipped_depth: bool,
    pub depth_bias_clamp: bool,
    pub sample_mask: bool,
    pub anisotropy: bool,
    /// What a model's KTX2 images become.
    pub compression: Option<Compression>,
    pub compute: bool,
    /// Indirect draws that may start at any instance. In WebGPU they are core, and that much is an optional feature.
    pub indirect_draws: bool,
    /// Whether WGSL is translated to GLSL ES, which has no `linear`.
    pub glsl: bool,
    /// WGSL's `flat` takes a triangle's first vertex. WebGL2's takes the last, unless an extension changes that.
    pub flat_takes_last: bool,
    pub timer: Option<TimerKind>,
    /// WebGL2 reports finished work only when it is asked.
    pub needs_polling: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum TimerKind {
    TimestampQueries,
    WebGlExtension,
}

choices! {
    /// The compressed texture formats, in order of preference. Each holds RGBA in a byte a texel. BC7 comes first because
    /// a desktop driver may offer the other two, and then keep them uncompressed.
    #[derive(Serialize, Deserialize)]
    pub enum Compression { Bc7 = "bc7-rgba-unorm", Astc = "astc-4x4-unorm", Etc2 = "etc2-rgba8unorm" }
}

impl Compression {
    pub fn format(self) -> TextureFormat {
        match self {
            Self::Bc7 => TextureFormat::Bc7RgbaUnorm,
            Self::Astc => TextureFormat::Astc { block: AstcBlock::B4x4, channel: AstcChannel::Unorm },
            Self::Etc2 => TextureFormat::Etc2Rgba8Unorm,
        }
    }
}

/// What every WebGPU device can do.
impl Default for Capabilities {
    fn default() -> Self {
        Self {
            canvas_format: TextureFormat::Rgba8UnormSrgb,
            max_texture_size: 8192,
            max_buffer_size: 256 << 20,
            float_targets: true,
            max_vertex_stride: 2048,
            zero_stride: true,
            unclipped_depth: false,
            depth_bias_clamp: true,
            sample_mask: true,
            anisotropy: true,
            compression: None,
            compute: true,
            indirect_draws: true,
            glsl: false,
            flat_takes_last: false,
            timer: None,
            needs_polling: false,
        }
    }
}
