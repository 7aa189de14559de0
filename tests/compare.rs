//! The difference image and the checklist, on inputs whose answers are known.

mod support;

use pipeline_lab::figure::Action;
use pipeline_lab::lessons::compare::recommendation::{Choice, Evidence, Times, recommend};
use pipeline_lab::lessons::compare::{LAYOUT, Layout};
use pipeline_lab::measure::difference::{Difference, paint};
use pipeline_lab::measure::fairness::{Case, Conditions, Side, Status, check};
use pipeline_lab::measure::rounds::Round;
use pipeline_lab::measure::verdict::Spread;
use serde_json::json;

#[test]
fn a_difference_counts_colour_and_ignores_alpha() {
    let mut first = [[10, 10, 10, 255], [0, 0, 0, 255], [5, 5, 5, 255], [9, 9, 9, 255]].concat();
    let second = [[11, 10, 10, 255], [200, 3, 0, 255], [5, 5, 5, 0], [9, 9, 9, 255]].concat();
    assert_eq!(paint(&mut first, &second), Difference { mean: 204.0 / 12.0, largest: 200, share: 0.5 });
    assert_eq!([&first[..3], &first[4..7], &first[8..11]], [[68, 1, 84], [253, 231, 37], [0; 3]]);
}

fn side(adapter: &str, format: &str) -> Side {
    let conditions = Conditions {
        draws: 10,
        primitives: 480,
        size: [1280, 720],
        samples: vec![4],
        formats: vec![format.into()],
        frames_per_round: 50,
        drain_ms: 1.0,
    };
    let rounds = vec![Round { frame_ms: Some(2.0), ..Default::default() }; 7];
    Side { adapter: adapter.into(), cases: vec![Case { conditions, rounds }; 3] }
}

fn not_passed(clock_step_ms: f64, spoil: impl Fn(&mut Side)) -> Vec<(&'static str, Status)> {
    let mut sides =
        [side("nvidia hopper", "bgra8unorm-srgb"), side("ANGLE (NVIDIA, Vulkan 1.4 (NVIDIA H100))", "rgba8unorm-srgb")];
    spoil(&mut sides[1]);
    check(&sides, clock_step_ms)
        .into_iter()
        .filter(|it| it.status != Status::Passed)
        .map(|it| (it.id, it.status))
        .collect()
}

#[test]
fn each_kind_of_unfairness_fails_its_own_check() {
    use Status::{Failed, Unknown};
    assert_eq!(not_passed(0.1, |_| {}), []);
    assert_eq!(not_passed(0.1, |it| it.cases[1].conditions.draws = 1), [("work", Failed)]);
    assert_eq!(not_passed(0.1, |it| it.cases[0].conditions.size[1] = 719), [("resolution", Failed)]);
    assert_eq!(not_passed(0.1, |it| it.cases[2].conditions.samples = vec![1]), [("samples", Failed)]);
    assert_eq!(not_passed(0.1, |it| it.cases[0].conditions.formats = vec!["rgba8unorm".into()]), [("formats", Failed)]);
    assert_eq!(not_passed(0.1, |it| it.adapter = "ANGLE (Intel, Mesa Intel(R) UHD 620)".into()), [("gpu", Failed)]);
    assert_eq!(
        not_passed(0.1, |it| it.adapter = "ANGLE (Google, SwiftShader)".into()),
        [("gpu", Failed), ("hardware", Failed)]
    );
    assert_eq!(not_passed(0.1, |it| it.adapter = String::new()), [("gpu", Unknown), ("hardware", Unknown)]);
    assert_eq!(not_passed(0.1, |it| it.cases[0].rounds[0].void = true), []);
    assert_eq!(
        not_passed(0.1, |it| it.cases[0].rounds[..3].iter_mut().for_each(|it| it.void = true)),
        [("undisturbed", Failed)]
    );
    assert_eq!(not_passed(0.1, |it| it.cases[1].conditions.drain_ms = 100.0), [("drain", Failed)]);
    assert_eq!(not_passed(16.7, |_| {}), [("clock", Failed)]);
}

#[test]
fn one_side_alone_compares_nothing() {
    let unknown =
        check(&[side("apple metal-3", "rgba8unorm")], 0.1).into_iter().filter(|it| it.status == Status::Unknown);
    assert_eq!(unknown.map(|it| it.id).collect::<Vec<_>>(), ["work", "gpu", "resolution", "samples", "formats"]);
}

