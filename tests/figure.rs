//! From settings to a frame plan.

mod support;

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;
use std::rc::Rc;

use pipeline_lab::base::settings::common::EXPOSURE;
use pipeline_lab::figure::Action;
use pipeline_lab::lessons::LESSONS;
use pipeline_lab::passes::{side_view, views};
use pipeline_lab::rules;
use pipeline_lab::scene::sorting::DepthOrder;
use pipeline_lab::scene::uniforms::FrameUniforms;
use serde_json::json;
use support::{as_inputs, figure, input, inputs, samples};

#[test]
fn every_default_can_be_drawn_and_every_experiment_is_well_formed() {
    for lesson in LESSONS {
        for setting in &lesson.declarations(lesson) {
            let mut figure = figure(lesson.id);
            figure.set(&[(setting.key.to_string(), input(&json!(setting.default)))]).unwrap();
            assert_eq!(figure.take_changes(), [""; 0]);
        }
        assert!(
            lesson.featured.iter().all(|key| lesson.declarations(lesson).iter().any(|setting| setting.key == *key))
        );
        assert_eq!(
            figure(lesson.id).picture.derive(|context, plan| rules::check(context, Some(&plan), lesson.rules)),
            []
        );
        for experiment in lesson.experiments {
            let changes = as_inputs(&(experiment.changes)());
            assert_eq!(figure(lesson.id).set(&changes), Ok(()), "{}", experiment.id);
        }
    }
}

#[test]
fn one_bad_value_changes_nothing() {
    let mut figure = figure("overview");
    for color in ["#12345", "#+12345", "#12345g", "123456", "#１２"] {
        let error = figure.set(&inputs(json!({ "background": color, "exposure": 2 }))).unwrap_err();
        assert_eq!((error.key, figure.picture.wanted().get(EXPOSURE)), ("setting.orNull", 1.0));
    }
}

/// A setting that claims to invalidate too little would leave a stale plan or scene on show.
#[test]
fn the_kept_plan_is_always_the_one_that_the_settings_give() {
    for lesson in LESSONS {
        let mut figure = figure(lesson.id);
        for setting in &lesson.declarations(lesson) {
            for input in samples(setting) {
                figure.open(figure.lesson(), "", "").unwrap();
                figure.picture.plan();
                figure.set(&[(setting.key.to_string(), input)]).unwrap();
                let (kept, fresh) = (figure.picture.scene(), (figure.picture.lesson.scene)(figure.picture.shown()));
                assert!(kept.buffers() == fresh.buffers() && kept.textures == fresh.textures, "{}", setting.key);
                assert!((&kept.images, &kept.factors) == (&fresh.images, &fresh.factors), "{}", setting.key);
                assert!(
                    *figure.picture.plan()
                        == figure
                            .picture
                            .derive(|context, plan| side_view::apply(context, views::apply(context, plan))),
                    "{}",
                    setting.key
                );
            }
        }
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
    let (plan, scene) = (figure.picture.plan(), figure.picture.scene());
    let mut order = DepthOrder::new(&scene, &scene.runs(|_| true), false);

    let before = ALLOCATIONS.get();
    for _ in 0..10 {
        figure.act(Action::Advance(0.1)).unwrap();
        figure.act(Action::Orbit([0.3, 0.0])).unwrap();
        assert!(Rc::ptr_eq(&plan, &figure.picture.plan()));
        let uniforms = FrameUniforms::new(figure.picture.shown(), &scene.fit, [640, 360]);
        assert!(order.sort(&scene, uniforms.eye.into()));
    }
    assert_eq!(ALLOCATIONS.get(), before);
}
