//! A task's format, what it lets a student change, and how an answer is kept and judged.

mod support;

use pipeline_lab::base::message::{Argument, Message};
use pipeline_lab::base::settings::common::{EYE, PLAYING, TIME};
use pipeline_lab::figure::{Action, Count, Figure, Step, TaskAction, TaskStatus, Verdict};
use pipeline_lab::lessons;
use pipeline_lab::wgsl::{FRAME, SHADER};
use serde_json::{Value as Json, json};
use support::{figure, inputs};

const TASK: &str = include_str!("stored/task-1.json");
const ANSWER: &str = include_str!("stored/answer-1.json");

fn opened(lesson: &str, task: &str) -> Figure {
    let mut figure = figure(lesson);
    figure.start_task(task).unwrap();
    figure
}

fn status(figure: &mut Figure) -> TaskStatus {
    figure.status().task.unwrap()
}

fn act(figure: &mut Figure, action: TaskAction) {
    figure.act(Action::Task(action)).unwrap();
}

fn value(figure: &Figure, key: &str) -> Json {
    json!(figure.settings().value(key))
}

fn innermost(message: &Message) -> &Message {
    match message.args.iter().find(|(name, _)| *name == "why") {
        Some((_, Argument::Message(why))) => innermost(why),
        _ => message,
    }
}

#[test]
fn the_pinned_task_has_its_identity_and_takes_the_pinned_answer() {
    let (mut figure, stored) = (opened("culling", TASK), serde_json::from_str::<Json>(ANSWER).unwrap());
    assert_eq!(status(&mut figure).id, stored["task"]);
    assert_eq!((value(&figure, "cause"), value(&figure, "primitive.frontFace")), (json!("exporter"), json!("ccw")));
    act(&mut figure, TaskAction::OpenAnswer(ANSWER.into()));
    let task = status(&mut figure);
    assert_eq!(serde_json::from_str::<Json>(&task.to_store).unwrap(), stored);
    assert_eq!(task.hints, ["Which way are they wound?"]);

    figure.set(&inputs(json!({ "primitive.cullMode": "none" }))).unwrap();
    assert!(!status(&mut figure).is_passed);
    for unreadable in ["", "[]", &ANSWER.replace("\"version\": 1", "\"version\": 2")] {
        act(&mut figure, TaskAction::OpenAnswer(unreadable.into()));
        assert_eq!(value(&figure, "primitive.cullMode"), "none");
    }
}

