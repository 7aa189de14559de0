//! The settings that lessons share, so that one key means one thing everywhere.
//!
//! A default here is what a lesson gets if it does not offer the setting, so the optional passes are off.

use glam::{DVec3, dvec3};
use wgpu::{Face, FrontFace, TextureFormat};

use super::Invalidates::{self, Uniforms};
use super::{Setting, Widget};
use crate::base::names::{Named, choices};

/// Which of a lesson's own scenes is on show. Each lesson has its own enum of them.
pub const fn scene_choice<T: Named>() -> Setting<T> {
    Setting::choice("scene").invalidating(Invalidates::Scene)
}

pub const PLAYING: Setting<bool> = Setting::new("playing", true).invalidating(Invalidates::Nothing);
pub const MAX_TIME: f64 = 1e9;
pub const TIME: Setting<f64> =
    Setting::new("time", 0.0).range(0.0, MAX_TIME).invalidating(Uniforms).shown_as(Widget::Slider { max: 60.0 });

pub const EYE: Setting<DVec3> = Setting::new("camera.eye", dvec3(0.0, 2.0, 8.0)).invalidating(Uniforms);
pub const TARGET: Setting<DVec3> = Setting::new("camera.target", DVec3::ZERO).invalidating(Uniforms);
pub const FOV: Setting<f64> = Setting::new("camera.fov", 36.0).range(1.0, 170.0).invalidating(Uniforms);
/// In multiples of the distance to the target. In a lesson that does not offer them, they fit the scene.
pub const NEAR: Setting<f64> = Setting::new("camera.near", 0.5).range(0.05, 1.3).invalidating(Uniforms);
pub const FAR: Setting<f64> =
    Setting::new("camera.far", 2.0).range(1.35, 100.0).invalidating(Uniforms).shown_as(Widget::Slider { max: 12.0 });
/// The near plane gets a depth of 1, and the far plane 0.
pub const REVERSED_DEPTH: Setting<bool> = Setting::new("reversedDepth", false);
/// Magnifies: the picture is drawn with at most this many rows of pixels, each a whole number of the screen's tall.
pub const ROWS: Setting<Option<u32>> = Setting::new("rows", None).among(&[45, 90, 180, 360]).invalidating(Uniforms);
pub const LIGHT_FROM: Setting<DVec3> =
    Setting::new("light.from", dvec3(-0.72, 0.6, 0.35)).invalidating(Uniforms).shown_as(Widget::Angles);
pub const EXPOSURE: Setting<f64> =
    Setting::new("exposure", 1.0).range(0.0, 64.0).invalidating(Uniforms).shown_as(Widget::Slider { max: 4.0 });

choices! {
    /// The finished picture, or a debug view of it.
    pub enum View {
        Final = "final",
        BaseColor = "baseColor",
        Normals = "normals",
        Depth = "depth",
        ShadowMap = "shadowMap",
        Overdraw = "overdraw",
        MipLevel = "mipLevel",
        FrontFacing = "frontFacing",
    }
}

pub const VIEW: Setting<View> = Setting::choice("view");
/// Gives half of the picture to a view from the side.
pub const SIDE_VIEW: Setting<bool> = Setting::new("sideView", false);
/// In sRGB. Without one, the sky is drawn.
pub const BACKGROUND: Setting<Option<[u8; 3]>> = Setting::new("background", None);
pub const GROUND: Setting<bool> = Setting::new("ground", false);

pub const SHADOWS: Setting<bool> = Setting::new("shadows", false);
pub const SHADOW_SIZE: Setting<u32> = Setting::new("shadow.size", 2048).range(256.0, 4096.0).shown_as(Widget::Doubling);
/// The sun's box hugs the model, so 16 bits are finer than a texel is wide, and they halve the pass's memory traffic.
pub const SHADOW_FORMAT: Setting<TextureFormat> = Setting::new("shadow.format", TextureFormat::Depth16Unorm)
    .among(&[TextureFormat::Depth16Unorm, TextureFormat::Depth32Float]);
pub const SHADOW_SAMPLES: Setting<u32> = Setting::new("shadow.samples", 9).among(&[9, 1, 25]);

/// How much of the receiving surface's own defence against acne is used.
pub const RECEIVER_BIAS: Setting<f64> = Setting::new("shadow.receiverBias", 1.0).range(0.0, 8.0).invalidating(Uniforms);

pub const PREPASS: Setting<bool> = Setting::new("prepass", false);
pub const MIPMAPS: Setting<bool> = Setting::new("mipmaps", true);
pub const NORMAL_MAP: Setting<bool> = Setting::new("normalMap", true);
/// How many rounds of work a lesson's fragment shader does.
pub const SHADER_WEIGHT: Setting<u32> = Setting::new("shaderWeight", 1);

choices! {
    pub enum CullMode {
        None = "none",
        Front = "front",
        Back = "back",
        /// As the material asks. Not one of WebGPU's.
        Material = "material",
        /// As the pass sees fit. Not one of WebGPU's.
        Auto = "auto",
    }
}

impl CullMode {
    /// The face to cull. `otherwise` is the pass's own choice.
    pub fn face_or(self, otherwise: Option<Face>) -> Option<Face> {
        match self {
            Self::None => None,
            Self::Front => Some(Face::Front),
            Self::Back => Some(Face::Back),
            Self::Material | Self::Auto => otherwise,
        }
    }
}

pub const SAMPLE_COUNT: Setting<u32> = Setting::new("multisample.count", 4).among(&[4, 1]);
pub const FRONT_FACE: Setting<FrontFace> = Setting::choice("primitive.frontFace");
pub const CULL_MODE: Setting<CullMode> =
    Setting::choice("primitive.cullMode").among(&[CullMode::None, CullMode::Front, CullMode::Back]);

choices! {
    /// Which instances of a model are left out before they are drawn.
    pub enum Culling { Auto = "auto", Off = "off", Frustum = "frustum", Occlusion = "occlusion" }
}

/// The error allowed to a model's simplified meshes, in pixels.
pub const LOD: Setting<f64> = Setting::new("lod", 0.5).range(0.0, 4.0).only_with_model();
pub const CULLING: Setting<Culling> = Setting::choice("culling").only_with_model();
pub const SHOW_PYRAMID: Setting<bool> = Setting::new("culling.pyramid", false).only_with_model();
/// With these, culling is done for a camera that stays where it is.
pub const CULLING_EYE: Setting<Option<DVec3>> =
    Setting::new("culling.eye", None).invalidating(Uniforms).only_with_model();
pub const CULLING_TARGET: Setting<Option<DVec3>> =
    Setting::new("culling.target", None).invalidating(Uniforms).shown_as(Widget::Apart).only_with_model();
