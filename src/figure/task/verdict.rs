//! Whether an answer's picture is the target, and was drawn within the task's limits.

use serde::Serialize;
use serde_json::Value as Json;

use crate::base::message::{Message, Result};
use crate::base::names::{Named, choices};

/// Out of 255. Two shaders that work out the same colour in another order may round it differently.
const CHANNEL_TOLERANCE: u8 = 2;
/// Two routes to one picture may still settle a tie in depth differently, at a few pixels along an edge.
const MAX_SHARE: f64 = 0.001;

choices! {
    /// What a task can put a limit on.
    pub enum Count {
        Overdraw = "overdraw",
        Draws = "draws",
        Primitives = "primitives",
        PipelineSwitches = "pipelineSwitches",
    }
}

#[derive(Debug, PartialEq, Serialize)]
pub struct Verdict {
    pub passed: bool,
    /// Of the pixels, those that differ.
    pub share: f64,
    pub unmet: Vec<&'static str>,
    /// In the order of the task's limits.
    pub counts: Vec<f64>,
}

impl Verdict {
    /// The pictures are RGBA. `stats` is what the element's `stats()` gives for the answer, where there are limits.
    pub fn of(picture: &[u8], target: &[u8], limits: &[(Count, f64)], stats: &Json) -> Result<Self> {
        let counts = limits.iter().map(|(count, _)| count.among(stats)).collect::<Result<Vec<_>>>()?;
        let exceeded = limits.iter().zip(&counts).filter(|((_, most), counted)| *counted > most);
        let unmet: Vec<_> = exceeded.map(|((count, _), _)| count.name()).collect();
        let share = share_that_differs(picture, target);
        Ok(Self { passed: share <= MAX_SHARE && unmet.is_empty(), share, unmet, counts })
    }
}

impl Count {
    fn among(self, stats: &Json) -> Result<f64> {
        let counted = if self == Self::Overdraw {
            // An empty picture is within any limit.
            stats["overdraw"].as_f64().or((stats["coveredPixels"] == 0.0).then_some(0.0))
        } else {
            let of_each_frame = stats["passes"].as_array().map(|all| all.iter().filter(|pass| pass["once"] != true));
            of_each_frame.map(|passes| passes.filter_map(|pass| pass[self.name()].as_f64()).sum())
        };
        counted.ok_or(Message::new("task.cannotCount").text("key", self.name()))
    }
}

fn share_that_differs(picture: &[u8], target: &[u8]) -> f64 {
    if picture.len() != target.len() || picture.is_empty() {
        return 1.0;
    }
    let pixels = picture.as_chunks::<4>().0.iter().zip(target.as_chunks::<4>().0);
    let differing = pixels.filter(|(a, b)| (0..3).any(|channel| a[channel].abs_diff(b[channel]) > CHANNEL_TOLERANCE));
    differing.count() as f64 / (picture.len() / 4) as f64
}
