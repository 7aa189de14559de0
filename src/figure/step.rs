//! A step of an article: what pressing a `<lab-set>` does, and whether the figure shows it now.

use serde::{Deserialize, Serialize};

use super::baseline::Baseline;
use super::experiment::is_of_viewpoint;
use super::model::is_of_camera;
use super::start::parse_state;
use super::{Figure, Inputs};
use crate::base::message::{Message, Result};
use crate::base::settings::Settings;
use crate::base::settings::common::PLAYING;

/// The element's attributes, as the page wrote them.
#[derive(Default, Deserialize)]
pub struct Step {
    pub state: String,
    /// It starts from the figure's `state`, and not from the present settings.
    pub reset: bool,
    /// It starts from this experiment of the lesson.
    pub experiment: Option<String>,
}

/// `www/base/types.d.ts` has its twin.
#[derive(Debug, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct StepStatus {
    pub is_in_effect: bool,
    /// What the device lacks for its experiment, or that a task is open. Pressing it then changes nothing.
    pub obstacle: Option<Message>,
}

impl Step {
    fn baseline(&self) -> Baseline<'_> {
        match &self.experiment {
            Some(id) => Baseline::Experiment(id),
            // Without the link, which the step's author knew nothing of.
            None if self.reset => Baseline::State,
            None => Baseline::Present,
        }
    }
}

impl Figure {
    pub(super) fn take_step(&mut self, step: &Step) -> Result<()> {
        let inputs = parse_state(&step.state)?;
        if let Baseline::Present = step.baseline() {
            return self.set(&inputs);
        }
        let settings = self.settings_after(step, &inputs)?;
        if self.obstacle_to(step).is_none() {
            let camera = settings.values_of(|key| is_of_camera(key) && names(&inputs, key));
            self.set_model_aside(self.sets_model_aside(step.baseline()));
            self.start_from(settings);
            // Framing a model has moved the camera.
            self.picture.change(&camera);
            self.experiment = None;
        }
        Ok(())
    }

    /// The reader may have turned the camera since, unless the step names it.
    pub fn step_status(&self, step: &Step) -> Result<StepStatus> {
        let inputs = parse_state(&step.state)?;
        let wanted = self.settings_after(step, &inputs)?;
        let has_settings =
            wanted.differences(self.settings()).all(|it| is_of_viewpoint(&it.key) && !names(&inputs, &it.key));
        let has_scene = !self.sets_model_aside(step.baseline()) || self.picture.model().is_none();
        let obstacle = self.obstacle_to(step);
        Ok(StepStatus { is_in_effect: has_settings && has_scene && obstacle.is_none(), obstacle })
    }

    fn settings_after(&self, step: &Step, inputs: &Inputs) -> Result<Settings> {
        let mut base = self.settings_at(step.baseline())?;
        // A reader who has paused the figure has not asked for motion by pressing a step.
        if self.settings().given(PLAYING) == Some(false) {
            base.set(PLAYING, false);
        }
        self.changed(&base, inputs)
    }

    fn obstacle_to(&self, step: &Step) -> Option<Message> {
        if self.task.is_some() {
            return Some(Message::new("task.isOpen"));
        }
        let experiment = self.lesson.experiments.iter().find(|it| step.experiment.as_deref() == Some(it.id))?;
        experiment.obstacle(&self.picture.capabilities)
    }
}

fn names(inputs: &Inputs, key: &str) -> bool {
    inputs.iter().any(|(named, _)| named == key)
}
