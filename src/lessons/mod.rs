//! The lessons. Each is a file, or a small folder: its settings, its scene, and a function from settings to a frame plan.

pub mod annotations;
mod experiment;
mod flat;
pub mod framed;
pub mod measurements;
mod placeholder;
pub mod queries;

// The course, in order. `build.rs` makes `LESSONS` from these lines.
pub mod overview;
pub mod triangle;
pub mod stages;
pub mod buffers;
pub mod bindings;
pub mod topology;
pub mod culling;
pub mod interpolation;
pub mod mipmaps;
pub mod depth;
pub mod stencil;
pub mod depth_clip;
pub mod blending;
pub mod multisample;
pub mod descriptor;
pub mod shadows;
pub mod prepass;
pub mod overrides;
pub mod variants;
pub mod compute;
pub mod sandbox;
pub mod compare;

use annotations::{Facts, Label};
pub use experiment::{Experiment, Feature};
use measurements::Measurement;
use queries::Query;
use serde::Serialize;

use crate::base::capabilities::Capabilities;
use crate::base::message::{Message, Result};
use crate::base::names::choices;
use crate::base::settings::common::VIEW;
use crate::base::settings::{Declaration, Settings, Value};
use crate::passes::views::Legend;
use crate::passes::{forward, lit_frame};
use crate::plan::Context;
use crate::plan::FramePlan;
use crate::rules::Rule;
use crate::scene::{Scene, courtyard};
use crate::wgsl::Contract;

/// In the order of the course, in which nothing is used before it is taught.
pub static LESSONS: &[&Lesson] = include!(concat!(env!("OUT_DIR"), "/lessons.rs"));

pub struct Lesson {
    pub id: &'static str,
    pub chapter: Chapter,
    /// Its file in `text/`: JSON with each of its strings, by key and then by language.
    pub text: &'static str,
    pub page: Page,
    /// In the order of the controls.
    pub settings: fn() -> Vec<Declaration>,
    /// The keys of the few controls that matter most: `controls="compact"` shows these alone.
    pub featured: &'static [&'static str],
    pub scene: fn(&Settings) -> Scene,
    /// The width over the height of the picture that its scene and camera are composed for.
    pub aspect: f64,
    pub plan: fn(Context) -> FramePlan,
    pub experiments: &'static [Experiment],
    /// Prefixes of keys, by which to group many controls.
    pub sections: &'static [&'static str],
    /// What the reader's device can be asked to time.
    pub measurements: &'static [Measurement],
    /// Those beyond WebGPU's.
    pub rules: &'static [Rule],
    pub legend: fn(&Settings) -> Option<Legend>,
    pub labels: Option<fn(Context, &FramePlan) -> Vec<Label>>,
    pub facts: fn(Context, &FramePlan) -> Facts,
    /// The most triangles that a loaded model may have, counting instances, in a lesson that draws nothing else of it.
    /// With 0, the lesson draws no model.
    pub max_triangles: Option<usize>,
    /// What the reader's shader is given and must give back, in a lesson that has one.
    pub contract: Option<fn(&Capabilities) -> Contract>,
    /// Its shader and frame are its own, so it offers no editors, and leads to the sandbox instead.
    pub is_written_as_frame: bool,
    /// What it shows happens at the scale of a pixel, so it never draws fewer of them to keep motion smooth.
    pub is_about_pixels: bool,
    /// What its panels can ask of it.
    pub queries: &'static [Query],
    /// Whether its pipelines are so many that they compile in the background, before a change shows.
    pub compiles_ahead: bool,
    /// For a lesson that has no picture of its own, and draws whichever other lesson its settings choose.
    pub subject: Option<fn(&Settings) -> &'static Lesson>,
}

choices! {
    /// The parts of the course.
    pub enum Chapter {
        Start = "start",
        Vertices = "vertices",
        Fragments = "fragments",
        Output = "output",
        Frames = "frames",
        Beyond = "beyond",
    }
}

/// What the page puts around a lesson's picture. The panels' names are those of `www/panels/index.js`.
#[derive(Clone, Copy, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Page {
    /// Under the controls, in order.
    pub panels: &'static [&'static str],
    /// One that lays out the picture itself.
    pub picture_panel: Option<&'static str>,
    /// One that lies over the picture.
    pub overlay: Option<&'static str>,
    /// The names that `measure()` hands to a panel, because they take more than one device.
    pub panel_measurements: &'static [&'static str],
    /// The pass that the inspector opens on.
    pub main_pass: &'static str,
    /// Its controls edit the descriptor, so the code starts open, right under them.
    pub is_about_code: bool,
    /// The keys of controls that mend a fault with one click. They are hints, and go when those do.
    pub cures: &'static [&'static str],
}

impl Page {
    const DEFAULT: Self = Self {
        panels: &[],
        picture_panel: None,
        overlay: None,
        panel_measurements: &[],
        main_pass: forward::NAME,
        is_about_code: false,
        cures: &[],
    };
}

impl Lesson {
    /// What a lesson need not spell out.
    const DEFAULT: Self = Self {
        id: "",
        chapter: Chapter::Beyond,
        text: "{}",
        page: Page::DEFAULT,
        settings: Vec::new,
        featured: &[],
        scene: |_| courtyard::scene(),
        aspect: 16.0 / 9.0,
        plan: lit_frame,
        experiments: &[],
        sections: &[],
        measurements: &[],
        rules: &[],
        legend: |settings| Legend::of(settings.get(VIEW)),
        labels: None,
        facts: |_, _| Facts::NONE,
        max_triangles: None,
        contract: None,
        is_written_as_frame: false,
        is_about_pixels: false,
        queries: &[],
        compiles_ahead: false,
        subject: None,
    };

    /// The lesson that is drawn under these settings.
    pub fn subject_of(&'static self, settings: &Settings) -> &'static Self {
        self.subject.map_or(self, |subject| subject(settings))
    }

    /// Its own settings, and then those of its subject if that is another lesson.
    pub fn declarations(&self, subject: &Self) -> Vec<Declaration> {
        let of_subject = if subject.id == self.id { Vec::new() } else { (subject.settings)() };
        [(self.settings)(), of_subject].concat()
    }

    /// A test of whether a key is one of its own settings, and not its subject's.
    pub fn own_keys(&self) -> impl Fn(&str) -> bool + use<> {
        let own = (self.settings)();
        move |key| own.iter().any(|setting| setting.key == key)
    }

    pub fn check_model(&self, model: &Scene) -> Result<()> {
        match self.max_triangles {
            Some(0) => Err(Message::new("limit.noModel")),
            Some(_) if model.triangle_count() == 0 => Err(Message::new("limit.onlyTriangles")),
            Some(max) if model.triangle_count() > max => Err(Message::new("limit.lesson").number("max", max as f64)),
            _ => Ok(()),
        }
    }
}

pub fn find(id: &str) -> Result<&'static Lesson> {
    LESSONS.iter().copied().find(|lesson| lesson.id == id).ok_or_else(|| {
        let known: Vec<_> = LESSONS.iter().map(|lesson| Value::Text(lesson.id.into())).collect();
        Message::new("attribute.choice").text("name", "lesson").text("value", id).values("values", &known)
    })
}
