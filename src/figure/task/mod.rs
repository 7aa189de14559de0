//! A task: a figure that starts wrong, with a picture to reach and a few keys that the student may change.
//!
//! The student's figure only holds the answer. To check it, the page opens the same task in a second figure, off screen
//! and of a fixed size, which poses first as the goal and then as the answer.

mod answer;
mod format;
mod verdict;

use serde::{Deserialize, Serialize};
use serde_json::Value as Json;

use super::baseline::Baseline;
use super::start::{link_parameter, parse_object};
use super::{Figure, Inputs, experiment, inputs_of};
use crate::base::message::{Message, Result};
use crate::base::names::Named;
use crate::base::settings::common::{PLAYING, ROWS, TIME};
use crate::base::settings::{Input, Settings};
use crate::sandbox;
use crate::wgsl::{Code, FRAME, SHADER};
use format::{Object, Task, inputs_over};
pub use verdict::{Count, Verdict};

pub(super) struct OpenTask {
    task: Task,
    pub identity: String,
    /// The attribute, as the page wrote it. It is empty where the task came in the link.
    pub attribute: String,
    goal: Settings,
    hints_shown: usize,
    /// The last answer that did.
    passed: Option<String>,
}

/// `www/base/types.d.ts` has its twin. It has nothing of the goal.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct TaskStatus {
    pub id: String,
    series: Option<String>,
    prompt: String,
    /// Those that the student has asked for.
    pub hints: Vec<String>,
    hints_left: usize,
    editable: Vec<String>,
    at_most: Vec<(&'static str, f64)>,
    /// The target is drawn by code from a link, which waits for the student's click.
    pub is_held: bool,
    pub answer: String,
    pub is_passed: bool,
    pub to_store: String,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum TaskAction {
    /// What the page had stored.
    OpenAnswer(String),
    Restart,
    ShowHint,
    /// This answer has been checked, and is right.
    Pass(String),
    /// Shows the target. It is seen from the viewpoint among these settings, or else from the task's.
    PoseAsGoal(Json),
    PoseAsAnswer(String),
    TrustLink,
}

/// These say how the picture is looked at. A student may be allowed to change them, but they are no part of an answer.
pub(super) fn is_of_viewpoint(key: &str) -> bool {
    experiment::is_of_viewpoint(key) || key == ROWS.key
}

impl Task {
    fn baseline(&self) -> Baseline<'_> {
        match &self.experiment {
            Some(id) => Baseline::Experiment(id),
            None if self.has_own_start() => Baseline::Defaults,
            None => Baseline::StateAndLink,
        }
    }
}

impl OpenTask {
    fn allows(&self, key: &str) -> bool {
        let is_named = |key: &str| self.task.editable.iter().any(|editable| editable == key);
        // Whoever may write the frame may also set its controls.
        is_named(key) || (key == PLAYING.key && is_named(TIME.key)) || (sandbox::is_path(key) && is_named(FRAME.key))
    }
}

impl Figure {
    /// Goes on from [`Figure::open`] to the task in the attribute, or else to the one in the link, if there is one.
    /// A task that is refused leaves the figure as it is.
    pub fn start_task(&mut self, attribute: &str) -> Result<()> {
        let attribute = attribute.trim();
        let written =
            if attribute.is_empty() { link_parameter(&self.start.link, "task") } else { Some(attribute.into()) };
        let Some(written) = written else { return Ok(()) };
        let refusal = |why| Message::new("task.refused").message("why", why);
        let mut task = Task::read(&written).map_err(refusal)?;
        let (start, goal) = self.start_and_goal(&task).map_err(refusal)?;
        let identity = task.identity(self.lesson.id, &self.written_state(&task));

        if task.has_own_start() {
            (self.start.state_keys, self.start.link_keys) = Default::default();
        }
        let named = task.start.iter().flat_map(Object::keys).chain(task.goal.keys().filter(|key| is_of_viewpoint(key)));
        let keys = if attribute.is_empty() { &mut self.start.link_keys } else { &mut self.start.state_keys };
        keys.extend(named.cloned());
        if task.editable.iter().any(|key| key == FRAME.key) {
            task.editable.retain(|key| !sandbox::is_path(key));
        }
        self.set_model_aside(self.sets_model_aside(task.baseline()));
        self.task = Some(OpenTask { task, identity, attribute: attribute.into(), goal, hints_shown: 0, passed: None });
        self.start.settings = start.clone();
        self.start_from(start);
        Ok(())
    }

