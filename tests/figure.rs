//! From settings to a frame plan.

mod support;

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;
use std::rc::Rc;

use pipeline_lab::capabilities::Capabilities;
use pipeline_lab::figure::Figure;
use pipeline_lab::lessons::{self, LESSONS};
use pipeline_lab::passes::views;
use pipeline_lab::pipeline::rules::RULES;
use pipeline_lab::scene::sorting::{BackToFront, Run};
use pipeline_lab::scene::uniforms::FrameUniforms;
use pipeline_lab::settings::common::EXPOSURE;
use serde_json::json;
use support::{figure, input, inputs, samples};

#[test]
fn every_default_is_allowed_and_can_be_drawn() {
    for lesson in LESSONS {
        for setting in lesson.settings {
            assert_eq!(setting.check(&input(&json!(setting.default))), Ok(setting.default));
        }
        assert!(lesson.featured.iter().all(|key| lesson.settings.iter().any(|setting| setting.key == *key)));
        assert_eq!(figure(lesson.id).problems().count(), 0);
    }
}

#[test]
fn one_bad_value_changes_nothing() {
    let mut figure = figure("overview");
    for color in ["#12345", "#+12345", "#12345g", "123456", "#１２"] {
        let error = figure.set(&inputs(json!({ "background": color, "exposure": 2 }))).unwrap_err();
        assert_eq!((error.key, figure.wanted().number(&EXPOSURE)), ("setting.color", 1.0));
    }
}

/// A setting that claims too short a reach would leave a stale plan on show.
#[test]
fn the_kept_plan_is_always_the_one_that_the_settings_give() {
    for lesson in LESSONS {
        let mut figure = figure(lesson.id);
        for setting in lesson.settings {
            for input in samples(setting) {
                figure.reset(&[], 1.0).unwrap();
                figure.plan();
                figure.set(&[(setting.key.into(), input)]).unwrap();
                assert!(*figure.plan() == figure.derive(views::apply), "{}", setting.key);
            }
        }
    }
}

#[test]
fn each_rule_can_be_tripped_and_keeps_the_last_plan() {
    let weak = Capabilities { max_texture_size: 2048, float_targets: false, ..Default::default() };
    let cases = [
        ("eye-at-target", json!({ "camera.eye": [1, 2, 3], "camera.target": [1, 2, 3] })),
        ("light-without-direction", json!({ "light.from": [0, 0, 0] })),
        ("no-shadow-map-to-show", json!({ "view": "shadowMap", "shadows": false })),
        ("shadow-map-too-large", json!({ "shadow.size": 2049 })),
        ("no-float-targets", json!({ "view": "overdraw" })),
    ];
    assert_eq!(cases.len(), RULES.len());
    for (id, changes) in cases {
        let mut figure = Figure::new(lessons::find("overview").unwrap(), weak);
        let plan = figure.plan();
        figure.set(&inputs(changes)).unwrap();
        assert_eq!(figure.problems().map(|rule| rule.id).collect::<Vec<_>>(), [id]);
        assert!(Rc::ptr_eq(&plan, &figure.plan()));
    }
}

struct Counting;

thread_local!(static ALLOCATIONS: Cell<usize> = const { Cell::new(0) });

unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        ALLOCATIONS.set(ALLOCATIONS.get() + 1);
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        unsafe { System.dealloc(pointer, layout) }
    }
}

#[global_allocator]
static ALLOCATOR: Counting = Counting;

#[test]
fn a_steady_frame_allocates_nothing() {
    let mut figure = figure("overview");
    let (plan, scene) = (figure.plan(), figure.scene());
    let batches = scene.batches.iter().zip(0..);
    let runs: Vec<_> = batches.map(|(batch, index)| Run { batch: index, instances: batch.instances.clone() }).collect();
    let mut order = BackToFront::new(&scene, &runs);

    let before = ALLOCATIONS.get();
    for _ in 0..10 {
        figure.advance(0.1);
        figure.move_camera(&|camera, _| camera.orbited(0.3, 0.0));
        assert!(Rc::ptr_eq(&plan, &figure.plan()));
        let uniforms = FrameUniforms::new(figure.shown(), &scene.fit, [640, 360]);
        assert!(order.sort(&scene, uniforms.eye.into()));
    }
    assert_eq!(ALLOCATIONS.get(), before);
}
