//! A task as its teacher wrote it. `docs/tasks.md` has the reference, and `tests/stored/task-1.json` an example.

use serde_json::{Map, Value as Json};

use super::verdict::Count;
use crate::base::message::{Message, Result};
use crate::base::names::Named;
use crate::base::settings::{Input, Settings, Value};
use crate::figure::inputs_of;

/// A task without a version is of the first.
const VERSION: f64 = 1.0;
/// Room for a shader and a frame in both `start` and `goal`.
const MAX_BYTES: usize = 512 << 10;
const MAX_NAME_LENGTH: usize = 60;
const KEYS: [&str; 10] =
    ["version", "id", "series", "prompt", "hints", "experiment", "start", "goal", "editable", "atMost"];

pub type Object = Map<String, Json>;

pub struct Task {
    pub id: Option<String>,
    /// The tasks of one series are handed in together.
    pub series: Option<String>,
    pub prompt: String,
    pub hints: Vec<String>,
    /// With either of these two, the task starts from them, and not from the figure's `state` and link.
    pub experiment: Option<String>,
    pub start: Option<Object>,
    pub goal: Object,
    pub editable: Vec<String>,
    pub at_most: Vec<(Count, f64)>,
}

impl Task {
    /// Checks all that can be checked without a lesson.
    pub fn read(text: &str) -> Result<Self> {
        if text.len() > MAX_BYTES {
            return Err(Message::new("task.tooLong").number("max", (MAX_BYTES >> 10) as f64));
        }
        let json: Json = serde_json::from_str(text)
            .map_err(|error| Message::new("task.notJson").text("reason", &error.to_string()))?;
        let task = json.as_object().ok_or(Message::new("task.notObject").text("key", "task"))?;
        if let Some(version) = task.get("version").filter(|version| version.as_f64() != Some(VERSION)) {
            return Err(Message::new("task.version").text("version", &version.to_string()));
        }
        if let Some(key) = task.keys().find(|key| !KEYS.contains(&key.as_str())) {
            return Err(unknown(key, KEYS.into_iter()));
        }
        let object = |key| field(task, key, "task.notObject", |json| json.as_object().cloned());
        let (goal, limits) = (object("goal")?, object("atMost")?.unwrap_or_default());
        let editable = field(task, "editable", "task.notTexts", as_texts)?.filter(|keys| !keys.is_empty());
        let missing = |key| Message::new("task.missing").text("key", key);
        Ok(Self {
            id: field(task, "id", "task.notName", as_name)?,
            series: field(task, "series", "task.notName", as_name)?,
            prompt: field(task, "prompt", "task.notText", as_text)?.unwrap_or_default(),
            hints: field(task, "hints", "task.notTexts", as_texts)?.unwrap_or_default(),
            experiment: field(task, "experiment", "task.notText", as_text)?,
            start: object("start")?,
            // A task with limits may ask for the same picture, drawn with less work.
            goal: goal.or((!limits.is_empty()).then(Object::new)).ok_or(missing("goal"))?,
            editable: editable.ok_or(missing("editable"))?,
            at_most: limits.iter().map(|(name, most)| limit(name, most)).collect::<Result<_>>()?,
        })
    }

    pub fn has_own_start(&self) -> bool {
        self.start.is_some() || self.experiment.is_some()
    }

    /// What its answers are stored and handed in under. Its words play no part, so a translation is the same task.
    pub fn identity(&self, lesson: &str, state: &Object) -> String {
        let name = self.id.clone().unwrap_or_else(|| self.fingerprint(state));
        let series = self.series.as_ref().map(|series| format!("{series}/")).unwrap_or_default();
        format!("{series}{lesson}/{name}")
    }

    /// The 64-bit FNV-1a hash of what makes the task. It is stored, so it must never change, as Rust's own hash may.
    fn fingerprint(&self, state: &Object) -> String {
        let settings = [("start", self.start.as_ref().unwrap_or(state)), ("goal", &self.goal)];
        let lines = settings
            .iter()
            .flat_map(|(part, all)| all.iter().map(move |(key, value)| format!("{part} {key} {value}")))
            .chain(self.experiment.iter().map(|id| format!("experiment {id}")))
            .chain(self.editable.iter().map(|key| format!("editable {key}")))
            .chain(self.at_most.iter().map(|(count, most)| format!("atMost {} {most}", count.name())));
        let hash = |line: String| {
            line.bytes()
                .fold(0xcbf2_9ce4_8422_2325, |hash: u64, byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3))
        };
        // A sum is the same in any order of the keys.
        format!("{:016x}", lines.map(hash).fold(0, u64::wrapping_add))
    }
}

/// The settings of `start` or `goal`. In place of a text, they may give edits to the one in `base`.
pub fn inputs_over(base: &Settings, settings: &Object) -> Result<Vec<(String, Input)>> {
    let mut inputs = inputs_of(settings);
    for ((key, input), json) in inputs.iter_mut().zip(settings.values()) {
        let edits = match json {
            Json::Object(_) => std::slice::from_ref(json),
            Json::Array(edits) => edits,
            _ => continue,
        };
        if let Some(Value::Text(text)) = base.value(key) {
            *input = Input::Text(edits.iter().try_fold(text.to_string(), |text, edit| edited(key, &text, edit))?);
        }
    }
    Ok(inputs)
}

fn edited(key: &str, text: &str, edit: &Json) -> Result<String> {
    let parts = edit["replace"].as_str().zip(edit["with"].as_str());
    let (old, new) = parts.ok_or(Message::new("task.notEdit").text("key", key))?;
    if old.is_empty() || text.matches(old).count() != 1 {
        return Err(Message::new("task.notOnce").text("key", key).text("text", old));
    }
    Ok(text.replace(old, new))
}

/// `None` where it is left out. `rule` is the message for a value that `read` does not take.
fn field<T>(task: &Object, key: &str, rule: &'static str, read: fn(&Json) -> Option<T>) -> Result<Option<T>> {
    task.get(key).map(|json| read(json).ok_or(Message::new(rule).text("key", key))).transpose()
}

fn as_text(json: &Json) -> Option<String> {
    json.as_str().map(String::from)
}

fn as_texts(json: &Json) -> Option<Vec<String>> {
    json.as_array()?.iter().map(as_text).collect()
}

/// A slash would be taken for the end of a series.
fn as_name(json: &Json) -> Option<String> {
    as_text(json).filter(|name| (1..=MAX_NAME_LENGTH).contains(&name.chars().count()) && !name.contains('/'))
}

fn limit(name: &str, most: &Json) -> Result<(Count, f64)> {
    let count = Count::from_name(name).ok_or_else(|| unknown(name, Count::ALL.iter().map(|count| count.name())))?;
    Ok((count, most.as_f64().filter(|most| *most >= 0.0).ok_or(Message::new("task.notLimit").text("key", name))?))
}

fn unknown(key: &str, known: impl Iterator<Item = &'static str>) -> Message {
    let known: Vec<_> = known.map(|key| Value::Text(key.into())).collect();
    Message::new("task.unknownKey").text("key", key).values("known", &known)
}
