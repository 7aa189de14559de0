//! Time, as the browser keeps it.

use std::pin::Pin;

use wasm_bindgen::prelude::*;

use crate::gpu::Clock;

#[wasm_bindgen]
extern "C" {
    /// In milliseconds.
    #[wasm_bindgen(js_namespace = performance)]
    fn now() -> f64;

    #[wasm_bindgen(js_name = setTimeout)]
    fn set_timeout(callback: &js_sys::Function);
}

pub struct BrowserClock;

impl Clock for BrowserClock {
    fn now(&self) -> f64 {
        now()
    }

    fn next_turn(&self) -> Pin<Box<dyn Future<Output = ()>>> {
        Box::pin(next_turn())
    }

    fn yield_now(&self) -> Pin<Box<dyn Future<Output = ()>>> {
        Box::pin(yield_now())
    }
}

/// WebGL2 updates its fences and queries only between turns of the event loop.
async fn next_turn() {
    _ = js_sys::Promise::new(&mut |resolve, _| set_timeout(&resolve)).await;
}

/// As [`next_turn`], without the 4 ms that a browser adds to a timer that follows several others.
async fn yield_now() {
    let channel = web_sys::MessageChannel::new().expect_throw("every browser has it");
    let delivered = js_sys::Promise::new(&mut |resolve, _| channel.port1().set_onmessage(Some(&resolve)));
    _ = channel.port2().post_message(&JsValue::NULL);
    _ = delivered.await;
    channel.port1().close();
}
