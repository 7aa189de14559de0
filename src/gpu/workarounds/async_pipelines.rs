//! WebGPU's plain call to create a pipeline returns before compiling. wgpu has no other, and cannot import a pipeline.
//!
//! So wgpu is run twice against a stand-in for that call: once to hand over its descriptor, which goes to the browser's
//! asynchronous call, and once to be handed the result.

use js_sys::{Function, Object, Promise, Reflect};
use wasm_bindgen::prelude::*;

use super::intercept::with_stand_in;

/// `with_wgpu` must make one call of `method`, such as `createRenderPipeline`. Compiling starts at once, and an error
/// is in the browser's words.
pub fn create<T>(
    device: Object,
    method: &'static str,
    with_wgpu: impl Fn() -> T,
) -> impl Future<Output = Result<T, String>> {
    let (_, descriptor) = with_stand_in(&device, method, Object::new().into(), &with_wgpu);
    let call = Reflect::get(&device, &format!("{method}Async").into());
    let promise = call.and_then(|call| Function::from(call).call1(&device, &descriptor));
    let compiling = promise.map_or_else(|error| Promise::reject(&error), Promise::from).into_future();
    async move {
        let pipeline =
            compiling.await.map_err(|error| String::from(error.unchecked_into::<js_sys::Error>().message()))?;
        Ok(with_stand_in(&device, method, pipeline, &with_wgpu).0)
    }
}
