//! The stencil buffer: one draw leaves a mark, and a later one tests it. An outline and a window are built that way.

use glam::dvec3;

use super::annotations::Label;
use super::framed::{self, number, texts, word};
use super::{Chapter, Experiment, Lesson, Page};
use crate::base::settings::Change;

// Controls of the frames, by their paths.
const PASS_OP: &str = "pipelines.ring.depthStencil.stencilFront.passOp";
const COMPARE: &str = "pipelines.outline.depthStencil.stencilFront.compare";
const WRITE_MASK: &str = "pipelines.ring.depthStencil.stencilWriteMask";
const INSTANCES: &str = "passes[1].draws[0].instances";

pub static LESSON: Lesson = Lesson {
    id: "stencil",
    chapter: Chapter::Output,
    text: include_str!("text/stencil.json"),
    page: Page { main_pass: "mark", ..Page::DEFAULT },
    settings: || framed::settings(texts!("stencil/scene", "stencil/outline"), dvec3(0.9, 0.75, 3.05)),
    experiments: &[
        Experiment::new("outline", outline),
        Experiment::new("mask", || [outline(), vec![number(WRITE_MASK, 0.0)]].concat()),
        Experiment::new("window", || texts!("stencil/scene", "stencil/window")),
    ],
    labels: Some(|_, _| {
        vec![Label::Overlay([0.25, 0.09], "caption.colors"), Label::Overlay([0.75, 0.09], "caption.stencil")]
    }),
    max_triangles: Some(0),
    ..framed::DEFAULT
};

fn outline() -> Vec<Change> {
    vec![word(PASS_OP, "replace"), number(INSTANCES, 1.0), word(COMPARE, "not-equal")]
}
