//! Where did my triangles go? Each draw is followed from its call to the picture, by drawing the frame again.
//!
//! 1. A draw shows if the picture changes when it is left out. [`replay`] draws such variations of the frame.
//! 2. [`positions`] reads back what its vertex stage returns, and [`primitives`] sorts those as the rasteriser would.
//! 3. [`counting`] counts the fragments that get past each checkpoint of the pipeline.
//! 4. If it does not show and wrote nothing, [`rejection`] names the step that took the last of it, with the numbers
//!    that [`compared`] finds. If it did write, [`reach`] follows that through the rest of the frame.

mod cause;
mod compared;
mod counting;
mod positions;
pub mod primitives;
mod reach;
mod redraw;
mod rejection;
mod replay;
mod subject;

use std::pin::Pin;

pub use cause::Cause;
use counting::Fragments;
use futures_util::future::try_join;
use futures_util::{StreamExt, stream};
use primitives::{Census, Outcome};
pub use replay::Replayer;
use replay::{Action, Picture, Place};
use serde::Serialize;
use subject::Subject;

use crate::base::message::Result;
use crate::base::text::Text;
use crate::passes::glass;
use crate::plan::{Draw, RenderPass};
use crate::wgsl::instrument::Request;

/// With a quick frame, most of the time goes to waiting for pipelines and read-backs, so several draws share that wait.
const DRAWS_AT_ONCE: usize = 8;
/// A slower one keeps the GPU busy anyway, and work that is queued cannot be called off.
const QUICK_FRAME_MS: f64 = 100.0;

/// What a diagnosis needs from the page.
pub trait Host {
    /// Has naga rewrite a stage, in its worker. Gives `None` if it could not.
    fn instrument(&self, request: &Request) -> Pin<Box<dyn Future<Output = Option<String>>>>;
    /// Asked before each draw is followed. The work grows with the square of their number, so it must have an end.
    fn is_out_of_time(&self) -> bool;
    /// Whether the answer is no longer wanted. Asked before each replay of the frame.
    fn is_stale(&self) -> bool;
}

/// Which draws to follow, and how far.
pub struct Scope<'a> {
    pub includes: &'a dyn Fn(&RenderPass, &Draw) -> bool,
    /// Without it, a draw that shows costs one frame and compiles nothing.
    pub counts_those_that_show: bool,
}

/// `DrawDiagnosis` in `www/element/api.d.ts` explains the fields of this and of [`Counts`].
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Diagnosis {
    pub pass: Text,
    pub pipeline: Text,
    pub draw: Text,
    pub sample_count: u32,
    pub is_followed: bool,
    pub counts: Counts,
    pub cause: Option<Cause>,
}

#[derive(Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Counts {
    pub submitted: Option<u64>,
    pub clipped: Option<u64>,
    pub degenerate: Option<u64>,
    pub culled: Option<u64>,
    pub fragments: Option<u64>,
    pub discarded: Option<u64>,
    pub failed: Option<u64>,
    pub masked: Option<u64>,
    pub failed_stencil: Option<u64>,
    pub failed_depth: Option<u64>,
    pub written: Option<u64>,
}

impl Counts {
    fn new(submitted: u64, census: Option<&Census>, fragments: &Fragments) -> Self {
        let Fragments { rasterized, shaded, unmasked, past_stencil, written } = *fragments;
        let lost = |before: counting::Tally, after: counting::Tally| Some(before.sum?.saturating_sub(after.sum?));
        // If there is no fragment at all, whatever reached the rasteriser fell between samples.
        let is_degenerate = |it| it == Outcome::NoArea || (it == Outcome::Kept && rasterized.sum == Some(0));
        Self {
            submitted: Some(submitted),
            clipped: census.map(|census| census.count(Outcome::is_clipped)),
            degenerate: census.map(|census| census.count(is_degenerate)),
            culled: census.map(|census| census.count(|it| it == Outcome::Culled)),
            fragments: rasterized.sum,
            discarded: lost(rasterized, shaded),
            failed: lost(shaded, written),
            masked: lost(shaded, unmasked),
            failed_stencil: lost(unmasked, past_stencil),
            failed_depth: lost(past_stencil, written),
            written: written.sum,
        }
    }
}

