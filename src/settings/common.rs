//! The settings that lessons share, so that one key means one thing everywhere.

use super::Reach::Uniforms;
use super::Value::{Null, Number, Word};
use super::{Kind, Setting, Widget};

pub const PLAYING: Setting = Setting::boolean("playing", true).reaching(Uniforms);
pub const TIME: Setting =
    Setting::number("time", 0.0, 0.0, 1e9).reaching(Uniforms).shown_as(Widget::Slider { max: 60.0 });

pub const EYE: Setting = Setting::vector("camera.eye", [0.0, 2.0, 8.0]).reaching(Uniforms);
pub const TARGET: Setting = Setting::vector("camera.target", [0.0; 3]).reaching(Uniforms);
pub const FOV: Setting = Setting::number("camera.fov", 36.0, 1.0, 170.0).reaching(Uniforms);
pub const LIGHT_FROM: Setting =
    Setting::vector("light.from", [-0.72, 0.6, 0.35]).reaching(Uniforms).shown_as(Widget::Angles);
pub const EXPOSURE: Setting =
    Setting::number("exposure", 1.0, 0.0, 64.0).reaching(Uniforms).shown_as(Widget::Slider { max: 4.0 });

pub const VIEW: Setting = Setting::choice(
    "view",
    &[
        Word("final"),
        Word("baseColor"),
        Word("normals"),
        Word("depth"),
        Word("shadowMap"),
        Word("overdraw"),
        Word("mipLevel"),
        Word("frontFacing"),
    ],
);
pub const BACKGROUND: Setting = Setting::new("background", Kind::Color, Null);
/// Off in a lesson that does not offer it.
pub const GROUND: Setting = Setting::boolean("ground", false);

pub const SHADOWS: Setting = Setting::boolean("shadows", true);
pub const SHADOW_SIZE: Setting = Setting::integer("shadow.size", 2048.0, 256.0, 4096.0).shown_as(Widget::Doubling);
pub const SHADOW_SAMPLES: Setting = Setting::choice("shadow.samples", &[Number(9.0), Number(1.0), Number(25.0)]);

/// How much of the receiving surface's own defence against acne is used.
pub const RECEIVER_BIAS: Setting = Setting::number("shadow.receiverBias", 1.0, 0.0, 8.0).reaching(Uniforms);

pub const PREPASS: Setting = Setting::boolean("prepass", true);
pub const MIPMAPS: Setting = Setting::boolean("mipmaps", true);
pub const NORMAL_MAP: Setting = Setting::boolean("normalMap", true);

pub const SAMPLE_COUNT: Setting = Setting::choice("multisample.count", &[Number(4.0), Number(1.0)]);
pub const FRONT_FACE: Setting = Setting::choice("primitive.frontFace", &[Word("ccw"), Word("cw")]);
pub const CULL_MODE: Setting =
    Setting::choice("primitive.cullMode", &[Word("material"), Word("none"), Word("front"), Word("back")]);
