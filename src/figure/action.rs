//! The changes that are not a plain `set`, by the names that the page gives them.

use serde::Deserialize;
use serde_json::Value as Json;

use super::draft::Draft;
use super::{Figure, Step, TaskAction};
use crate::base::message::{Message, Result};
use crate::base::settings::common::{CULLING_EYE, CULLING_TARGET, EYE, MAX_TIME, TARGET, TIME};
use crate::scene::Scene;
use crate::scene::camera::Camera;
use crate::wgsl::{Diagnostic, Fault, Report};

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Action {
    /// Playback, by some seconds.
    Advance(f64),
    /// Around the target and upward, in radians.
    Orbit([f64; 2]),
    /// To the right and up, in heights of the picture.
    Pan([f64; 2]),
    /// By this factor of the distance to the target.
    Zoom(f64),
    /// Keeps culling for the present camera, so that the reader can look around at what is left out.
    FreezeCulling(bool),
    Experiment(String),
    Step(Step),
    /// What `Figure::save` gave.
    Restore(Json),
    /// A model has begun to load.
    ExpectModel,
    CloseModel,
    /// Brings back a model that an experiment has set aside.
    ShowModel,
    OpenDraft(Draft),
    RunShader,
    Task(TaskAction),
    /// Keeps a shader from running, for a reason that only the page can know.
    WithholdShader {
        id: String,
        rule: Fault,
        reason: String,
    },
}

impl Figure {
    pub fn act(&mut self, action: Action) -> Result<()> {
        match action {
            // A drag on a task's picture is no mistake, so it is not reported as one.
            Action::Orbit(_) | Action::Zoom(_) | Action::Pan(_) if !self.allows(EYE.key) => {}
            Action::Pan(_) if !self.allows(TARGET.key) => {}
            Action::FreezeCulling(_) if !self.allows(CULLING_EYE.key) => {}
            Action::Experiment(_) | Action::Step(_) | Action::ShowModel if self.task.is_some() => {
                return Err(Message::new("task.isOpen"));
            }
            Action::Advance(seconds) => self.advance(seconds),
            Action::Orbit([around, upward]) => self.move_camera(|camera, _| camera.orbited(around, upward)),
            Action::Pan([right, up]) => self.move_camera(|camera, _| camera.panned(right, up)),
            Action::Zoom(factor) => self.move_camera(|camera, scene| camera.zoomed(factor, &scene.fit)),
            Action::FreezeCulling(is_frozen) => {
                let [eye, target] = [EYE, TARGET].map(|setting| is_frozen.then(|| self.settings().get(setting)));
                self.picture.change(&[CULLING_EYE.to(eye), CULLING_TARGET.to(target)]);
            }
            Action::Experiment(id) => self.start_experiment(&id)?,
            Action::Step(step) => self.take_step(&step)?,
            Action::Restore(snapshot) => self.restore(snapshot)?,
            Action::ExpectModel => self.camera_for_next_model = Some(Vec::new()),
            Action::CloseModel => self.close_model(),
            Action::ShowModel => self.set_model_aside(false),
            Action::OpenDraft(draft) => self.open_draft(&draft),
            Action::RunShader => self.run_shader(),
            Action::Task(action) => self.act_on_task(action)?,
            Action::WithholdShader { id, rule, reason } => {
                if let Some(program) = self.program(&id) {
                    self.picture.receive(&program, Some(Report::of(Diagnostic::new(rule).because(reason))));
                }
            }
        }
        Ok(())
    }

    fn advance(&mut self, seconds: f64) {
        let time = self.settings().get(TIME) + seconds;
        if (0.0..=MAX_TIME).contains(&time) {
            self.picture.change(&[TIME.to(time)]);
            self.reported.set(TIME, time);
        }
    }

    fn move_camera(&mut self, moved: impl FnOnce(Camera, &Scene) -> Camera) {
        let camera = moved(Camera::of(self.settings()), &self.picture.scene());
        self.picture.change(&camera.as_changes());
    }
}