#[test]
fn an_identity_follows_what_is_asked_and_not_the_words_or_the_way_it_came() {
    let identity = |state: &str, link: &str, task: &str| {
        let mut figure = figure("overview");
        figure.open(figure.lesson(), state, link).unwrap();
        figure.start_task(task).unwrap();
        status(&mut figure).id
    };
    let task = r#"{"prompt":"a","goal":{"prepass":true},"editable":["prepass"]}"#;
    let usual = identity(r#"{"prepass":false,"time":1}"#, "", task);
    let link =
        format!(r#"#v=1&state={{"time":1,"playing":false,"prepass":false}}&task={}"#, task.replace("\"a\"", "\"b\""));
    assert_eq!(identity("", &link, ""), usual);
    assert_ne!(identity(r#"{"prepass":false,"time":2}"#, "", task), usual);
    assert_ne!(identity(r#"{"prepass":false,"time":1}"#, "", &task.replace("true", "false")), usual);
}

#[test]
fn a_bad_task_names_its_fault_and_changes_nothing() {
    let with = |key: &str, value: Json| {
        let mut task = json!({ "goal": {}, "editable": ["shader"], "start": { "attachments": "first" } });
        task[key] = value;
        task.to_string()
    };
    let cases = [
        ("{".into(), "task.notJson"),
        ("[]".into(), "task.notObject"),
        (r#"{"editable":["shader"]}"#.into(), "task.missing"),
        (with("prompt", json!("x".repeat(1 << 19))), "task.tooLong"),
        (with("version", json!(2)), "task.version"),
        (with("gaol", json!({})), "task.unknownKey"),
        (with("prompt", json!(3)), "task.notText"),
        (with("hints", json!("one")), "task.notTexts"),
        (with("id", json!("a/b")), "task.notName"),
        (with("editable", json!([])), "task.missing"),
        (with("editable", json!(["nothing"])), "setting.unknown"),
        (with("goal", json!({ "attachments": "third" })), "setting.choice"),
        (with("goal", json!({ "shader": { "replace": "normal" } })), "task.notEdit"),
        (with("goal", json!({ "shader": { "replace": "normal", "with": "" } })), "task.notOnce"),
        (with("experiment", json!("nothing")), "attribute.choice"),
        (with("atMost", json!({ "milliseconds": 1 })), "task.unknownKey"),
        (with("atMost", json!({ "draws": -1 })), "task.notLimit"),
        (with("atMost", json!({ "overdraw": 1 })), "task.noOverdraw"),
    ];
    let mut figure = figure("stages");
    for (task, key) in cases {
        assert_eq!(innermost(&figure.start_task(&task).unwrap_err()).key, key, "{task:.80}");
        assert!(figure.status().task.is_none());
        assert_eq!(value(&figure, "attachments"), "both");
    }
}

#[test]
fn only_the_editable_keys_change_until_the_task_is_closed() {
    let mut figure = opened("culling", TASK);
    let (start, lessons_own) = (json!(figure.settings()), json!(support::figure("culling").save()));
    assert_eq!(figure.set(&inputs(json!({ "cured": true }))).unwrap_err().key, "task.locked");
    for moving in [Action::Orbit([1.0, 0.0]), Action::Pan([1.0, 0.0]), Action::Zoom(2.0), Action::Restore(lessons_own)]
    {
        figure.act(moving).unwrap();
    }
    for helping in [Action::Experiment("leaves".into()), Action::Step(Step { reset: true, ..Default::default() })] {
        assert_eq!(figure.act(helping).unwrap_err().key, "task.isOpen");
    }
    figure.set(&inputs(start.clone())).unwrap();
    assert_eq!(json!(figure.settings()), start);

    figure.open(figure.lesson(), "", "").unwrap();
    assert_eq!(value(&figure, "cause"), "none");
    figure.set(&inputs(json!({ "cured": true }))).unwrap();
}

#[test]
fn an_answer_is_drawn_from_the_start_with_the_tasks_camera_and_time() {
    let task = json!({ "goal": { "shadows": false, "time": 3 }, "editable": ["shadows", "camera.eye", "time"] });
    let mut figure = opened("overview", &task.to_string());
    let eye = figure.settings().get(EYE);
    assert!(!figure.settings().get(PLAYING));
    figure.act(Action::Orbit([1.0, 0.0])).unwrap();
    assert_ne!(figure.settings().get(EYE), eye);
    assert_eq!(status(&mut figure).answer, r#"{"shadows":true}"#);

    let answer = json!({ "shadows": false, "exposure": 9, "time": 7, "camera.eye": [1, 1, 1], "nothing": 1 });
    act(&mut figure, TaskAction::PoseAsAnswer(answer.to_string()));
    assert_eq!((figure.settings().get(EYE), figure.settings().get(TIME)), (eye, 3.0));
    assert_eq!((value(&figure, "shadows"), value(&figure, "exposure")), (json!(false), json!(1.0)));
    assert!(figure.act(Action::Task(TaskAction::PoseAsAnswer(r#"{"shadows":3}"#.into()))).is_err());
}

#[test]
fn an_answer_cannot_name_an_image_of_its_own() {
    let mut figure = opened("sandbox", r#"{"goal":{},"editable":["frame"]}"#);
    let answer = json!({ FRAME.key: "{ textures: { spy: { src: 'elsewhere.png' } } }" });
    let refusal = figure.act(Action::Task(TaskAction::PoseAsAnswer(answer.to_string()))).unwrap_err();
    assert_eq!(refusal.key, "task.otherImage");
}

#[test]
fn a_goals_shader_from_a_link_waits_for_a_click() {
    let task = r#"{"goal":{"shader":{"replace":"0.25","with":"0.5"}},"editable":["shader"]}"#;
    assert!(!status(&mut opened("stages", task)).is_held);
    let mut figure = figure("stages");
    figure.open(lessons::find("stages").unwrap(), "", &format!("#task={task}")).unwrap();
    figure.start_task("").unwrap();
    assert!(status(&mut figure).is_held && figure.status().link_notices.is_empty());
    act(&mut figure, TaskAction::TrustLink);
    assert!(!status(&mut figure).is_held);
    act(&mut figure, TaskAction::PoseAsGoal(Json::Null));
    assert!(figure.settings().get(SHADER).contains("(0.5 + 0.75 * sun)"));
}

#[test]
fn the_routes_are_every_choice_of_the_editable_menus_with_the_goals_first() {
    let mut routes = opened("culling", TASK).routes().unwrap();
    assert_eq!(routes[0], r#"{"primitive.cullMode":"back","primitive.frontFace":"cw"}"#);
    routes.sort();
    routes.dedup();
    assert_eq!(routes.len(), 3 * 2);
}

#[test]
fn a_verdict_forgives_rounding_and_a_few_pixels_but_no_limit() {
    let target = [100; 4 * 2000];
    let with = |pixels: usize, green: u8| {
        let mut picture = target;
        (0..pixels).for_each(|pixel| picture[4 * pixel + 1] = green);
        let verdict = Verdict::of(&picture, &target, &[], &Json::Null).unwrap();
        (verdict.passed, verdict.share)
    };
    assert_eq!([with(2000, 102), with(2, 0), with(3, 97)], [(true, 0.0), (true, 0.001), (false, 0.0015)]);

    let passes = json!([{ "draws": 2, "once": false }, { "draws": 3, "once": false }, { "draws": 9, "once": true }]);
    let stats = json!({ "passes": passes, "overdraw": 1.5 });
    let limits = [(Count::Draws, 5.0), (Count::Overdraw, 1.05)];
    let expected = Verdict { passed: false, share: 0.0, unmet: vec!["overdraw"], counts: vec![5.0, 1.5] };
    assert_eq!(Verdict::of(&target, &target, &limits, &stats), Ok(expected));
    assert!(Verdict::of(&target, &target, &limits, &json!({ "passes": passes })).is_err());
}
