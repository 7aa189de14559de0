//! A lesson's settings: their declarations, and their present values.
//!
//! Code names a setting by a typed constant, a [`Setting`]. The page names it by its key, and is checked against a
//! [`Declaration`], which is the same setting with its type erased.

pub mod common;
mod declaration;
mod setting;
mod value;

use std::rc::Rc;

pub use declaration::{Declaration, Input, Invalidates, Kind, Relevance, Schema, Widget, inputs_of};
pub use setting::Setting;
pub(crate) use setting::declarations;
pub use value::{SettingType, Value};

use crate::base::message::{Message, Result};
use crate::base::text::Text;

/// A key, and a value that needs no check. [`Setting::to`] makes one.
pub type Change = (Text, Value);

#[derive(Clone)]
pub struct Settings {
    declarations: Rc<[Declaration]>,
    values: Vec<Value>,
}

/// As the element's `get()` gives them.
impl serde::Serialize for Settings {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error> {
        serializer.collect_map(self.iter())
    }
}

impl Settings {
    pub fn defaults(declarations: impl Into<Rc<[Declaration]>>) -> Self {
        let declarations = declarations.into();
        Self { values: declarations.iter().map(|it| it.default.clone()).collect(), declarations }
    }

    pub fn declarations(&self) -> &Rc<[Declaration]> {
        &self.declarations
    }

    pub fn iter(&self) -> impl Iterator<Item = (&Text, &Value)> {
        self.declarations.iter().map(|it| &it.key).zip(&self.values)
    }

    /// A setting that the lesson does not offer has its default, so a pass reads the same keys in every lesson.
    pub fn get<T: SettingType>(&self, setting: Setting<T>) -> T {
        self.effective_value(setting.key).and_then(T::from_value).unwrap_or(setting.default)
    }

    /// `None` where the lesson does not offer the setting, or it is a field that has been left out.
    pub fn given<T: SettingType>(&self, setting: Setting<T>) -> Option<T> {
        self.value(setting.key).filter(|value| **value != Value::Null).and_then(T::from_value)
    }

    /// Does nothing where the lesson does not offer the setting.
    pub fn set<T: SettingType>(&mut self, setting: Setting<T>, value: T) {
        self.apply(&[setting.to(value)]);
    }

    pub fn value(&self, key: &str) -> Option<&Value> {
        self.position(key).map(|index| &self.values[index])
    }

    /// The present values of some keys, to apply to other settings.
    pub fn values_of(&self, is_wanted: impl Fn(&str) -> bool) -> Vec<Change> {
        self.iter().filter(|(key, _)| is_wanted(key)).map(|(key, value)| (key.clone(), value.clone())).collect()
    }

    /// A copy with the inputs applied, if all of them pass their checks.
    pub fn with(&self, inputs: &[(String, Input)]) -> Result<Self> {
        let mut changed = self.clone();
        for (key, input) in inputs {
            let index = self.position(key).ok_or_else(|| self.unknown(key))?;
            let value = self.declarations[index].check(input)?;
            // A text that is given again stays `Text::Static` if it was.
            if changed.values[index] != value {
                changed.values[index] = value;
            }
        }
        Ok(changed)
    }

    /// Skips the keys that the lesson does not offer.
    pub fn apply(&mut self, changes: &[Change]) {
        for (key, value) in changes {
            if let Some(index) = self.position(key) {
                self.values[index] = value.clone();
            }
        }
    }

    /// Allocates nothing where both have the same declarations, since playback does it in every frame.
    pub fn copy_from(&mut self, other: &Self) {
        self.declarations.clone_from(&other.declarations);
        self.values.clone_from(&other.values);
    }

    /// The settings that `other` lacks, or has another value for.
    pub fn differences(&self, other: &Self) -> impl Iterator<Item = &Declaration> {
        let are_alike = Rc::ptr_eq(&self.declarations, &other.declarations);
        let theirs = move |index: usize, key| if are_alike { other.values.get(index) } else { other.value(key) };
        let all = self.declarations.iter().enumerate();
        all.filter(move |(index, it)| theirs(*index, &it.key) != Some(&self.values[*index])).map(|(_, it)| it)
    }

    /// With other declarations. A value stays if it was changed, its default is the same, and it is still allowed.
    pub fn redeclared(&self, declarations: Vec<Declaration>) -> Self {
        let mut settings = Self::defaults(declarations);
        for (declaration, value) in settings.declarations.iter().zip(&mut settings.values) {
            let index = self.position(&declaration.key);
            let kept = index.filter(|&index| self.declarations[index].default == declaration.default);
            if let Some(old) = kept.map(|index| &self.values[index]).filter(|old| declaration.allows(old)) {
                *value = old.clone();
            }
        }
        settings
    }

    /// A number, a switch, or one component of a list, for a shader to read.
    pub fn as_number(&self, key: &str, component: usize) -> f64 {
        match self.value(key) {
            Some(&Value::Number(number)) => number,
            Some(Value::List(numbers)) => numbers[component],
            value => f64::from(value == Some(&Value::Boolean(true))),
        }
    }

    /// With `null` replaced by what it stands for.
    fn effective_value(&self, key: &str) -> Option<&Value> {
        self.position(key).map(|index| match &self.values[index] {
            Value::Null => &self.declarations[index].absent,
            value => value,
        })
    }

    fn position(&self, key: &str) -> Option<usize> {
        self.declarations.iter().position(|it| it.key == key)
    }

    fn unknown(&self, key: &str) -> Message {
        let known: Vec<_> = self.declarations.iter().map(|it| Value::Text(it.key.clone())).collect();
        Message::new("setting.unknown").text("key", key).values("known", &known)
    }
}
