//! What the reader has in one figure: a lesson, its settings, a camera and perhaps a model.
//!
//! It takes every change at once and holds no device, so it outlives a lost one, and `cargo test` can drive it.

mod action;
mod baseline;
pub mod draft;
mod experiment;
mod framing;
mod model;
pub mod motion;
mod picture;
mod program;
mod shader;
mod snapshot;
mod start;
mod status;
mod step;
mod task;

use std::borrow::Cow;
use std::rc::Rc;

pub use action::Action;
pub use experiment::ExperimentStatus;
pub use model::Origin;
pub use picture::Picture;
pub use program::Program;
pub use snapshot::{Handover, Snapshot};
pub use status::{Awaited, Status};
pub use step::{Step, StepStatus};
pub use task::{Count, TaskAction, TaskStatus, Verdict};

use crate::base::capabilities::Capabilities;
use crate::base::message::Result;
use crate::base::settings::common::PLAYING;
pub use crate::base::settings::inputs_of;
use crate::base::settings::{Change, Input, Settings};
use crate::base::text::Text;
use crate::lessons::{LESSONS, Lesson};
use crate::sandbox::{self, FRAME};
use crate::scene::Scene;
use experiment::Started;
use start::Start;
use task::OpenTask;

/// Keys, and values that have yet to be checked.
pub type Inputs = [(String, Input)];

pub struct Figure {
    /// The one that is open. What it draws, its subject, is `picture.lesson`.
    lesson: &'static Lesson,
    pub picture: Picture,
    /// What the page asked for, and so what a reset returns to.
    start: Start,
    refused_state: Option<String>,
    /// The settings as they were when their changes were last reported.
    reported: Settings,
    /// It stays open in a lesson that cannot draw it, ready for the next one that can.
    model: Option<(Rc<Scene>, Origin)>,
    /// An experiment shows the lesson's own scene in its place.
    is_model_set_aside: bool,
    /// While a model is on its way: the camera that was asked for meanwhile, which framing the model must not undo.
    camera_for_next_model: Option<Vec<Change>>,
    /// The one that was last started.
    experiment: Option<Started>,
    task: Option<OpenTask>,
    /// Whether the reader has agreed to run the shader that came in the link.
    trusts_link: bool,
    aspect: f64,
    prefers_reduced_motion: bool,
}

impl Figure {
    /// It starts in the first lesson, and builds nothing until it is asked for a plan.
    pub fn new(capabilities: Capabilities, prefers_reduced_motion: bool) -> Self {
        let lesson = LESSONS[0];
        let defaults = defaults(lesson, lesson, prefers_reduced_motion);
        Self {
            lesson,
            picture: Picture::new(lesson, defaults.clone(), capabilities, [1.0; 2]),
            start: Start::plain(defaults.clone()),
            refused_state: None,
            reported: defaults,
            model: None,
            camera_for_next_model: None,
            is_model_set_aside: false,
            experiment: None,
            task: None,
            trusts_link: false,
            aspect: lesson.aspect,
            prefers_reduced_motion,
        }
    }

