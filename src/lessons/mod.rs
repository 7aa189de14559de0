//! The lessons. Each is one file: its settings, its scene, and a function from settings to a frame plan.

#[cfg(feature = "course")]
pub mod descriptor;
#[cfg(feature = "course")]
pub mod mipmaps;
mod overview;
#[cfg(feature = "course")]
mod prepass;
#[cfg(feature = "course")]
mod shadows;

use crate::message::{Message, Result};
use crate::passes::{Context, lit_frame};
use crate::plan::FramePlan;
use crate::scene::{Scene, courtyard};
use crate::settings::common::VIEW;
use crate::settings::{Setting, Settings, Value};

pub static LESSONS: &[&Lesson] = cfg_select! {
    feature = "course" => &[&overview::LESSON, &descriptor::LESSON, &shadows::LESSON, &prepass::LESSON, &mipmaps::LESSON],
    _ => &[&overview::LESSON],
};

pub struct Lesson {
    pub id: &'static str,
    /// In the order of the controls.
    pub settings: &'static [Setting],
    /// The keys of the few controls that matter most: `controls="compact"` shows these alone.
    pub featured: &'static [&'static str],
    pub scene: fn(&Settings) -> Scene,
    pub plan: fn(Context) -> FramePlan,
    pub experiments: &'static [Experiment],
    /// Prefixes of keys, by which to group many controls.
    pub sections: &'static [&'static str],
    pub comparison: Option<Comparison>,
    /// Which of the legends in `passes/views.rs` explains the picture.
    pub legend: fn(&Settings) -> &'static str,
    /// The most triangles that a loaded model may have, counting instances.
    pub max_triangles: Option<usize>,
}

/// One click that sets a state. Its title and what to look for are in the locale files.
pub struct Experiment {
    pub id: &'static str,
    pub changes: &'static [(&'static str, Value)],
}

/// A question about speed that the reader's device answers: what does switching `key` on do to these passes?
#[derive(Clone, Copy)]
pub struct Comparison {
    pub key: &'static str,
    pub passes: &'static [&'static str],
}

impl Lesson {
    /// What a lesson need not spell out.
    const USUAL: Self = Self {
        id: "",
        settings: &[],
        featured: &[],
        scene: |_| courtyard::scene(),
        plan: lit_frame,
        experiments: &[],
        sections: &[],
        comparison: None,
        legend: |settings| settings.word(&VIEW),
        max_triangles: None,
    };

    pub fn check_model(&self, model: &Scene) -> Result<()> {
        match self.max_triangles {
            Some(max) if model.triangle_count() > max => Err(Message::new("limit.lesson").number("max", max as f64)),
            _ => Ok(()),
        }
    }
}

pub fn find(id: &str) -> Result<&'static Lesson> {
    LESSONS.iter().copied().find(|lesson| lesson.id == id).ok_or_else(|| {
        let known: Vec<_> = LESSONS.iter().map(|lesson| Value::Word(lesson.id)).collect();
        Message::new("attribute.choice").text("name", "lesson").text("value", id).values("values", &known)
    })
}
