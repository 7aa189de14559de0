//! Coverage-guided fuzzing of a sandbox's frame, from its text to its plan. `npm run fuzz -- frame` runs it.
#![cfg_attr(not(test), no_main)]

#[path = "../support/mod.rs"]
mod support;

use std::cell::RefCell;

use support::frames::Sandbox;

thread_local! {
    static SANDBOXES: RefCell<[Sandbox; 2]> = RefCell::new([Default::default(), support::webgl2()].map(Sandbox::new));
}

libfuzzer_sys::fuzz_target!(|file: &[u8]| {
    let frame = String::from_utf8_lossy(file);
    SANDBOXES.with_borrow_mut(|sandboxes| sandboxes.iter_mut().for_each(|sandbox| _ = sandbox.try_frame(&frame)));
});
