//! An experiment's words show only while they are true of the picture.

mod support;

use std::rc::Rc;

use pipeline_lab::base::capabilities::Capabilities;
use pipeline_lab::figure::{Action, Figure, Origin};
use pipeline_lab::lessons::{Experiment, LESSONS, Lesson};
use pipeline_lab::scene::courtyard;
use pipeline_lab::wgsl::FRAME;
use serde_json::{Value as Json, json};
use support::{as_inputs, check_code, figure, figure_on, inputs, samples};

fn devices() -> [Capabilities; 4] {
    let webgl2 = Capabilities {
        compute: false,
        indirect_draws: false,
        glsl: true,
        zero_stride: false,
        depth_bias_clamp: false,
        sample_mask: false,
        max_vertex_stride: 255,
        ..Default::default()
    };
    [
        Capabilities { unclipped_depth: true, ..Default::default() },
        Capabilities { indirect_draws: false, ..Default::default() },
        webgl2,
        Capabilities { float_targets: false, anisotropy: false, max_texture_size: 2048, ..webgl2 },
    ]
}

fn all() -> impl Iterator<Item = (&'static Lesson, &'static Experiment)> {
    LESSONS.iter().flat_map(|&lesson| lesson.experiments.iter().map(move |experiment| (lesson, experiment)))
}

fn start(figure: &mut Figure, id: &str) {
    figure.act(Action::Experiment(id.into())).unwrap();
    if figure.settings().given(FRAME).is_some() {
        check_code(figure);
    }
}

/// `None` if nothing is said, and else whether the picture is described.
fn describes(figure: &mut Figure) -> Option<bool> {
    figure.status().experiment.map(|it| it.is_as_described)
}

fn settings(figure: &Figure) -> Json {
    json!(figure.save())["settings"].clone()
}

#[test]
fn each_is_drawn_on_every_device_or_says_what_it_needs() {
    for (lesson, experiment) in all() {
        for (index, device) in devices().into_iter().enumerate() {
            let mut figure = figure_on(device, lesson.id);
            let before = settings(&figure);
            start(&mut figure, experiment.id);
            let name = format!("{}.{}", lesson.id, experiment.id);
            let lacks_a_feature = match &*name {
                "depth-clip.whole" | "depth-clip.order" => index > 0,
                "multisample.mask" | "compute.unchecked" | "compute.even" | "sandbox.compute" => index > 1,
                "overview.overdraw" | "prepass.heat" => index > 2,
                _ => false,
            };
            // The words of these are about the rule that they break.
            let broken = match &*name {
                "descriptor.auto" => Some("pass-bind-group"),
                "topology.restart" => Some("strip-format-required"),
                "interpolation.integer" => Some("integer-needs-flat"),
                "overrides.name" => Some("constant-by-name"),
                "compare.missing" if device.glsl => Some("device-sample-mask"),
                _ => None,
            };
            let status = figure.status().experiment.unwrap();
            assert_eq!(
                (status.obstacle.is_some(), status.is_as_described),
                (lacks_a_feature, !lacks_a_feature),
                "{name}"
            );
            assert_eq!(settings(&figure) == before, lacks_a_feature, "{name}");
            let problems: Vec<_> = figure.picture.problems().iter().map(|problem| problem.rule).collect();
            assert_eq!((&problems[..], figure.picture.is_current()), (broken.as_slice(), broken.is_none()), "{name}");
        }
    }
}

#[test]
fn its_description_goes_with_any_change_but_the_viewpoint_and_its_advice_with_one_not_invited() {
    // One of each lesson: building a scene for every change of every experiment would be slow.
    for (lesson, experiment) in LESSONS.iter().map(|lesson| (lesson, &lesson.experiments[0])) {
        let mut figure = figure_on(devices()[0], lesson.id);
        start(&mut figure, experiment.id);
        let own = figure.settings().clone();
        for setting in own.declarations().iter().filter(|setting| setting.key != "subject") {
            let key = &*setting.key;
            let is_other = |change: &[_; 1]| own.with(change).unwrap().value(key) != own.value(key);
            let Some(change) = samples(setting).into_iter().map(|it| [(key.to_owned(), it)]).find(is_other) else {
                continue;
            };
            figure.set(&change).unwrap();
            let viewpoint =
                ["camera.eye", "camera.target", "camera.fov", "culling.eye", "culling.target", "playing", "time"];
            let turns_it_false = experiment.depends_on_viewpoint && viewpoint[..2].contains(&key);
            let expected = if viewpoint.contains(&key) {
                Some(!turns_it_false)
            } else {
                (experiment.invites.contains(&key) || pipeline_lab::sandbox::is_path(key)).then_some(false)
            };
            assert_eq!(describes(&mut figure), expected, "{} {key}", lesson.id);
            figure.set(&as_inputs(&own.values_of(|it| it == key))).unwrap();
            assert_eq!(describes(&mut figure), Some(true), "{} {key}", lesson.id);
        }
    }
}

