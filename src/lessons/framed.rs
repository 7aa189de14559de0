//! What a lesson that is written as a sandbox frame starts from. Its texts are in `shaders/lessons/<id>/`.

use glam::DVec3;

use super::queries::TAKE_HOME;
use super::{LESSONS, Lesson, flat};
use crate::base::settings::common::{EYE, FAR, FOV, NEAR, PLAYING, TARGET, TIME};
use crate::base::settings::{Change, Declaration, Settings, Value, declarations};
use crate::sandbox::{self, FRAME};
use crate::wgsl::{Contract, SHADER};

/// The settings `shader` and `frame`, from `<name>.wgsl` and `<name>.json5`, or from two files of different names.
macro_rules! texts {
    (@file $name:expr, $extension:literal) => {
        include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/shaders/lessons/", $name, $extension)).into()
    };
    ($name:expr) => {
        $crate::lessons::framed::texts!($name, $name)
    };
    ($shader:expr, $frame:expr) => {
        vec![
            $crate::wgsl::SHADER.to($crate::lessons::framed::texts!(@file $shader, ".wgsl")),
            $crate::wgsl::FRAME.to($crate::lessons::framed::texts!(@file $frame, ".json5")),
        ]
    };
}
pub(super) use texts;

/// Use it in place of `Lesson::DEFAULT`.
pub const DEFAULT: Lesson = Lesson {
    is_written_as_frame: true,
    scene: super::sandbox::scene,
    plan: sandbox::plan,
    queries: &[TAKE_HOME],
    max_triangles: Some(flat::MAX_TRIANGLES),
    contract: Some(Contract::open),
    ..Lesson::DEFAULT
};

/// The texts that a lesson starts with, the clock and the camera. The frame's `controls` add the rest.
pub fn settings(texts: Vec<Change>, eye: DVec3) -> Vec<Declaration> {
    let mut own = Settings::defaults(declarations![SHADER, FRAME]);
    own.apply(&texts);
    declarations![
        SHADER.with_default(own.get(SHADER)),
        FRAME.with_default(own.get(FRAME)),
        PLAYING,
        TIME,
        FOV,
        NEAR.with_default(0.05).range(0.001, 1.3),
        FAR.with_default(10.0),
        EYE.with_default(eye),
        TARGET,
    ]
}

/// For an experiment: the frame's control at `path` gets this word.
pub fn word(path: &'static str, word: &'static str) -> Change {
    (path.into(), Value::Text(word.into()))
}

/// The same for a number.
pub fn number(path: &'static str, number: f64) -> Change {
    (path.into(), Value::Number(number))
}

/// What these lessons set by default and in their experiments. The sandbox trusts those texts as it does its examples.
pub fn own_values() -> impl Iterator<Item = Change> {
    LESSONS.iter().filter(|lesson| lesson.is_written_as_frame).flat_map(|lesson| {
        let defaults = (lesson.settings)().into_iter().map(|setting| (setting.key, setting.default));
        defaults.chain(lesson.experiments.iter().flat_map(|experiment| (experiment.changes)()))
    })
}
