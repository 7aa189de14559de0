//! A lesson's settings: their declarations, and their present values.

pub mod common;
mod schema;

use glam::DVec3;
pub use schema::{Input, Kind, Reach, Setting, Value, Widget};

use crate::message::{Message, Result};

/// Checked values, by key.
pub type Changes = Vec<(&'static str, Value)>;

#[derive(Clone, Debug)]
pub struct Settings {
    declared: &'static [Setting],
    values: Vec<Value>,
}

impl Settings {
    pub fn defaults(declared: &'static [Setting]) -> Self {
        Self { declared, values: declared.iter().map(|setting| setting.default).collect() }
    }

    pub fn declared(&self) -> &'static [Setting] {
        self.declared
    }

    pub fn iter(&self) -> impl Iterator<Item = (&'static str, Value)> {
        self.declared.iter().map(|setting| setting.key).zip(self.values.iter().copied())
    }

    /// Checks every input before anything changes.
    pub fn check(&self, inputs: &[(String, Input)]) -> Result<Changes> {
        let check_one = |(key, input): &(String, Input)| {
            let setting = &self.declared[self.position(key).ok_or_else(|| self.unknown(key))?];
            Ok((setting.key, setting.check(input)?))
        };
        inputs.iter().map(check_one).collect()
    }

    pub fn apply(&mut self, changes: &[(&str, Value)]) {
        for &(key, value) in changes {
            if let Some(index) = self.position(key) {
                self.values[index] = value;
            }
        }
    }

    pub fn copy_from(&mut self, other: &Self) {
        self.values.copy_from_slice(&other.values);
    }

    /// The settings whose values are not those of `other`.
    pub fn differences(&self, other: &Self) -> impl Iterator<Item = &'static Setting> {
        let pairs = self.values.iter().zip(&other.values);
        self.declared.iter().zip(pairs).filter(|(_, (ours, theirs))| ours != theirs).map(|(setting, _)| setting)
    }

    /// A setting that the lesson does not offer has its default, so a pass reads the same keys in every lesson.
    pub fn value(&self, setting: &Setting) -> Value {
        match self.position(setting.key).map_or(setting.default, |index| self.values[index]) {
            Value::Null => setting.absent,
            value => value,
        }
    }

    /// Whether a field that can be left out is there.
    pub fn is_given(&self, setting: &Setting) -> bool {
        self.position(setting.key).is_some_and(|index| self.values[index] != Value::Null)
    }

    pub fn is_on(&self, setting: &Setting) -> bool {
        self.value(setting) == Value::Boolean(true)
    }

    pub fn number(&self, setting: &Setting) -> f64 {
        let Value::Number(number) = self.value(setting) else { unreachable!() };
        number
    }

    pub fn word(&self, setting: &Setting) -> &'static str {
        let Value::Word(word) = self.value(setting) else { unreachable!() };
        word
    }

    pub fn vector(&self, setting: &Setting) -> DVec3 {
        let Value::Vector(vector) = self.value(setting) else { unreachable!() };
        vector.into()
    }

    pub fn color(&self, setting: &Setting) -> Option<[u8; 3]> {
        let Value::Color(color) = self.value(setting) else { return None };
        Some(color)
    }

    fn position(&self, key: &str) -> Option<usize> {
        self.declared.iter().position(|setting| setting.key == key)
    }

    fn unknown(&self, key: &str) -> Message {
        let known: Vec<_> = self.declared.iter().map(|setting| Value::Word(setting.key)).collect();
        Message::new("setting.unknown").text("key", key).values("known", &known)
    }
}