    pub fn lesson(&self) -> &'static Lesson {
        self.lesson
    }

    pub fn settings(&self) -> &Settings {
        self.picture.wanted()
    }

    /// Applies all of the changes or none.
    pub fn set(&mut self, inputs: &Inputs) -> Result<()> {
        let settings = self.changed(self.settings(), inputs)?;
        self.check_editable(inputs, &settings)?;
        let is_named = |key: &str| inputs.iter().any(|(named, _)| named == key);
        let camera = settings.values_of(|key| model::is_of_camera(key) && is_named(key));
        self.want(settings, &camera);
        self.keep_for_next_model(camera);
        Ok(())
    }

    /// The keys that have changed since the last call, other than by playback.
    pub fn take_changes(&mut self) -> Vec<Text> {
        let settings = self.picture.wanted();
        let keys = settings.differences(&self.reported).map(|setting| setting.key.clone()).collect();
        self.reported.copy_from(settings);
        keys
    }

    /// Moves to another device, whose rules may differ. Any shader is checked again.
    pub fn set_capabilities(&mut self, capabilities: Capabilities) {
        let (shown, wanted) = (self.picture.shown().clone(), self.settings().clone());
        self.restart_picture(self.picture.lesson, capabilities);
        self.picture.resume(&shown, &wanted);
        self.hold_shader_from_link();
    }

    /// `camera` is kept where a change of subject would otherwise frame the model afresh.
    fn want(&mut self, settings: Settings, camera: &[Change]) {
        let subject = self.lesson.subject_of(&settings);
        if subject.id == self.picture.lesson.id {
            self.picture.want(&settings);
        } else {
            self.reported = self.for_subject(&self.reported, subject);
            self.restart_picture(subject, self.picture.capabilities);
            self.picture.want(&settings);
            self.frame_model(camera);
        }
        self.hold_shader_from_link();
    }

    /// Forgets the last good picture, and all that was found out about shaders.
    fn restart_picture(&mut self, subject: &'static Lesson, capabilities: Capabilities) {
        self.picture = Picture::new(subject, self.defaults(subject), capabilities, self.picture.room());
        self.picture.set_model(self.drawable_model());
    }

    /// A copy of `base` with the inputs. They may choose another subject or another frame, and so bring other keys.
    fn changed(&self, base: &Settings, inputs: &Inputs) -> Result<Settings> {
        let only =
            |is_wanted: &dyn Fn(&str) -> bool| inputs.iter().filter(|(key, _)| is_wanted(key)).cloned().collect();
        let mut base = Cow::Borrowed(base);
        if self.lesson.subject.is_some() {
            let own: Vec<_> = only(&self.lesson.own_keys());
            base = Cow::Owned(self.with_subject(&base, self.lesson.subject_of(&base.with(&own)?)).with(&own)?);
        }
        let frame: Vec<_> = only(&|key| key == FRAME.key);
        let changed = if frame.is_empty() {
            base.with(inputs)?
        } else if let Some(declared) = with_controls(self.lesson, self.lesson.subject_of(&base), &base.with(&frame)?) {
            declared.with(inputs)?
        } else {
            // The problem to show is the frame's mistake, and not that its controls are unknown.
            base.with(&only(&|key| base.value(key).is_some() || !sandbox::is_path(key)))?
        };
        Ok(self.recognise_example(changed))
    }

    fn with_subject(&self, base: &Settings, subject: &'static Lesson) -> Settings {
        if subject.id == self.lesson.subject_of(base).id { base.clone() } else { self.for_subject(base, subject) }
    }

    /// The subject's defaults, with the open lesson's own settings from `base`.
    fn for_subject(&self, base: &Settings, subject: &'static Lesson) -> Settings {
        let mut settings = self.defaults(subject);
        settings.apply(&base.values_of(self.lesson.own_keys()));
        settings
    }

    /// Those of the open lesson, with the subject that it starts on.
    fn opening_defaults(&self) -> Settings {
        self.defaults(self.lesson.subject_of(&Settings::defaults((self.lesson.settings)())))
    }

    fn defaults(&self, subject: &'static Lesson) -> Settings {
        defaults(self.lesson, subject, self.prefers_reduced_motion)
    }
}

fn defaults(lesson: &Lesson, subject: &Lesson, prefers_reduced_motion: bool) -> Settings {
    let mut defaults = Settings::defaults(lesson.declarations(subject));
    defaults.set(PLAYING, !prefers_reduced_motion);
    with_controls(lesson, subject, &defaults).unwrap_or(defaults)
}

/// With a setting for each control of their frame. `None` where there is no frame that can be read.
fn with_controls(lesson: &Lesson, subject: &Lesson, settings: &Settings) -> Option<Settings> {
    let controls = sandbox::declarations(&settings.given(FRAME)?)?;
    Some(settings.redeclared([lesson.declarations(subject), controls].concat()))
}