#[test]
fn only_one_with_advice_invites_changes() {
    for (lesson, experiment) in all() {
        let text: Json = serde_json::from_str(lesson.text).unwrap();
        let has = |part: &str| text.get(format!("experiment.{}.{}.{part}", lesson.id, experiment.id)).is_some();
        // A frame's controls are always invited.
        let invites = !experiment.invites.is_empty() || lesson.id == "sandbox" || lesson.is_written_as_frame;
        assert_eq!((has("look"), has("next")), (true, invites), "{}", experiment.id);
    }
}

#[test]
fn it_shows_the_same_whatever_the_page_or_the_reader_had_open() {
    let model = Rc::new(courtyard::scene());
    for (lesson, experiment) in LESSONS.iter().map(|lesson| (lesson, &lesson.experiments[lesson.experiments.len() / 2]))
    {
        let (mut fresh, mut used) = (figure(lesson.id), figure(lesson.id));
        let state: serde_json::Map<_, _> = (fresh.settings().iter().filter(|(_, value)| json!(value).is_boolean()))
            .filter(|(key, _)| **key != "playing")
            .map(|(key, value)| (key.to_string(), json!(json!(value) == false)))
            .collect();
        used.open(lesson, &json!(state).to_string(), "").unwrap();
        used.open_model(model.clone(), Origin::Reader);
        for figure in [&mut fresh, &mut used] {
            start(figure, experiment.id);
        }
        assert_eq!(settings(&used), settings(&fresh), "{}", lesson.id);
        assert!(used.has_model() && used.picture.plan() == fresh.picture.plan(), "{}", lesson.id);
    }
}

#[test]
fn a_model_that_was_set_aside_comes_back_and_ends_the_experiment() {
    let model = Rc::new(courtyard::scene());
    let ways_back: [&dyn Fn(&mut Figure); 3] = [
        &|figure| figure.act(Action::ShowModel).unwrap(),
        &|figure| figure.open(figure.lesson(), "", "").unwrap(),
        &|figure| figure.open_model(model.clone(), Origin::Reader),
    ];
    let seen =
        |figure: &mut Figure| (figure.status().draws_model, figure.status().is_model_set_aside, describes(figure));
    for way_back in ways_back {
        let [mut first, mut moved, mut restored] = ["culling"; 3].map(figure);
        first.open_model(model.clone(), Origin::Reader);
        let framed = settings(&first)["camera.eye"].clone();
        start(&mut first, "leaves");
        moved.take_over(first.hand_over(), Some(model.clone())).unwrap();
        restored.open_model(model.clone(), Origin::Reader);
        restored.act(Action::Restore(json!(first.save()))).unwrap();
        for figure in [&mut first, &mut moved, &mut restored] {
            assert_eq!(seen(figure), (false, true, Some(true)));
            way_back(figure);
            assert_eq!(seen(figure), (true, false, None));
            assert_eq!(settings(figure)["camera.eye"], framed);
        }
    }
}

#[test]
fn moving_to_a_device_that_cannot_draw_it_ends_its_description_and_the_fix_brings_the_scene_back() {
    let mut figure = figure_on(devices()[0], "depth-clip");
    start(&mut figure, "order");
    figure.set_capabilities(devices()[2]);
    assert!(figure.status().experiment.is_some_and(|it| !it.is_as_described && it.obstacle.is_some()));
    figure.set(&as_inputs(&figure.picture.problems()[0].fix)).unwrap();
    // The eye is 8 from the target, and the nearer ball's back is 7.5 from the eye.
    assert!(figure.picture.is_current() && settings(&figure)["camera.near"].as_f64().unwrap() * 8.0 < 7.5);
}

#[test]
fn the_note_on_depth_bias_follows_the_format() {
    let mut figure = figure("shadows");
    for (format, percent) in [("depth16unorm", 25.0), ("depth32float", 25.0 / 256.0)] {
        figure.set(&inputs(json!({ "shadow.format": format, "depthStencil.depthBias": 16384 }))).unwrap();
        let facts = figure.lesson().facts;
        let notes = figure.picture.derive(|context, plan| facts(context, &plan).notes);
        assert_eq!(json!(notes[0].args[2]), json!(["percent", percent]));
    }
}

#[test]
fn which_ball_is_farther_is_not_said_from_the_other_side() {
    let mut figure = figure_on(Capabilities { unclipped_depth: true, ..Default::default() }, "depth-clip");
    start(&mut figure, "order");
    assert_eq!(describes(&mut figure), Some(true));
    figure.act(Action::Orbit([3.0, 0.0])).unwrap();
    assert_eq!(describes(&mut figure), Some(false));
}
