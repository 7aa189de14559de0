//! Changes the arguments or the result of a call that wgpu makes to the browser.

use std::cell::Cell;
use std::rc::Rc;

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

/// Runs `call` while one method of `owner` returns `result`. Gives the argument that the method was passed too.
pub(super) fn with_stand_in<T>(owner: &Object, method: &str, result: JsValue, call: impl Fn() -> T) -> (T, JsValue) {
    let passed = Rc::new(Cell::new(JsValue::UNDEFINED));
    let slot = passed.clone();
    let stand_in = Closure::<dyn Fn(JsValue) -> JsValue>::new(move |argument| {
        slot.set(argument);
        result.clone()
    });
    // The method is its prototype's, unless a page or a debugger has wrapped it.
    let wrapped = Object::has_own(owner, &method.into()).then(|| get(owner, method));
    set(owner, method, stand_in.as_ref());
    let value = call();
    match wrapped {
        Some(wrapper) => set(owner, method, &wrapper),
        None => _ = Reflect::delete_property(owner, &method.into()),
    }
    (value, passed.replace(JsValue::UNDEFINED))
}

pub(super) fn get(owner: &JsValue, name: &str) -> JsValue {
    Reflect::get(owner, &name.into()).unwrap_or_default()
}

pub(super) fn set(owner: &JsValue, name: &str, value: &JsValue) {
    _ = Reflect::set(owner, &name.into(), value);
}
