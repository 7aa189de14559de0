//! The lessons. Each is one file: its settings, its scene, and a function from settings to a frame plan.

mod overview;

use crate::message::{Message, Result};
use crate::passes::Context;
use crate::plan::FramePlan;
use crate::scene::Scene;
use crate::settings::{Setting, Settings, Value};

pub static LESSONS: &[&Lesson] = &[&overview::LESSON];

pub struct Lesson {
    pub id: &'static str,
    /// In the order of the controls.
    pub settings: &'static [Setting],
    /// The keys of the few controls that matter most: `controls="compact"` shows these alone.
    pub featured: &'static [&'static str],
    pub scene: fn(&Settings) -> Scene,
    pub plan: fn(Context) -> FramePlan,
}

pub fn find(id: &str) -> Result<&'static Lesson> {
    LESSONS.iter().copied().find(|lesson| lesson.id == id).ok_or_else(|| {
        let known: Vec<_> = LESSONS.iter().map(|lesson| Value::Word(lesson.id)).collect();
        Message::new("attribute.choice").text("name", "lesson").text("value", id).values("values", &known)
    })
}
