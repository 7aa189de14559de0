//! Blending: the equation that mixes a fragment's colour with the pixel's, and what follows from it.

mod equation;

use glam::dvec3;

use super::framed::{self, texts, word};
use super::queries::TAKE_HOME;
use super::{Chapter, Experiment, Lesson, Page};
use crate::base::settings::Change;
use crate::base::settings::common::EYE;

// Controls of the frames, by their paths.
const SRC_FACTOR: &str = "pipelines.blended.fragment.targets[0].blend.color.srcFactor";
const DST_FACTOR: &str = "pipelines.blended.fragment.targets[0].blend.color.dstFactor";
const ORDER: &str = "passes[1].draws[0].vertexBuffers[0]";

pub static LESSON: Lesson = Lesson {
    id: "blending",
    chapter: Chapter::Output,
    text: include_str!("../text/blending.json"),
    page: Page { panels: &["equation"], main_pass: "blend", ..Page::DEFAULT },
    settings: || framed::settings(texts!("blending/glass"), dvec3(-0.95, 1.05, 2.8)),
    experiments: &[
        Experiment::new("glass", glass),
        Experiment::new("order", || [glass(), vec![word(ORDER, "near_first")]].concat()).seen_from_its_camera(),
        Experiment::new("additive", || vec![word(SRC_FACTOR, "src-alpha"), word(DST_FACTOR, "one")]),
        Experiment::new("fringe", || [texts!("blending/daisies"), vec![EYE.to(dvec3(0.0, 0.0, 3.5))]].concat()),
    ],
    queries: &[equation::QUERY, TAKE_HOME],
    max_triangles: Some(0),
    ..framed::DEFAULT
};

fn glass() -> Vec<Change> {
    vec![word(SRC_FACTOR, "src-alpha"), word(DST_FACTOR, "one-minus-src-alpha")]
}
