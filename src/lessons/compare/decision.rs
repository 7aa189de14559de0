//! A short run of the figure's own scene on each back end, which ends in a recommendation.

use serde_json::{Map, Value as Json, json};

use super::SUBJECT;
use super::benchmark::{Benchmark, Scene, Task};
use super::recommendation::{BUDGET_MS, Evidence, Times, recommend};
use crate::base::message::Result;
use crate::lessons::measurements::{Request, with_csv};
use crate::lessons::overview;
use crate::measure::fairness;
use crate::measure::rounds::Timing;

/// So that a start-up is the time to get ready, and not that of a frame again.
const THUMBNAIL: [u32; 2] = [64, 36];

pub async fn run(request: &Request<'_>) -> Result<Json> {
    let mut benchmark = Benchmark::new(request)?;
    let unable = benchmark.options.unable.take();
    benchmark.options.sides.retain(|side| Some(&side.backend) != unable.as_ref());
    let (sides, progress) = (&benchmark.options.sides, request.progress());

    let figure = |side: &_| Task::Figure { size: Some(benchmark.size(side)) };
    let frames = benchmark.race(figure, progress.part(0, 2)).await?;
    let checks = benchmark.check(std::slice::from_ref(&frames));

    // A reader's code must be checked before it runs, which a figure that is not on the page cannot wait for.
    let subject = Some(request.bench.settings.get(SUBJECT).0).filter(|lesson| lesson.contract.is_none());
    let lesson = subject.unwrap_or(&overview::LESSON).id;
    let start_up = |_: &_| Task::StartUp(Scene { lesson, state: Map::new(), size: THUMBNAIL });
    let start_ups = benchmark.race(start_up, progress.part(1, 2)).await?;

    let times = |backend: &str| {
        let index = sides.iter().position(|side| side.backend == backend)?;
        let download_bytes = sides[index].download_bytes;
        Some(Times { frame: frames[index].frame, start_up: start_ups[index].frame, download_bytes })
    };
    let failed_checks = fairness::failed(&checks);
    let recommendation = recommend(&Evidence {
        webgpu: times("webgpu"),
        webgl2: times("webgl2"),
        one_is_unable: unable.is_some(),
        failed_checks: &failed_checks,
    });
    let describe = |(index, side)| {
        let mut side = json!(side);
        for (name, timings) in [("figure", &frames), ("startUp", &start_ups)] {
            let timing: &Timing = &timings[index];
            side[name] = json!(timing.clone().label("name", name));
        }
        side
    };
    Ok(with_csv(json!({
        "date": request.about["date"],
        "browser": request.about["browser"],
        "model": request.about["model"],
        "budgetMs": BUDGET_MS,
        "missing": benchmark.options.missing,
        "sides": Vec::from_iter(sides.iter().enumerate().map(describe)),
        "checks": checks,
        "failedChecks": failed_checks.join(" "),
        "recommendation": recommendation,
    })))
}
