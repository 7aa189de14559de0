//! The page asks for a WebGPU adapter while the renderer downloads. wgpu cannot be given that one, and asking again takes
//! about 20 ms. So wgpu's request is answered with the adapter that the page has.

use js_sys::{Object, Promise};

use super::intercept::{get, with_stand_in};

/// `request` must call `wgpu::Instance::request_adapter`, and not wait for it.
pub fn hand_over<T>(adapter: &Object, request: impl Fn() -> T) -> T {
    let gpu = get(&get(&js_sys::global(), "navigator"), "gpu");
    with_stand_in(&gpu.into(), "requestAdapter", Promise::resolve(adapter).into(), request).0
}
