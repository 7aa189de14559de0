//! A figure as JSON: for a page to keep across a reload, and for the move to the other back end's renderer.

use std::rc::Rc;

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value as Json, json};

use super::model::is_of_camera;
use super::{Figure, Origin, inputs_of};
use crate::base::message::{Message, Result};
use crate::base::settings::Settings;
use crate::base::settings::common::FOV;
use crate::lessons;
use crate::scene::Scene;

const VERSION: u32 = 1;

/// Readers store these, so every later release must read this version.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Snapshot {
    version: u32,
    lesson: String,
    settings: Map<String, Json>,
    experiment: Option<String>,
    /// The triangles of the model that was drawn. They tell whether the camera is for the scene that is there now.
    model: Option<usize>,
    #[serde(default)]
    is_model_set_aside: bool,
    /// The identity of the one that was open.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    task: Option<String>,
}

/// All that a figure has but its model.
#[derive(Serialize, Deserialize)]
pub struct Handover {
    snapshot: Snapshot,
    state: String,
    link: String,
    /// Its attribute, and its answer as that would be stored.
    task: Option<(String, String)>,
    shown: Map<String, Json>,
    origin: Option<Origin>,
    camera_for_next_model: Option<Map<String, Json>>,
    trusts_link: bool,
    aspect: f64,
}

fn as_json(settings: &Settings) -> Map<String, Json> {
    settings.iter().map(|(key, value)| (key.to_string(), json!(value))).collect()
}

impl Figure {
    pub fn save(&self) -> Snapshot {
        let (mut snapshot, fitted) = (self.snapshot(), self.fitted_keys());
        snapshot.settings.retain(|key, _| !fitted.contains(&&**key));
        snapshot
    }

    fn snapshot(&self) -> Snapshot {
        Snapshot {
            version: VERSION,
            lesson: self.lesson.id.into(),
            settings: as_json(self.settings()),
            experiment: self.experiment.as_ref().map(|started| started.experiment.id.into()),
            model: self.picture.model().map(|model| model.triangle_count()),
            is_model_set_aside: self.is_model_set_aside,
            task: self.task.as_ref().map(|open| open.identity.clone()),
        }
    }

    pub(super) fn restore(&mut self, snapshot: Json) -> Result<()> {
        let unreadable =
            |error: serde_json::Error| Message::new("snapshot.unreadable").text("reason", &error.to_string());
        let snapshot: Snapshot = serde_json::from_value(snapshot).map_err(unreadable)?;
        if snapshot.lesson != self.lesson.id {
            return Err(Message::new("snapshot.otherLesson").text("lesson", &snapshot.lesson));
        }
        // The lesson's settings might be the answer, and the task's would bring it back with the hints on.
        if snapshot.task.as_ref() != self.task.as_ref().map(|open| &open.identity) {
            return Ok(());
        }
        if self.task.is_some() {
            self.take_answer(&snapshot.settings);
            return Ok(());
        }
        let saved = self.read(&snapshot.settings);
        let camera =
            saved.values_of(|key| (is_of_camera(key) || key == FOV.key) && snapshot.settings.contains_key(key));
        self.set_model_aside(snapshot.is_model_set_aside);
        self.start_from(saved.clone());
        if snapshot.model == self.picture.model().map(|model| model.triangle_count()) {
            self.picture.change(&camera);
            self.experiment = snapshot.experiment.and_then(|id| self.experiment_named(&id).ok());
        } else {
            self.show_other_scene(&[]);
        }
        if snapshot.model.is_some() {
            self.keep_for_next_model(camera);
        }
        Ok(())
    }

    pub fn hand_over(&self) -> Handover {
        let camera = self.camera_for_next_model.as_ref();
        Handover {
            snapshot: self.snapshot(),
            state: self.start.state.clone(),
            link: self.start.link.clone(),
            task: self.task.as_ref().zip(self.task_status()).map(|(open, it)| (open.attribute.clone(), it.to_store)),
            shown: as_json(self.picture.shown()),
            origin: self.model.as_ref().map(|(_, origin)| *origin),
            camera_for_next_model: camera.map(|all| all.iter().map(|(key, it)| (key.to_string(), json!(it))).collect()),
            trusts_link: self.trusts_link,
            aspect: self.aspect,
        }
    }

    pub fn take_over(&mut self, from: Handover, model: Option<Rc<Scene>>) -> Result<()> {
        self.model = model.zip(from.origin);
        self.aspect = from.aspect;
        self.open(lessons::find(&from.snapshot.lesson)?, &from.state, &from.link)?;
        if let Some((attribute, stored)) = &from.task {
            self.start_task(attribute)?;
            self.open_answer(stored);
        }
        self.trusts_link = from.trusts_link;
        self.set_model_aside(from.snapshot.is_model_set_aside);
        // A frame with a mistake in it has the controls of the one on show.
        let shown = self.read(&from.shown);
        let wanted = self.changed_where_possible(&shown, &inputs_of(&from.snapshot.settings)).0;
        let subject = self.lesson.subject_of(&wanted);
        self.restart_picture(subject, self.picture.capabilities);
        self.picture.resume(&shown, &wanted);
        self.hold_shader_from_link();
        self.reported = wanted;
        self.experiment = from.snapshot.experiment.and_then(|id| self.experiment_named(&id).ok());
        self.camera_for_next_model =
            from.camera_for_next_model.map(|camera| self.read(&camera).values_of(|key| camera.contains_key(key)));
        Ok(())
    }

    /// A setting that a later release has dropped, or narrowed, keeps its starting value.
    fn read(&self, settings: &Map<String, Json>) -> Settings {
        self.changed_where_possible(&self.start.settings, &inputs_of(settings)).0
    }
}