/// Each spread reaches 2% to either side of its median.
fn times(frame_ms: f64, start_up_ms: f64, kilobytes: u32) -> Option<Times> {
    let spread = |median| Some(Spread { median, low: 0.98 * median, high: 1.02 * median });
    Some(Times { frame: spread(frame_ms), start_up: spread(start_up_ms), download_bytes: Some(1000 * kilobytes) })
}

/// The choice, and each reason with its numbers.
fn advice(evidence: Evidence) -> (Choice, String) {
    let recommendation = recommend(&evidence);
    let reasons = recommendation.reasons.iter().map(|reason| {
        let numbers = reason.args.iter().map(|(_, number)| format!(" {}", json!(number)));
        format!("{}{}", reason.key.trim_start_matches("reason."), String::from_iter(numbers))
    });
    (recommendation.choice, Vec::from_iter(reasons).join(", "))
}

#[test]
fn a_fair_run_is_decided_by_the_budget_then_the_frame_and_then_the_first_picture() {
    use Choice::{Either, Neither, WebGl2, WebGpu};
    for (webgpu, webgl2, choice, reasons) in [
        (times(25.0, 100.0, 700), times(50.0, 100.0, 700), Neither, "neitherFits 40.0"),
        (times(10.0, 100.0, 700), times(20.0, 100.0, 700), WebGpu, "onlyFits 50.0, fallback"),
        (times(4.0, 100.0, 700), times(3.0, 900.0, 1300), WebGl2, "faster 25.0, noCompute"),
        // 600 KB take 240 ms at 20 Mbit/s.
        (times(2.0, 150.0, 700), times(1.9, 130.0, 1300), WebGpu, "level, sooner 220.0 20.0, fallback"),
        (times(2.0, 600.0, 700), times(2.0, 100.0, 1300), WebGl2, "level, sooner 260.0 20.0, noCompute"),
        (times(2.0, 300.0, 700), times(2.0, 100.0, 1300), Either, "level, noCompute"),
        // The medians are 150 ms apart, but the spreads only 67.
        (times(2.0, 2000.0, 700), times(2.0, 2150.0, 700), Either, "level, noCompute"),
        (times(16.5, 100.0, 700), times(17.0, 100.0, 700), Either, "borderline, noCompute"),
    ] {
        assert_eq!(advice(Evidence { webgpu, webgl2, ..Default::default() }), (choice, reasons.into()));
    }
}

#[test]
fn no_time_decides_a_run_that_was_unfair_or_had_one_side() {
    use Choice::{Undecided, WebGl2, WebGpu};
    let (quick, slow) = (times(1.0, 100.0, 700), times(9.0, 100.0, 700));
    for (webgpu, webgl2, one_is_unable, failed_checks, choice, reason) in [
        (quick, slow, false, &["gpu", "hardware"][..], Undecided, "software"),
        (quick, slow, false, &["resolution"], Undecided, "unfair"),
        (quick, Some(Times::default()), false, &[], Undecided, "unfair"),
        (None, slow, false, &[], Undecided, "alone"),
        (slow, None, true, &["hardware"], WebGpu, "onlyAble"),
        (None, slow, true, &[], WebGl2, "onlyAble"),
    ] {
        assert_eq!(advice(Evidence { webgpu, webgl2, one_is_unable, failed_checks }), (choice, reason.into()));
    }
}

#[test]
fn a_change_of_subject_applies_whole_or_not_at_all() {
    let mut figure = support::with("compare", json!({ "compare.layout": "wipe", "shadows": false }));
    figure.take_changes();
    assert!(figure.set(&support::inputs(json!({ "subject": "compute", "shadows": true }))).is_err());
    assert_eq!((figure.picture.lesson.id, figure.take_changes()), ("overview", vec![]));
    figure.set(&support::inputs(json!({ "size": 5, "subject": "compute" }))).unwrap();
    assert_eq!((figure.picture.lesson.id, figure.take_changes()), ("compute", vec!["subject".into(), "size".into()]));
    assert_eq!(figure.picture.wanted().get(LAYOUT), Layout::Wipe);
    for experiment in figure.lesson().experiments {
        figure.act(Action::Experiment(experiment.id.into())).unwrap();

        assert!(
            (experiment.changes)().iter().all(|(key, value)| figure.picture.wanted().value(key) == Some(value)),
            "{}",
            experiment.id
        );
    }
    figure.open(figure.lesson(), "", "").unwrap();
    assert_eq!(figure.picture.lesson.id, "overview");
}
