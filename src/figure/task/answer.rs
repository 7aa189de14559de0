//! An answer is the values of a task's editable keys. It crosses to the page as JSON text, which is easy to compare.
//!
//! `tests/stored/answer-1.json` is one as the page stores it.

use serde_json::{Value as Json, json};

use super::format::Object;
use super::{OpenTask, is_of_viewpoint};
use crate::base::message::{Message, Result};
use crate::base::settings::{Input, Kind, Settings, Value};
use crate::base::text::Text;
use crate::figure::{Figure, inputs_of};
use crate::sandbox::{self, FRAME};

const VERSION: u32 = 1;
/// Each is drawn, while a teacher waits.
const MAX_ROUTES: usize = 64;

impl OpenTask {
    fn counts(&self, key: &str) -> bool {
        self.allows(key) && !is_of_viewpoint(key)
    }

    pub(super) fn answer_in(&self, settings: &Settings) -> Json {
        let counted = settings.iter().filter(|(key, _)| self.counts(key));
        Json::Object(counted.map(|(key, value)| (key.to_string(), json!(value))).collect())
    }

    /// Whatever else it holds is left out, and so stays as the task starts.
    fn inputs_in(&self, answer: &Object) -> Vec<(String, Input)> {
        let mut inputs = inputs_of(answer);
        inputs.retain(|(key, _)| self.counts(key));
        inputs
    }

    pub(super) fn to_store(&self, answer: Json, passed: bool) -> String {
        let (task, hints) = (&self.identity, self.hints_shown);
        json!({ "version": VERSION, "task": task, "settings": answer, "hintsShown": hints, "passed": passed })
            .to_string()
    }
}

impl Figure {
    /// Takes up what the page had stored. A value that a later release refuses stays as the task starts.
    pub(in crate::figure) fn open_answer(&mut self, stored: &str) {
        let stored: Json = serde_json::from_str(stored).unwrap_or_default();
        let Some(answer) = stored["settings"].as_object().filter(|_| stored["version"] == VERSION) else { return };
        let is_whole = self.take_answer(answer);
        let Some(open) = &mut self.task else { return };
        open.hints_shown = open.task.hints.len().min(stored["hintsShown"].as_u64().unwrap_or(0) as usize);
        let has_passed = is_whole && stored["passed"] == true;
        open.passed = has_passed.then(|| open.answer_in(self.picture.wanted()).to_string());
    }

    /// The student goes on looking from where they were. Returns true if every value was taken.
    pub(in crate::figure) fn take_answer(&mut self, answer: &Object) -> bool {
        let Some(open) = &self.task else { return false };
        let (mut settings, refused) = self.changed_where_possible(&self.start.settings, &open.inputs_in(answer));
        settings.apply(&self.settings().values_of(is_of_viewpoint));
        self.want(settings, &[]);
        refused.is_empty()
    }

    /// The settings that an answer is judged by. It may come from anyone.
    pub(super) fn with_answer(&self, open: &OpenTask, answer: &str) -> Result<Settings> {
        let answer: Json = serde_json::from_str(answer).unwrap_or_default();
        let answer = answer.as_object().ok_or(Message::new("setting.notAnObject"))?;
        let settings = self.changed(&self.start.settings, &open.inputs_in(answer))?;
        // Otherwise a student's frame could have the teacher's browser ask any server for anything.
        let known = [images(&self.start.settings), images(&open.goal)].concat();
        match images(&settings).iter().find(|src| !known.contains(src)) {
            Some(src) => Err(Message::new("task.otherImage").text("src", src)),
            None => Ok(settings),
        }
    }

    /// Answers to try, to see whether the target can be reached. The first has the goal's own values. The goal may
    /// have been made with a key that is not editable, so the others go through the editable switches and menus.
    pub fn routes(&self) -> Result<Vec<String>> {
        let open = self.open_task()?;
        let mut first = self.start.settings.clone();
        if let Some(answer) = open.answer_in(&open.goal).as_object() {
            first = self.changed_where_possible(&first, &inputs_of(answer)).0;
        }
        let mut routes = vec![first.clone()];
        for setting in first.declarations().iter().filter(|setting| open.counts(&setting.key)) {
            let values = match &setting.kind {
                Kind::Boolean => &[Value::Boolean(false), Value::Boolean(true)][..],
                Kind::Choice(values) => values,
                _ => continue,
            };
            let earlier = routes.len();
            for value in values.iter().filter(|value| first.value(&setting.key) != Some(value)) {
                for index in 0..earlier.min(MAX_ROUTES - routes.len()) {
                    let mut route = routes[index].clone();
                    route.apply(&[(setting.key.clone(), value.clone())]);
                    routes.push(route);
                }
            }
        }
        Ok(routes.iter().map(|route| open.answer_in(route).to_string()).collect())
    }
}

fn images(settings: &Settings) -> Vec<Text> {
    settings.given(FRAME).map(|frame| sandbox::image_sources(&frame)).unwrap_or_default()
}
