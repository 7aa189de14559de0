//! Chooses how many pixels to draw in motion, from what recent frames have cost. All costs are in milliseconds.
//!
//! Each change of size is a trial, since only part of a frame's cost follows its pixels: vertices, draw calls and the
//! shadow map do not. A trial that does not pay is undone, and none follows until the cost has clearly changed.

/// A little over a thirtieth of a second, so that a frame which keeps up with a 30 Hz display is never too slow.
const BUDGET_MS: f64 = 35.0;
/// With frames this quick, twice the pixels would still be well within the budget.
const ROOM_TO_GROW_MS: f64 = 0.375 * BUDGET_MS;
/// A smaller picture is worth its blur only if it costs less than this share of the larger one.
const WORTHWHILE_SHARE: f64 = 0.85;
/// A cost has clearly changed once it has risen or fallen by this factor.
const CLEAR_CHANGE: f64 = 1.4;

/// A decision waits until its frames, less the longest, have taken this long, or until there are many of them.
const WINDOW_MS: f64 = 250.0;
const MAX_WINDOW_FRAMES: u32 = 30;

/// A quarter of the width and of the height.
const MAX_HALVINGS: u32 = 4;
/// About 230 × 130. A smaller picture is hard to make out, and little quicker.
const MIN_PIXELS: u32 = 30_000;

/// How many times the number of pixels is halved. The default is the exact picture.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Level(pub u32);

impl Level {
    /// The smallest that a picture of this size may become.
    fn smallest_for([width, height]: [u32; 2]) -> Self {
        Self((width.saturating_mul(height) / MIN_PIXELS).max(1).ilog2().min(MAX_HALVINGS))
    }

    pub fn size_of(self, exact: [u32; 2]) -> [u32; 2] {
        let scale = f64::from(1 << self.0).sqrt().recip();
        exact.map(|side| (f64::from(side) * scale).ceil() as u32)
    }
}

#[derive(Default)]
pub struct DynamicResolution {
    level: Level,
    smallest: Level,
    window: Window,
    /// While the present level is on trial: the one before it, and what that cost.
    before_trial: Option<(Level, f64)>,
    /// What the present level cost when it was found to be the best.
    settled_cost: Option<f64>,
}

/// The costs of the frames since the last decision.
#[derive(Default)]
struct Window {
    frames: u32,
    total: f64,
    longest: f64,
}

impl Window {
    /// Gives the typical cost once there are enough frames, and starts again.
    fn add(&mut self, cost: f64) -> Option<f64> {
        *self = Self { frames: self.frames + 1, total: self.total + cost, longest: self.longest.max(cost) };
        let Self { frames, total, longest } = *self;
        // One long frame is a shader being compiled, a target being made, or a tab that was hidden.
        let of_others = total - longest;
        if of_others < WINDOW_MS && frames < MAX_WINDOW_FRAMES {
            return None;
        }
        *self = Self::default();
        Some(of_others / f64::from(frames - 1))
    }
}

impl DynamicResolution {
    /// For the next frame in motion. `exact` is the picture's size at rest.
    pub fn level_for(&mut self, exact: [u32; 2]) -> Level {
        self.smallest = Level::smallest_for(exact);
        if self.level.0 > self.smallest.0 {
            *self = Self { level: self.smallest, smallest: self.smallest, ..Self::default() };
        }
        self.level
    }

    /// A frame that was drawn at an earlier level says nothing of the present one.
    pub fn record(&mut self, level: Level, cost: f64) {
        if level == self.level
            && let Some(typical) = self.window.add(cost)
        {
            self.decide(typical);
        }
    }

    fn decide(&mut self, cost: f64) {
        if let Some((before, cost_before)) = self.before_trial.take() {
            let has_shrunk = self.level.0 > before.0;
            let (larger, smaller) = if has_shrunk { (cost_before, cost) } else { (cost, cost_before) };
            let is_smaller_better = larger > BUDGET_MS && smaller < WORTHWHILE_SHARE * larger;
            if is_smaller_better != has_shrunk {
                (self.level, self.settled_cost) = (before, Some(cost_before));
                return;
            }
            let can_do_no_better = cost <= BUDGET_MS || self.level == self.smallest;
            self.settled_cost = (has_shrunk && can_do_no_better && cost > ROOM_TO_GROW_MS).then_some(cost);
        }
        if self.settled_cost.is_some_and(|settled| is_much_the_same(settled, cost)) {
            return;
        }
        let next = self.level_to_try(cost);
        if next != self.level {
            (self.before_trial, self.settled_cost) = (Some((self.level, cost)), None);
            self.level = next;
        }
    }

    fn level_to_try(&self, cost: f64) -> Level {
        if cost <= BUDGET_MS || self.level == self.smallest {
            return Level(self.level.0.saturating_sub(1));
        }
        // Enough halvings, if all of the cost is in the pixels.
        let halvings = ((cost / BUDGET_MS).ceil() as u32).min(1 << MAX_HALVINGS).next_power_of_two().ilog2();
        Level((self.level.0 + halvings).min(self.smallest.0))
    }
}

/// A cost that has gone over the budget is news, however little it rose.
fn is_much_the_same(settled: f64, cost: f64) -> bool {
    let highest = if settled <= BUDGET_MS { BUDGET_MS } else { settled * CLEAR_CHANGE };
    (settled / CLEAR_CHANGE..=highest).contains(&cost)
}
