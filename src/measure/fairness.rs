//! The ways in which a comparison of two APIs goes wrong unnoticed, each checked against what really ran.

use serde::{Deserialize, Serialize};

use super::rounds::{Round, Timing};
use super::verdict::MIN_GAP_ACROSS_APIS;
use crate::gpu::Clock;

/// What one back end drew in one case.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Conditions {
    pub draws: u32,
    pub primitives: u32,
    pub size: [u32; 2],
    /// Of each attachment, pass after pass.
    pub samples: Vec<u32>,
    pub formats: Vec<String>,
    pub frames_per_round: u32,
    /// How long the browser takes to say that an idle GPU is idle.
    pub drain_ms: f64,
}

#[derive(Clone, Debug)]
pub struct Case {
    pub conditions: Conditions,
    pub rounds: Vec<Round>,
}

impl From<&Timing> for Case {
    fn from(Timing { labels, rounds, .. }: &Timing) -> Self {
        Self { conditions: Conditions::deserialize(&labels["conditions"]).unwrap_or_default(), rounds: rounds.clone() }
    }
}

impl Case {
    /// In milliseconds, of those that count.
    fn shortest_round(&self) -> f64 {
        let frames = self.rounds.iter().filter(|round| !round.void).filter_map(|round| round.frame_ms);
        frames.fold(f64::INFINITY, f64::min) * f64::from(self.conditions.frames_per_round)
    }
}

#[derive(Clone, Debug)]
pub struct Side {
    /// As the browser names it. It may say nothing.
    pub adapter: String,
    pub cases: Vec<Case>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
pub enum Status {
    Passed,
    Failed,
    Unknown,
}

/// Its words are `check.<id>` in the locale files.
#[derive(Debug, PartialEq, Serialize)]
pub struct Check {
    pub id: &'static str,
    pub status: Status,
    /// For each side, in the first case that fails, or else in the last.
    pub found: Vec<String>,
}

const SOFTWARE: [&str; 6] = ["swiftshader", "llvmpipe", "lavapipe", "softpipe", "basic render", "fallback"];
/// WebGPU tells no more than a maker and a family, so two GPUs of one maker cannot be told apart.
const MAKERS: [&[&str]; 8] = [
    &SOFTWARE,
    &["nvidia"],
    &["amd", "radeon"],
    &["intel"],
    &["qualcomm", "adreno"],
    &["mali", "arm "],
    &["img", "powervr"],
    &["apple"],
];
/// The clock's step may be this share of a round.
const MAX_ROUNDING: f64 = 0.02;

/// The smallest step that the clock takes.
pub fn clock_step_ms(clock: &dyn Clock) -> f64 {
    let (mut step, mut last, mut ticks) = (f64::INFINITY, clock.now(), 0);
    while ticks < 5 {
        let now = clock.now();
        if now > last {
            (step, last, ticks) = (step.min(now - last), now, ticks + 1);
        }
    }
    step
}

fn status(passed: bool) -> Status {
    if passed { Status::Passed } else { Status::Failed }
}

/// The ids of the checks that failed.
pub fn failed(checks: &[Check]) -> Vec<&'static str> {
    checks.iter().filter(|it| it.status == Status::Failed).map(|it| it.id).collect()
}

/// With one side, what compares the two is unknown.
pub fn check(sides: &[Side], clock_step_ms: f64) -> Vec<Check> {
    let same = |id, describe: &dyn Fn(&Conditions) -> String| {
        let found = |case: usize| sides.iter().map(|side| describe(&side.cases[case].conditions)).collect::<Vec<_>>();
        let cases = 0..sides.iter().map(|side| side.cases.len()).min().unwrap_or(0);
        let mismatch = cases.clone().map(found).find(|found| found.iter().any(|it| *it != found[0]));
        let status = if sides.len() < 2 || cases.is_empty() { Status::Unknown } else { status(mismatch.is_none()) };
        Check { id, status, found: mismatch.or(cases.last().map(found)).unwrap_or_default() }
    };
    let each = |id, status, describe: &dyn Fn(&Side) -> String| Check {
        id,
        status,
        found: sides.iter().map(describe).collect(),
    };

    let maker = |side: &Side| {
        MAKERS.iter().position(|names| names.iter().any(|name| side.adapter.to_lowercase().contains(name)))
    };
    let makers: Option<Vec<_>> = sides.iter().map(maker).collect();
    let same_gpu = makers.as_ref().filter(|it| it.len() > 1).map_or(Status::Unknown, |it| status(it[0] == it[1]));
    let hardware = match sides.iter().any(|side| maker(side) == Some(0)) {
        true => Status::Failed,
        false => makers.map_or(Status::Unknown, |_| Status::Passed),
    };

    let voided = |side: &Side| side.cases.iter().flat_map(|case| &case.rounds).filter(|round| round.void).count();
    let all_summarised =
        sides.iter().flat_map(|side| &side.cases).all(|case| Timing::of(case.rounds.clone()).frame.is_some());
    let shortest = |side: &Side| side.cases.iter().map(Case::shortest_round).fold(f64::INFINITY, f64::min);
    let drain_share = |side: &Side| {
        side.cases.iter().map(|case| case.conditions.drain_ms / case.shortest_round()).fold(0.0, f64::max)
    };
    let is_prompt = sides.iter().all(|side| drain_share(side) < MIN_GAP_ACROSS_APIS);
    let is_fine = sides.iter().all(|side| clock_step_ms <= shortest(side) * MAX_ROUNDING);

    vec![
        same("work", &|it| format!("{} / {}", it.draws, it.primitives)),
        each("gpu", same_gpu, &|side| side.adapter.clone()),
        each("hardware", hardware, &|side| side.adapter.clone()),
        same("resolution", &|it| format!("{} × {}", it.size[0], it.size[1])),
        same("samples", &|it| it.samples.iter().map(u32::to_string).collect::<Vec<_>>().join(", ")),
        // The order of the channels costs nothing.
        same("formats", &|it| it.formats.join(", ").replace("bgra", "rgba")),
        each("undisturbed", status(all_summarised), &|side| voided(side).to_string()),
        each("clock", status(is_fine), &|side| format!("{clock_step_ms:.3} / {:.0} ms", shortest(side))),
        each("drain", status(is_prompt), &|side| format!("{:.1}%", 100.0 * drain_share(side))),
    ]
}
