//! A setting with its type erased. Controls, input checks, types and the reference page all come from this.

use std::rc::Rc;

use serde::Serialize;
use serde_json::{Map, Value as Json};

use super::{Settings, Value};
use crate::base::message::{Message, Result};
use crate::base::text::Text;

/// A value as the page gave it, not yet checked.
#[derive(Clone, Debug)]
pub enum Input {
    Null,
    Boolean(bool),
    Number(f64),
    Text(String),
    Numbers(Vec<f64>),
    Other,
}

pub fn inputs_of(object: &Map<String, Json>) -> Vec<(String, Input)> {
    let input = |json: &Json| match json {
        Json::Null => Input::Null,
        Json::Bool(flag) => Input::Boolean(*flag),
        Json::Number(number) => number.as_f64().map_or(Input::Other, Input::Number),
        Json::String(text) => Input::Text(text.clone()),
        Json::Array(items) => {
            items.iter().map(Json::as_f64).collect::<Option<_>>().map_or(Input::Other, Input::Numbers)
        }
        Json::Object(_) => Input::Other,
    };
    object.iter().map(|(key, value)| (key.clone(), input(value))).collect()
}

#[derive(Clone, Debug)]
pub enum Kind {
    Boolean,
    Integer { min: f64, max: f64 },
    Number { min: f64, max: f64 },
    Choice(Vec<Value>),
    Vector,
    List { length: usize, min: f64, max: f64 },
    Color,
    Text,
}

/// The most that a change of the setting can make stale.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Invalidates {
    /// No frame depends on it, so a measurement stays true.
    Nothing,
    Uniforms,
    Plan,
    Scene,
}

/// How the page offers a setting.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(tag = "widget", rename_all = "camelCase")]
pub enum Widget {
    /// Whatever suits its type.
    Usual,
    /// A slider over this part of a range that is too wide to drag through.
    Slider { max: f64 },
    /// A slider whose steps double. If its range starts at 0, the next step is 1.
    Doubling,
    /// A direction, as its compass angle and its height.
    Angles,
    /// A box to type an exact number into.
    Typed,
    /// A switch for each of the four low bits.
    Bits,
    /// A menu of lessons, by their titles.
    Lessons,
    /// Not among the controls: another one, or the lesson's own panel, offers it.
    Apart,
}

/// From the settings, and whether a model is open, to whether a control does anything.
pub type Relevance = Rc<dyn Fn(&Settings, bool) -> bool>;

/// It is made from a [`super::Setting`], or at run time.
#[derive(Clone)]
pub struct Declaration {
    pub key: Text,
    pub kind: Kind,
    pub default: Value,
    pub nullable: bool,
    /// What `null` stands for.
    pub absent: Value,
    pub invalidates: Invalidates,
    pub widget: Widget,
    pub relevance: Relevance,
    /// Of a control that a reader's frame declares. The lessons' own labels are in their text.
    pub label: Option<Text>,
    pub step: Option<f64>,
}

/// Keeps the squares of coordinates well inside `f32`.
const MAX_COORDINATE: f64 = 1e15;
const MAX_TEXT_BYTES: usize = 64 << 10;

impl Declaration {
    /// Whether its control does anything at present.
    pub fn is_relevant(&self, settings: &Settings, has_model: bool) -> bool {
        (self.relevance)(settings, has_model)
    }

    /// The error names the key and what it allows.
    pub fn check(&self, input: &Input) -> Result<Value> {
        if matches!((&self.kind, input), (Kind::Text, Input::Text(text)) if text.len() > MAX_TEXT_BYTES) {
            return Err(Message::new("limit.shader")
                .text("key", &self.key)
                .number("max", (MAX_TEXT_BYTES >> 10) as f64));
        }
        let refusal = || self.refusal().text("key", &self.key);
        self.accept(input).ok_or_else(|| {
            if self.nullable { Message::new("setting.orNull").message("rule", refusal()) } else { refusal() }
        })
    }

