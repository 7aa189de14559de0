#![allow(dead_code, reason = "each test file uses some of these")]

pub mod frames;
pub mod stages;

use pipeline_lab::base::capabilities::Capabilities;
use pipeline_lab::base::settings::{Change, Declaration, Input, Kind, Value};
use pipeline_lab::figure::{Figure, inputs_of};
use pipeline_lab::lessons::{self, Lesson};
use pipeline_lab::passes::attachments::{self, Aspect};
use pipeline_lab::passes::views;
use pipeline_lab::plan::FramePlan;
use pipeline_lab::wgsl::{FRAME, normalized, tools};
use proptest::test_runner::{Config, RngSeed};
use serde_json::Value as Json;

pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..Config::default() }
}

pub fn with(lesson: &str, changes: Json) -> Figure {
    let mut figure = figure(lesson);
    figure.set(&inputs(changes)).unwrap();
    figure
}

pub fn figure(lesson: &str) -> Figure {
    figure_on(Capabilities::default(), lesson)
}

pub fn figure_on(capabilities: Capabilities, lesson: &str) -> Figure {
    let mut figure = Figure::new(capabilities, false);
    figure.open(lessons::find(lesson).unwrap(), "", "").unwrap();
    // A frame has no plan until its shader has been reflected.
    if figure.settings().given(FRAME).is_some() {
        check_code(&mut figure);
    }
    figure
}

/// Does what the page's worker does, with no device to have the last word.
pub fn check_code(figure: &mut Figure) {
    while let Some(program) = figure.unchecked_program() {
        let contract = figure.picture.lesson.contract.unwrap()(&figure.picture.capabilities);
        figure.picture.receive(&program, Some(tools::check(&normalized(program.code.shader()), &contract)));
    }
}

pub fn webgl2() -> Capabilities {
    Capabilities { compute: false, indirect_draws: false, glsl: true, flat_takes_last: true, ..Default::default() }
}

pub fn input(json: &Json) -> Input {
    inputs(serde_json::json!({ "": json })).remove(0).1
}

pub fn inputs(object: Json) -> Vec<(String, Input)> {
    inputs_of(object.as_object().unwrap())
}

/// Every choice of a setting, or the ends of its range.
pub fn samples(setting: &Declaration) -> Vec<Input> {
    let values = match setting.kind {
        Kind::Boolean => vec![Value::Boolean(false), Value::Boolean(true)],
        Kind::Integer { min, max } | Kind::Number { min, max } => vec![Value::Number(min), Value::Number(max)],
        Kind::Choice(ref values) => values.to_vec(),
        Kind::Vector => vec![Value::Vector([1.0, 2.0, 3.0])],
        Kind::List { length, max, .. } => vec![Value::List(vec![max; length])],
        Kind::Color => vec![Value::Color([1, 2, 3])],
        Kind::Text => vec![setting.default.clone()],
    };
    let null = setting.nullable.then_some(Value::Null);
    values.iter().chain(&null).map(|value| input(&serde_json::to_value(value).unwrap())).collect()
}

/// The plans of a lesson, on WebGL2, with each setting changed in turn, and those that count fragments and draw thumbnails.
pub fn plans_one_change_away(lesson: &Lesson) -> Vec<FramePlan> {
    let mut figure = figure_on(webgl2(), lesson.id);
    let mut plans = vec![figure.picture.derive(views::count_fragments)];
    for pass in figure.picture.plan().all_passes() {
        plans.extend(
            figure
                .picture
                .derive(|context, plan| attachments::picture(context, plan, &pass.name, Aspect::Main))
                .map(|(plan, _)| plan),
        );
    }
    for setting in &lesson.declarations(lesson) {
        for input in samples(setting) {
            figure.open(figure.lesson(), "", "").unwrap();
            figure.set(&[(setting.key.to_string(), input)]).unwrap();
            plans.push(FramePlan::clone(&figure.picture.plan()));
        }
    }
    plans
}

pub fn as_inputs(changes: &[Change]) -> Vec<(String, Input)> {
    changes.iter().map(|(key, value)| (key.to_string(), input(&serde_json::json!(value)))).collect()
}
