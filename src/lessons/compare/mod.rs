//! Any other lesson, on both back ends. The figure draws its subject as usual, and the page adds the second picture.

mod benchmark;
mod decision;
pub mod recommendation;

use super::measurements::Measurement;
use super::{Chapter, Experiment, LESSONS, Lesson, Page, interpolation, multisample, overview};
use crate::base::names::choices;
use crate::base::settings::common::PLAYING;
use crate::base::settings::{Invalidates, Kind, Setting, SettingType, Value, Widget, declarations};
use crate::plan::pipeline::fields::SAMPLE_MASK;

pub static LESSON: Lesson = Lesson {
    id: "compare",
    chapter: Chapter::Beyond,
    text: include_str!("../text/compare.json"),
    page: Page {
        panels: &["decision", "listings", "features", "benchmark"],
        picture_panel: Some("pictures"),
        panel_measurements: &["difference", "decision", "benchmark"],
        ..Page::DEFAULT
    },
    settings: || declarations![SUBJECT, LAYOUT, WIPE],
    featured: &[SUBJECT.key, LAYOUT.key, WIPE.key],
    subject: Some(|settings| settings.get(SUBJECT).0),
    measurements: &[
        Measurement { name: "decision", run: |request| Box::pin(decision::run(request)) },
        Measurement { name: "benchmark", run: |request| Box::pin(benchmark::run(request)) },
    ],
    experiments: EXPERIMENTS,
    ..Lesson::DEFAULT
};

/// The lesson that is compared.
#[derive(Clone, Copy)]
pub struct Subject(pub &'static Lesson);

impl Subject {
    fn all() -> impl Iterator<Item = Self> {
        LESSONS.iter().filter(|lesson| lesson.subject.is_none()).map(|lesson| Self(lesson))
    }
}

impl SettingType for Subject {
    type Present = Self;

    fn kind(_: [f64; 2]) -> Kind {
        Kind::Choice(Self::all().map(|subject| subject.to_value()).collect())
    }

    fn to_value(&self) -> Value {
        Value::Text(self.0.id.into())
    }

    fn from_value(value: &Value) -> Option<Self> {
        Self::all().find(|subject| subject.to_value() == *value)
    }
}

choices! {
    pub enum Layout { SideBySide = "sideBySide", Wipe = "wipe", Difference = "difference" }
}

/// Changing it replaces all settings but these three with those of the new lesson.
pub const SUBJECT: Setting<Subject> =
    Setting::new("subject", Subject(&overview::LESSON)).invalidating(Invalidates::Uniforms).shown_as(Widget::Lessons);
pub const LAYOUT: Setting<Layout> = Setting::choice("compare.layout").invalidating(Invalidates::Nothing);
pub const WIPE: Setting<f64> = Setting::new("compare.wipe", 0.5)
    .range(0.0, 1.0)
    .invalidating(Invalidates::Nothing)
    .only_if(|settings| settings.get(LAYOUT) == Layout::Wipe);

const EXPERIMENTS: &[Experiment] = &[
    Experiment::new("difference", || {
        vec![SUBJECT.to(Subject(&overview::LESSON)), LAYOUT.to(Layout::Difference), PLAYING.to(false)]
    }),
    Experiment::new("flat", || {
        vec![
            SUBJECT.to(Subject(&interpolation::LESSON)),
            LAYOUT.to(Layout::Wipe),
            interpolation::VALUE.to(interpolation::Varying::Weights),
            interpolation::MODE.to(interpolation::Mode::Flat),
            interpolation::CORRECTED.to(false),
        ]
    })
    .inviting(&[WIPE.key, LAYOUT.key]),
    Experiment::new("missing", || {
        vec![
            SUBJECT.to(Subject(&multisample::LESSON)),
            multisample::SCENE.to(multisample::SceneKind::Mask),
            SAMPLE_MASK.to(5),
        ]
    }),
];