    /// Of a value that has passed the check of an earlier declaration of this key.
    pub fn allows(&self, value: &Value) -> bool {
        let input = match value {
            Value::Number(number) => Input::Number(*number),
            Value::List(numbers) => Input::Numbers(numbers.clone()),
            _ => return !matches!(&self.kind, Kind::Choice(values) if *value != Value::Null && !values.contains(value)),
        };
        self.accept(&input).is_some()
    }

    fn accept(&self, input: &Input) -> Option<Value> {
        match (&self.kind, input) {
            (_, Input::Null) => self.nullable.then_some(Value::Null),
            (Kind::Boolean, &Input::Boolean(flag)) => Some(Value::Boolean(flag)),
            (Kind::Integer { .. }, Input::Number(number)) if number.fract() != 0.0 => None,
            (Kind::Integer { min, max } | Kind::Number { min, max }, &Input::Number(number)) => {
                (*min..=*max).contains(&number).then_some(Value::Number(number))
            }
            (Kind::Choice(values), _) => values
                .iter()
                .find(|value| match (value, input) {
                    (Value::Text(name), Input::Text(text)) => **name == **text,
                    (Value::Number(allowed), Input::Number(number)) => allowed == number,
                    (Value::Boolean(allowed), Input::Boolean(flag)) => allowed == flag,
                    _ => false,
                })
                .cloned(),
            (Kind::Text, Input::Text(text)) => Some(match &self.default {
                Value::Text(default) if **default == **text => self.default.clone(),
                _ => Value::Text(text.clone().into()),
            }),
            (Kind::Vector, Input::Numbers(numbers)) if numbers.iter().all(|n| n.abs() <= MAX_COORDINATE) => {
                numbers[..].try_into().ok().map(Value::Vector)
            }
            (&Kind::List { length, min, max }, Input::Numbers(numbers)) if numbers.len() == length => {
                numbers.iter().all(|number| (min..=max).contains(number)).then(|| Value::List(numbers.clone()))
            }
            (Kind::Color, Input::Text(text)) => {
                let digits = text.strip_prefix('#').filter(|rest| rest.len() == 6 && !rest.starts_with('+'))?;
                let [_, rgb @ ..] = u32::from_str_radix(digits, 16).ok()?.to_be_bytes();
                Some(Value::Color(rgb))
            }
            _ => None,
        }
    }

    fn refusal(&self) -> Message {
        match self.kind {
            Kind::Boolean => Message::new("setting.boolean"),
            Kind::Integer { min, max } => Message::new("setting.integer").number("min", min).number("max", max),
            Kind::Number { min, max } => Message::new("setting.number").number("min", min).number("max", max),
            Kind::Choice(ref values) => Message::new("setting.choice").values("values", values),
            Kind::Vector => Message::new("setting.vector").number("max", MAX_COORDINATE),
            Kind::List { length, min, max } => {
                Message::new("setting.list").number("length", length as f64).number("min", min).number("max", max)
            }
            Kind::Color => Message::new("setting.color"),
            Kind::Text => Message::new("setting.text"),
        }
    }

    pub fn schema(&self) -> Schema<'_> {
        let (kind, range, values) = match self.kind {
            Kind::Boolean => ("boolean", None, None),
            Kind::Integer { min, max } => ("integer", Some((min, max)), None),
            Kind::Number { min, max } => ("number", Some((min, max)), None),
            Kind::Choice(ref values) => ("choice", None, Some(&values[..])),
            Kind::Vector => ("vector", None, None),
            Kind::List { min, max, .. } => ("vector", Some((min, max)), None),
            Kind::Color => ("color", None, None),
            Kind::Text => ("text", None, None),
        };
        let (min, max) = range.unzip();
        let (label, step, nullable) = (self.label.as_deref(), self.step, self.nullable.then_some(true));
        Schema { kind, default: &self.default, values, min, max, step, nullable, label }
    }
}

/// One entry of the element's `schema()`.
#[derive(Serialize)]
pub struct Schema<'a> {
    #[serde(rename = "type")]
    kind: &'static str,
    default: &'a Value,
    #[serde(skip_serializing_if = "Option::is_none")]
    values: Option<&'a [Value]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    min: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    max: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    step: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    nullable: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    label: Option<&'a str>,
}
