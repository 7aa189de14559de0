//! Time, as the browser keeps it.

use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    /// In milliseconds.
    #[wasm_bindgen(js_namespace = performance)]
    pub fn now() -> f64;

    #[wasm_bindgen(js_name = setTimeout)]
    fn set_timeout(callback: &js_sys::Function);
}

/// WebGL2 updates its fences and queries only between turns of the event loop.
pub async fn next_turn() {
    _ = js_sys::Promise::new(&mut |resolve, _| set_timeout(&resolve)).await;
}
