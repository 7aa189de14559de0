//! The frames that have been submitted, and that the GPU has not finished. All times are in milliseconds.
//!
//! The time between animation frames says little about the GPU: it is long on a 30 Hz display, in a hidden tab, and
//! between two turns of a mouse wheel. So a frame's cost is only the time that was spent on that frame.

use std::collections::VecDeque;

use super::Level;

/// The CPU can prepare one frame while the GPU draws another. More would only delay the reader's next move.
const MAX_FRAMES_IN_FLIGHT: usize = 2;
/// Some browsers look for finished work only ten times a second, and then report several frames at once.
const MAX_REPORT_DELAY_MS: f64 = 120.0;
/// A frame that seems to cost less than this was reported along with the one before it, or is too quick to pile up.
const NEGLIGIBLE_COST_MS: f64 = 2.0;

#[derive(Default)]
pub struct FrameQueue {
    /// When each began, and its level if it is in motion. The oldest comes first.
    in_flight: VecDeque<(f64, Option<Level>)>,
    last_finish: f64,
    last_cost: Option<f64>,
}

impl FrameQueue {
    /// Whether the next frame should wait.
    pub fn is_full(&self, now: f64) -> bool {
        let may_be_unreported = |&(start, _): &(f64, _)| {
            now - start < MAX_REPORT_DELAY_MS && self.last_cost.is_some_and(|cost| cost < NEGLIGIBLE_COST_MS)
        };
        self.in_flight.len() >= MAX_FRAMES_IN_FLIGHT && !self.in_flight.front().is_some_and(may_be_unreported)
    }

    pub fn push(&mut self, start: f64, level: Option<Level>) {
        self.in_flight.push_back((start, level));
    }

    /// The oldest frame has finished. If it was in motion, this gives its level and its cost.
    pub fn finish(&mut self, now: f64) -> Option<(Level, f64)> {
        let (start, level) = self.in_flight.pop_front()?;
        // Until the frame before it had finished, it was only waiting.
        let cost = now - start.max(self.last_finish);
        (self.last_finish, self.last_cost) = (now, Some(cost));
        Some((level?, cost))
    }
}
