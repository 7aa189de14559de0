//! From the times of one scene on both back ends to a choice between them, with its reasons.

use serde::Serialize;

use crate::base::message::Message;
use crate::measure::verdict::{MIN_GAP_ACROSS_APIS, Spread, Verdict};

/// A frame's share of a second, on a display that shows 60.
pub const BUDGET_MS: f64 = 1000.0 / 60.0;
/// A modest connection, by which a download is turned into a wait.
const MEGABITS_A_SECOND: f64 = 20.0;
/// Nobody notices a shorter difference in the wait for a page.
const NOTICEABLE_MS: f64 = 100.0;

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Choice {
    WebGpu,
    WebGl2,
    Either,
    /// The scene is too heavy for both.
    Neither,
    /// The run cannot be trusted, or had only one side.
    Undecided,
}

/// What was measured on one back end.
#[derive(Clone, Copy, Debug, Default)]
pub struct Times {
    pub frame: Option<Spread>,
    pub start_up: Option<Spread>,
    pub download_bytes: Option<u32>,
}

#[derive(Clone, Debug, Default)]
pub struct Evidence<'a> {
    /// Each is `None` if it was not timed.
    pub webgpu: Option<Times>,
    pub webgl2: Option<Times>,
    /// The browser has both back ends, and the one that was not timed cannot draw this scene.
    pub one_is_unable: bool,
    /// The ids of the checks of fairness that failed.
    pub failed_checks: &'a [&'a str],
}

#[derive(Debug, PartialEq, Serialize)]
pub struct Recommendation {
    pub choice: Choice,
    /// The one that decided comes first.
    pub reasons: Vec<Message>,
}

/// What a back end can draw comes first, then the budget, then the frame time, and then the wait for a first picture.
pub fn recommend(evidence: &Evidence) -> Recommendation {
    let only = |choice, key| Recommendation { choice, reasons: vec![Message::new(key)] };
    let (webgpu, webgl2) = match (evidence.webgpu, evidence.webgl2) {
        (Some(webgpu), Some(webgl2)) => (webgpu, webgl2),
        (Some(_), None) if evidence.one_is_unable => return only(Choice::WebGpu, "reason.onlyAble"),
        (None, Some(_)) if evidence.one_is_unable => return only(Choice::WebGl2, "reason.onlyAble"),
        _ => return only(Choice::Undecided, "reason.alone"),
    };
    if evidence.failed_checks.contains(&"hardware") {
        return only(Choice::Undecided, "reason.software");
    }
    let Some(frames) = webgpu.frame.zip(webgl2.frame).filter(|_| evidence.failed_checks.is_empty()) else {
        return only(Choice::Undecided, "reason.unfair");
    };

    let (quicker, slower) = (frames.0.median.min(frames.1.median), frames.0.median.max(frames.1.median));
    if quicker > BUDGET_MS {
        let reason = Message::new("reason.neitherFits").number("fps", (1000.0 / quicker).floor());
        return Recommendation { choice: Choice::Neither, reasons: vec![reason] };
    }
    let both_fit = slower <= BUDGET_MS;
    let saving = (100.0 * (1.0 - quicker / slower)).round();
    let speed = Message::new(if both_fit { "reason.faster" } else { "reason.onlyFits" }).number("percent", saving);
    let (choice, mut reasons) = match Verdict::of(webgpu.frame, webgl2.frame, MIN_GAP_ACROSS_APIS) {
        Verdict::Faster => (Choice::WebGpu, vec![speed]),
        Verdict::Slower => (Choice::WebGl2, vec![speed]),
        Verdict::Unclear => {
            let level = Message::new(if both_fit { "reason.level" } else { "reason.borderline" });
            match sooner(webgpu, webgl2) {
                Some((choice, reason)) => (choice, vec![level, reason]),
                None => (Choice::Either, vec![level]),
            }
        }
    };
    reasons.push(Message::new(if choice == Choice::WebGpu { "reason.fallback" } else { "reason.noCompute" }));
    Recommendation { choice, reasons }
}

/// The back end that shows a new visitor a picture noticeably sooner, even from its slower starts.
fn sooner(webgpu: Times, webgl2: Times) -> Option<(Choice, Message)> {
    let download_ms = |times: Times| Some(f64::from(times.download_bytes?) * 8.0 / (MEGABITS_A_SECOND * 1000.0));
    [(Choice::WebGpu, webgpu, webgl2), (Choice::WebGl2, webgl2, webgpu)].into_iter().find_map(|(choice, own, other)| {
        let saved_download = download_ms(other)? - download_ms(own)?;
        let (own, other) = (own.start_up?, other.start_up?);
        let saved = saved_download + other.median - own.median;
        let reason = Message::new("reason.sooner").number("ms", saved.round()).number("megabits", MEGABITS_A_SECOND);
        (saved_download + other.low - own.high >= NOTICEABLE_MS).then_some((choice, reason))
    })
}
