//! The experiment that the reader has started, and how much of what it says still holds.

use serde::Serialize;

use super::model::is_of_camera;
use super::{Figure, with_controls};
use crate::base::message::{Message, Result};
use crate::base::settings::common::{FOV, PLAYING, TIME};
use crate::base::settings::{Settings, Value};
use crate::lessons::Experiment;
use crate::sandbox;
use crate::scene::camera::Camera;

pub(super) struct Started {
    pub experiment: &'static Experiment,
    /// Those that its words describe.
    pub settings: Settings,
}

/// `www/base/types.d.ts` has its twin.
#[derive(Debug, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct ExperimentStatus {
    pub id: &'static str,
    /// Its `.look` is true of the picture. Otherwise the reader is trying what its `.next` invites.
    pub is_as_described: bool,
    /// What the device lacks. This is said in place of the experiment's words.
    pub obstacle: Option<Message>,
}

/// Looking from another side, or at another moment, is mostly still looking at the same thing.
pub(super) fn is_of_viewpoint(key: &str) -> bool {
    is_of_camera(key) || [FOV.key, PLAYING.key, TIME.key].contains(&key)
}

impl Figure {
    /// It brings its own scene and starts from the defaults, so that it shows the same thing whatever came before.
    pub(super) fn start_experiment(&mut self, id: &str) -> Result<()> {
        let started = self.experiment_named(id)?;
        if started.experiment.obstacle(&self.picture.capabilities).is_none() {
            self.set_model_aside(true);
            self.start_from(started.settings.clone());
        }
        self.experiment = Some(started);
        Ok(())
    }

    pub(super) fn experiment_named(&self, id: &str) -> Result<Started> {
        let experiment = self.lesson.experiments.iter().find(|experiment| experiment.id == id);
        let experiment = experiment.ok_or_else(|| self.unknown_experiment(id))?;
        let (changes, mut own) = ((experiment.changes)(), Settings::defaults((self.lesson.settings)()));
        own.apply(&changes);
        let subject = self.lesson.subject_of(&own);
        let mut settings = self.defaults(subject);
        settings.apply(&changes);
        settings = with_controls(self.lesson, subject, &settings).unwrap_or(settings);
        // A page that starts its figure paused keeps it paused.
        settings.apply(&self.start.settings.values_of(|key| key == PLAYING.key));
        settings.apply(&changes);
        Ok(Started { experiment, settings })
    }

    fn unknown_experiment(&self, id: &str) -> Message {
        let known: Vec<_> = self.lesson.experiments.iter().map(|it| Value::Text(it.id.into())).collect();
        Message::new("attribute.choice").text("name", "experiment").text("value", id).values("values", &known)
    }

    /// `None` once nothing that the experiment says can be relied on. It holds again if the settings come back.
    pub(super) fn experiment_status(&self) -> Option<ExperimentStatus> {
        let Started { experiment, settings } = self.experiment.as_ref()?;
        let status = |is_as_described, obstacle| ExperimentStatus { id: experiment.id, is_as_described, obstacle };
        if let Some(obstacle) = experiment.obstacle(&self.picture.capabilities) {
            return Some(status(false, Some(obstacle)));
        }
        let changed = || {
            let differing = settings.iter().filter(|(key, value)| self.settings().value(key) != Some(value));
            differing.map(|(key, _)| &**key).filter(|key| !is_of_viewpoint(key))
        };
        let is_followed = self.picture.model().is_none()
            && changed().all(|key| experiment.invites.contains(&key) || sandbox::is_path(key));
        let has_moved = Camera::of(settings).as_changes() != Camera::of(self.settings()).as_changes();
        let is_as_described = changed().next().is_none() && !(experiment.depends_on_viewpoint && has_moved);
        is_followed.then(|| status(is_as_described, None))
    }
}
