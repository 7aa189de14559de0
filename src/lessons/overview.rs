//! The whole frame: mips, a shadow map, a depth prepass and a lit forward pass.

use super::Lesson;
use crate::passes::lit_frame;
use crate::scene::courtyard;
use crate::settings::Value::Vector;
use crate::settings::common::*;

pub static LESSON: Lesson = Lesson {
    id: "overview",
    settings: &[
        VIEW,
        SHADOWS,
        PREPASS,
        MIPMAPS,
        LIGHT_FROM,
        SHADOW_SIZE,
        SHADOW_SAMPLES,
        NORMAL_MAP,
        SAMPLE_COUNT,
        FRONT_FACE,
        CULL_MODE,
        EXPOSURE,
        GROUND,
        BACKGROUND,
        PLAYING,
        TIME,
        FOV,
        EYE.with_default(Vector([2.9, 3.3, 8.6])),
        TARGET.with_default(Vector([0.15, 1.05, 0.0])),
    ],
    featured: &[VIEW.key, SHADOWS.key, PREPASS.key, MIPMAPS.key],
    scene: |_| courtyard::scene(),
    plan: lit_frame,
};
