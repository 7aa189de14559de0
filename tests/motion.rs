//! Dynamic resolution and the queue of frames, against an imaginary GPU and display.

mod support;

use std::collections::VecDeque;

use pipeline_lab::figure::motion::{DynamicResolution, FrameQueue, Level};
use pipeline_lab::lessons::LESSONS;
use proptest::prelude::*;
use serde_json::json;
use support::{figure, seeded, with};

const EXACT: [u32; 2] = [1600, 900];

/// Plays as the page does: one frame at each refresh of the display, unless the queue is full.
struct Playback {
    size: [u32; 2],
    refresh_ms: f64,
    /// The browser looks for finished frames at multiples of this.
    report_ms: f64,
    queue: FrameQueue,
    resolution: DynamicResolution,
    now: f64,
    gpu_free_at: f64,
    reports: VecDeque<f64>,
    most_in_flight: usize,
}

impl Playback {
    fn new() -> Self {
        let (queue, resolution, now, gpu_free_at, reports, most_in_flight) = Default::default();
        let (size, refresh_ms, report_ms) = (EXACT, 1000.0 / 60.0, 0.001);
        Self { size, refresh_ms, report_ms, queue, resolution, now, gpu_free_at, reports, most_in_flight }
    }

    /// `cost` is given the share of the exact picture's pixels. This gives each frame's number of halvings.
    fn play(&mut self, frames: usize, mut cost: impl FnMut(f64) -> f64) -> Vec<u32> {
        let mut levels = Vec::new();
        while levels.len() < frames {
            self.now += self.refresh_ms;
            while let Some(time) = self.reports.pop_front_if(|time| *time <= self.now) {
                let (level, cost) = self.queue.finish(time).unwrap();
                self.resolution.record(level, cost);
            }
            if self.queue.is_full(self.now) {
                continue;
            }
            let level = self.resolution.level_for(self.size);
            self.queue.push(self.now, Some(level));
            self.gpu_free_at = self.gpu_free_at.max(self.now) + cost(0.5f64.powi(level.0 as i32));
            self.reports.push_back((self.gpu_free_at / self.report_ms).ceil() * self.report_ms);
            self.most_in_flight = self.most_in_flight.max(self.reports.len());
            levels.push(level.0);
        }
        levels
    }

    /// The levels that it goes through, in order.
    fn course(&mut self, frames: usize, cost: impl FnMut(f64) -> f64) -> Vec<u32> {
        let mut levels = self.play(frames, cost);
        levels.dedup();
        levels
    }
}

#[test]
fn a_level_halves_the_pixels_and_keeps_the_shape() {
    let sizes = [0, 1, 2, 4].map(|halvings| Level(halvings).size_of(EXACT));
    assert_eq!(sizes, [EXACT, [1132, 637], [800, 450], [400, 225]]);
}

#[test]
fn it_shrinks_soon_and_just_enough_and_grows_back_when_there_is_room() {
    let mut playback = Playback::new();
    // A quarter of the pixels takes 25 ms, and a half takes 50.
    assert_eq!(playback.course(7, |share| 100.0 * share), [0, 2]);
    assert_eq!(playback.course(1000, |share| 100.0 * share), [2]);
    // It grows until a trial is too slow.
    assert_eq!(playback.course(1000, |share| 50.0 * share), [2, 1, 0, 1]);
    assert_eq!(playback.course(1000, |share| 20.0 * share), [1, 0]);
    assert_eq!(playback.most_in_flight, 2);
}

#[test]
fn it_stops_at_a_quarter_of_each_side_and_leaves_a_small_picture_alone() {
    for (size, course) in [(EXACT, &[0, 4][..]), ([480, 270], &[0, 2]), ([256, 144], &[0])] {
        assert_eq!(Playback { size, ..Playback::new() }.course(500, |share| 2000.0 * share), course);
    }
}

#[test]
fn a_single_long_frame_changes_nothing() {
    let mut frame = 0;
    let cost = |_| {
        frame += 1;
        if frame % 50 == 1 { 900.0 } else { 25.0 }
    };
    assert_eq!(Playback::new().course(1000, cost), [0]);
}

#[test]
fn nor_does_a_hidden_tab_a_slow_display_or_slow_input() {
    let mut playback = Playback::new();
    for _ in 0..50 {
        assert_eq!(playback.course(3, |_| 10.0), [0]);
        playback.now += 60_000.0;
    }
    // Where frames are reported only when the display refreshes, each seems to take as long as that.
    for (refresh_ms, report_ms) in [(1000.0 / 30.0, 0.001), (1000.0 / 30.0, 1000.0 / 30.0), (140.0, 0.001)] {
        assert_eq!(Playback { refresh_ms, report_ms, ..Playback::new() }.course(500, |_| 10.0), [0]);
    }
}

#[test]
fn a_browser_that_reports_late_keeps_its_pixels_and_its_frame_rate() {
    let mut playback = Playback { report_ms: 100.0, ..Playback::new() };
    assert_eq!(playback.course(600, |_| 5.0), [0]);
    assert!(playback.now < 10_200.0, "600 frames at 60 Hz took {} ms", playback.now);
}

#[test]
fn it_gives_up_where_pixels_are_not_the_cost_and_tries_again_once_they_may_be() {
    let mut playback = Playback::new();
    assert_eq!(playback.course(1000, |share| 80.0 + 5.0 * share), [0, 2, 0]);
    assert_eq!(playback.play(1000, |share| 200.0 * share)[20..], [3; 980]);
    assert_eq!(playback.course(1000, |_| 80.0), [3, 4, 3]);
    assert_eq!(playback.course(1000, |_| 20.0), [3, 2, 1, 0]);
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn under_a_steady_load_it_comes_to_rest(fixed in 2.0..120.0, of_pixels in 0.0..600.0, seed: u64) {
        let mut state = seed;
        let mut cost = |share: f64| {
            state = state.wrapping_mul(6364136223846793005).wrapping_add(1);
            let jitter = 0.9 + 0.2 * (state >> 40) as f64 / f64::from(1 << 24);
            (fixed + of_pixels * share) * jitter
        };
        let mut playback = Playback::new();
        playback.play(200, &mut cost);
        // A cost that is right at the budget may still lead to one more trial, and to its undoing.
        let course = playback.course(3000, &mut cost);
        prop_assert!(course.len() <= 3, "{course:?}");
        prop_assert!(playback.most_in_flight <= 2);
    }
}

#[test]
fn a_picture_whose_meaning_depends_on_its_pixels_keeps_them() {
    let exact = LESSONS.iter().map(|lesson| lesson.id).filter(|id| figure(id).needs_every_pixel());
    let expected = "triangle stages topology mipmaps stencil blending multisample compute sandbox compare";
    assert_eq!(exact.collect::<Vec<_>>().join(" "), expected);
    for changes in [json!({ "rows": 90 }), json!({ "view": "mipLevel" })] {
        assert!(with("overview", changes).needs_every_pixel());
    }
    let mut with_task = figure("overview");
    let task = json!({ "prompt": "Turn them off.", "goal": { "shadows": false }, "editable": ["shadows"] });
    with_task.start_task(&task.to_string()).unwrap();
    assert!(with_task.needs_every_pixel());
}
