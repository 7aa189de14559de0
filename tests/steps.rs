//! What pressing a `<lab-set>` does to a figure, and when it shows as pressed.

mod support;

use pipeline_lab::base::settings::Value;
use pipeline_lab::figure::{Action, Figure, Step};
use pipeline_lab::lessons;
use serde_json::json;
use support::{figure, figure_on, inputs, webgl2};

fn step(state: &str, reset: bool) -> Step {
    Step { state: state.into(), reset, experiment: None }
}

fn is_in_effect(figure: &Figure, step: &Step) -> bool {
    figure.step_status(step).unwrap().is_in_effect
}

#[test]
fn a_reset_starts_from_the_state_and_not_from_the_link_or_the_reader() {
    let mut figure = figure("prepass");
    figure.open(lessons::find("prepass").unwrap(), r#"{"layers": 3}"#, r#"#state={"prepass":false}"#).unwrap();
    figure.set(&inputs(json!({ "cutOut": true }))).unwrap();
    let values =
        |figure: &Figure| json!(["layers", "prepass", "cutOut", "view"].map(|key| figure.settings().value(key)));

    figure.act(Action::Step(step(r#"{"view": "depth"}"#, false))).unwrap();
    assert_eq!(values(&figure), json!([3.0, false, true, "depth"]));
    assert!(is_in_effect(&figure, &step(r#"{"view": "depth"}"#, false)));
    assert!(!is_in_effect(&figure, &step(r#"{"view": "depth"}"#, true)));

    figure.act(Action::Step(step(r#"{"view": "depth"}"#, true))).unwrap();
    assert_eq!(values(&figure), json!([3.0, true, false, "depth"]));
}

#[test]
fn turning_the_camera_ends_only_a_step_that_names_it() {
    let mut figure = figure("culling");
    let placed = r#"{"camera.eye": [1, 2, 3]}"#;
    figure.act(Action::Step(step(placed, true))).unwrap();
    assert!(is_in_effect(&figure, &step(placed, true)));
    figure.act(Action::Orbit([0.5, 0.0])).unwrap();
    assert!(!is_in_effect(&figure, &step(placed, true)));
    assert!(is_in_effect(&figure, &step("", true)));
}

#[test]
fn a_paused_figure_stays_paused() {
    let mut figure = figure("mipmaps");
    for is_playing in [true, false] {
        figure.set(&inputs(json!({ "playing": is_playing }))).unwrap();
        figure.act(Action::Step(step(r#"{"tint": true}"#, true))).unwrap();
        assert_eq!(figure.settings().value("playing"), Some(&Value::Boolean(is_playing)));
    }
}

#[test]
fn a_step_that_cannot_be_taken_changes_nothing() {
    let mut figure = figure_on(webgl2(), "depth-clip");
    figure.set(&inputs(json!({ "camera.near": 0.9 }))).unwrap();
    let before = json!(figure.settings());
    let whole = || Step { experiment: Some("whole".into()), ..Step::default() };
    assert!(figure.step_status(&whole()).unwrap().obstacle.is_some());
    figure.act(Action::Step(whole())).unwrap();
    assert!(figure.act(Action::Step(step(r#"{"scene": "order", "nothing": 1}"#, true))).is_err());
    assert_eq!(json!(figure.settings()), before);
}
