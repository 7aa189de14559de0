//! From timed rounds to a verdict that claims no more than they show.

use serde::Serialize;

pub const ROUNDS: usize = 9;
/// With fewer, after void ones are dropped, there is no verdict.
const MIN_ROUNDS: usize = 5;
/// A steady gap that is smaller than this share is still too small to act on.
const MIN_GAP: f64 = 0.05;

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Rounds {
    pub on_gpu_timer: bool,
    /// Of the comparison's two sides.
    pub milliseconds: Vec<[f64; 2]>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
pub enum Verdict {
    Faster,
    Slower,
    Unclear,
}

#[derive(Serialize)]
pub struct Outcome {
    /// Of the first side, against the second.
    pub verdict: Verdict,
    pub medians: Option<[f64; 2]>,
    pub rounds: Rounds,
}

/// A difference is clear when the two spreads do not meet, leaving out each side's best and worst round.
pub fn judge(rounds: Rounds) -> Outcome {
    let count = rounds.milliseconds.len();
    if count < MIN_ROUNDS {
        return Outcome { verdict: Verdict::Unclear, medians: None, rounds };
    }
    let [on, off] = [0, 1].map(|side| {
        let mut times: Vec<_> = rounds.milliseconds.iter().map(|pair| pair[side]).collect();
        times.sort_unstable_by(f64::total_cmp);
        times
    });
    let beats = |quick: &[f64], slow: &[f64]| {
        quick[count - 2] < slow[1] && quick[count / 2] < slow[count / 2] * (1.0 - MIN_GAP)
    };
    let verdict = match (beats(&on, &off), beats(&off, &on)) {
        (true, _) => Verdict::Faster,
        (_, true) => Verdict::Slower,
        _ => Verdict::Unclear,
    };
    Outcome { verdict, medians: Some([on[count / 2], off[count / 2]]), rounds }
}
