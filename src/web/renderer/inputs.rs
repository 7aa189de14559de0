//! Settings on their way in from JavaScript and back out.

use js_sys::{Array, Object, Reflect};
use wasm_bindgen::prelude::*;

use crate::base::message::{Message, Result};
use crate::base::settings::Input;

pub fn read(changes: &JsValue) -> Result<Vec<(String, Input)>> {
    if !changes.is_object() || Array::is_array(changes) {
        return Err(Message::new("setting.notAnObject"));
    }
    let entry = |pair: JsValue| {
        let pair: Array = pair.unchecked_into();
        (pair.get(0).as_string().unwrap_or_default(), input(&pair.get(1)))
    };
    Ok(Object::entries(changes.unchecked_ref::<Object>()).iter().map(entry).collect())
}

fn input(value: &JsValue) -> Input {
    if value.is_null() {
        Input::Null
    } else if let Some(flag) = value.as_bool() {
        Input::Boolean(flag)
    } else if let Some(number) = value.as_f64() {
        Input::Number(number)
    } else if let Some(text) = value.as_string() {
        Input::Text(text)
    } else if let Some(items) = value.dyn_ref::<Array>() {
        items.iter().map(|item| item.as_f64()).collect::<Option<_>>().map_or(Input::Other, Input::Numbers)
    } else {
        Input::Other
    }
}

pub fn object<'a>(entries: impl Iterator<Item = (&'a str, JsValue)>) -> JsValue {
    let object = Object::new();
    for (key, value) in entries {
        _ = Reflect::set(&object, &key.into(), &value);
    }
    object.into()
}
