//! Changes the arguments of a call that wgpu makes to the browser.

use js_sys::{Array, Function, Object, Proxy, Reflect};
use wasm_bindgen::prelude::*;

/// Wraps a method of `owner`, so that `edit` sees each call's `this` and arguments first. Returns the method as it was.
pub(super) fn intercept(owner: &JsValue, name: &str, edit: impl Fn(&JsValue, &Array) + 'static) -> JsValue {
    let apply = move |method: Function, this: JsValue, arguments: Array| {
        edit(&this, &arguments);
        method.apply(&this, &arguments)
    };
    let apply = Closure::<dyn Fn(Function, JsValue, Array) -> Result<JsValue, JsValue>>::new(apply);
    let handler = Object::new();
    set(&handler, "apply", &apply.into_js_value());
    let method = get(owner, name);
    set(owner, name, &Proxy::new(&method, &handler));
    method
}

pub(super) fn get(owner: &JsValue, name: &str) -> JsValue {
    Reflect::get(owner, &name.into()).unwrap_or_default()
}

pub(super) fn set(owner: &JsValue, name: &str, value: &JsValue) {
    _ = Reflect::set(owner, &name.into(), value);
}