    fn start_and_goal(&self, task: &Task) -> Result<(Settings, Settings)> {
        if self.lesson.subject.is_some() {
            return Err(Message::new("task.notHere"));
        }
        let over = |key: &str, base: &Settings, settings: &Object| {
            let changed = inputs_over(base, settings).and_then(|inputs| self.changed(base, &inputs));
            changed.map_err(|why| Message::new("task.within").text("key", key).message("why", why))
        };
        let base = self.settings_at(task.baseline())?;
        let mut start = over("start", &base, task.start.as_ref().unwrap_or(&Object::new()))?;
        let mut goal = over("goal", &start, &task.goal)?;
        goal.set(PLAYING, false);
        start.apply(&goal.values_of(is_of_viewpoint));

        let unknown = task.editable.iter().find(|key| start.value(key).is_none());
        if let Some(Err(why)) = unknown.map(|key| start.with(&[(key.clone(), Input::Null)])) {
            return Err(Message::new("task.within").text("key", "editable").message("why", why));
        }
        if start.given(SHADER).is_some() && task.at_most.iter().any(|(count, _)| *count == Count::Overdraw) {
            return Err(Message::new("task.noOverdraw"));
        }
        Ok((start, goal))
    }

    /// The settings in `state` and the link, where the task starts from those.
    fn written_state(&self, task: &Task) -> Object {
        let written = [Some(self.start.state.clone()), link_parameter(&self.start.link, "state")];
        let parts = written.into_iter().flatten().filter(|_| !task.has_own_start());
        // A task starts paused either way, and Share writes that key in a link but not in a tag.
        parts.flat_map(|json| parse_object(&json).unwrap_or_default()).filter(|(key, _)| key != PLAYING.key).collect()
    }

    fn open_task(&self) -> Result<&OpenTask> {
        self.task.as_ref().ok_or(Message::new("task.none"))
    }

    /// Whether the reader may change a key. With no task, they may change any.
    pub(super) fn allows(&self, key: &str) -> bool {
        self.task.as_ref().is_none_or(|open| open.allows(key))
    }

    /// Naming a locked key is harmless, as long as its value stays.
    pub(super) fn check_editable(&self, inputs: &Inputs, changed: &Settings) -> Result<()> {
        let is_locked = |key: &str| !self.allows(key) && changed.value(key) != self.settings().value(key);
        let locked = inputs.iter().find(|(key, _)| is_locked(key));
        locked.map_or(Ok(()), |(key, _)| Err(Message::new("task.locked").text("key", key)))
    }

    pub(super) fn act_on_task(&mut self, action: TaskAction) -> Result<()> {
        let open = self.task.as_mut().ok_or(Message::new("task.none"))?;
        match action {
            TaskAction::OpenAnswer(stored) => self.open_answer(&stored),
            TaskAction::Restart => self.start_from(self.start.settings.clone()),
            TaskAction::ShowHint => open.hints_shown = open.task.hints.len().min(open.hints_shown + 1),
            TaskAction::Pass(answer) => open.passed = Some(answer),
            TaskAction::PoseAsGoal(seen_from) => {
                let goal = open.goal.clone();
                self.trust_link();
                self.start_from(goal);
                let mut viewpoint = seen_from.as_object().map(inputs_of).unwrap_or_default();
                viewpoint.retain(|(key, _)| is_of_viewpoint(key) && key != PLAYING.key);
                self.picture.change(&self.settings().with(&viewpoint)?.values_of(is_of_viewpoint));
            }
            TaskAction::PoseAsAnswer(answer) => {
                let settings = self.with_answer(self.open_task()?, &answer)?;
                self.trust_link();
                self.start_from(settings);
            }
            TaskAction::TrustLink => self.trust_link(),
        }
        Ok(())
    }

    /// See [`Verdict::of`].
    pub fn judge(&self, picture: &[u8], target: &[u8], stats: &Json) -> Result<Verdict> {
        Verdict::of(picture, target, &self.open_task()?.task.at_most, stats)
    }

    pub(super) fn task_status(&self) -> Option<TaskStatus> {
        let open @ OpenTask { task, .. } = self.task.as_ref()?;
        let settings = open.answer_in(self.settings());
        let answer = settings.to_string();
        let is_passed = open.passed.as_ref() == Some(&answer);
        let is_from_link = open.attribute.is_empty() || self.has_code_from_link();
        Some(TaskStatus {
            id: open.identity.clone(),
            series: task.series.clone(),
            prompt: task.prompt.clone(),
            hints: task.hints[..open.hints_shown].into(),
            hints_left: task.hints.len() - open.hints_shown,
            editable: task.editable.clone(),
            at_most: task.at_most.iter().map(|(count, most)| (count.name(), *most)).collect(),
            is_held: is_from_link && !self.trusts_link && Code::of(&open.goal).is_some_and(|code| !code.is_built_in()),
            answer,
            is_passed,
            to_store: open.to_store(settings, is_passed),
        })
    }
}