/// What the replays of one draw found.
enum Finding {
    OutOfTime,
    /// It shows, and the scope asks for no more.
    Uncounted,
    Counted {
        shows: bool,
        census: Option<Census>,
        fragments: Fragments,
    },
}

/// One for each draw in the scope, in the order of the frame.
pub async fn diagnose(mut replayer: Replayer<'_>, scope: Scope<'_>) -> Result<Vec<Diagnosis>> {
    let (clock, start) = (&replayer.gpu.clock, replayer.gpu.clock.now());
    let picture = replayer.picture(&|_| Action::Keep).await?;
    let at_once = if clock.now() - start < QUICK_FRAME_MS { DRAWS_AT_ONCE } else { 1 };
    let subjects = subjects(&mut replayer, &scope).await?;

    let following = stream::iter(&subjects).map(|subject| follow(&replayer, subject, &picture, &scope));
    let mut findings = following.buffered(at_once).enumerate();
    let (mut diagnoses, mut hidden) = (Vec::new(), Vec::new());
    while let Some((index, finding)) = findings.next().await {
        let (subject, finding) = (&subjects[index], finding?);
        let diagnosis = diagnoses.push_mut(Diagnosis {
            pass: subject.pass.name.clone(),
            pipeline: subject.state().pipeline.label.clone(),
            draw: subject.draw.name.clone(),
            sample_count: subject.sample_count(),
            is_followed: !matches!(finding, Finding::OutOfTime),
            counts: Counts::default(),
            cause: None,
        });
        let Finding::Counted { shows, census, fragments } = finding else { continue };
        diagnosis.counts = Counts::new(subject.submitted(), census.as_ref(), &fragments);
        diagnosis.cause = match fragments.written.is_zero() {
            _ if shows => None,
            _ if fragments.written == counting::Tally::default() => Some(Cause::unexplained()),
            true => Some(rejection::cause(&replayer, subject, census.as_ref(), &fragments).await?),
            false => reach::cause(&replayer, subject, &picture, &hidden).await?,
        };
        hidden.extend(diagnosis.cause.is_some().then_some(subject.place));
    }
    Ok(diagnoses)
}

async fn subjects<'a>(replayer: &mut Replayer<'a>, scope: &Scope<'_>) -> Result<Vec<Subject<'a>>> {
    let plan = replayer.plan;
    // In a reader's frame, the passes that are not theirs only make mip levels and bring the picture to the canvas.
    let is_readers = plan.passes.iter().any(|pass| pass.origin.is_some());
    // Smooth glass reads no blurred level, and its depth matters only under a blended surface. Neither is a fault.
    let serves_glass = |pass: &RenderPass| !is_readers && (pass.name == glass::BLUR || pass.name == glass::DEPTH);
    let is_listed = |pass: &RenderPass| !pass.is_unlisted && pass.origin.is_some() == is_readers && !serves_glass(pass);

    let mut subjects = Vec::new();
    for place in Place::all(plan) {
        let pass = &plan.passes[place.pass];
        if is_listed(pass) && (scope.includes)(pass, place.draw_in(plan)) {
            subjects.push(Subject::new(plan, place, replayer.size(), replayer.calls(place).await?));
        }
    }
    Ok(subjects)
}

async fn follow(
    replayer: &Replayer<'_>,
    subject: &Subject<'_>,
    picture: &Picture,
    scope: &Scope<'_>,
) -> Result<Finding> {
    if replayer.host.is_out_of_time() {
        return Ok(Finding::OutOfTime);
    }
    let shows = replayer.picture(&Action::Skip.at(subject.place)).await? != *picture;
    if shows && !scope.counts_those_that_show {
        return Ok(Finding::Uncounted);
    }
    let (census, fragments) =
        try_join(positions::census(replayer, subject), counting::fragments(replayer, subject)).await?;
    Ok(Finding::Counted { shows, census, fragments })
}
