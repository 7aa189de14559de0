//! One figure's state: a lesson, its settings and its scene, and the plan that follows from them. No GPU is involved.

use std::rc::Rc;

use crate::capabilities::Capabilities;
use crate::lessons::Lesson;
use crate::message::Result;
use crate::passes::{Context, views};
use crate::pipeline::rules::{self, Problem};
use crate::plan::FramePlan;
use crate::scene::Scene;
use crate::scene::camera::Camera;
use crate::settings::common::{PLAYING, TIME};
use crate::settings::{Changes, Input, Reach, Settings, Value};

pub struct Figure {
    pub lesson: &'static Lesson,
    capabilities: Capabilities,
    /// What the reader asked for.
    wanted: Settings,
    /// The last settings that could be drawn. They lag behind while a rule is broken.
    shown: Settings,
    /// `wanted`, as it was when its changes were last reported.
    reported: Settings,
    problems: Vec<Problem>,
    /// The `state` attribute: what a reset returns to.
    state: Changes,
    model: Option<Rc<Scene>>,
    /// The lesson's own scene and the plan are made when they are first needed.
    own_scene: Option<Rc<Scene>>,
    plan: Option<Rc<FramePlan>>,
}

impl Figure {
    pub fn new(lesson: &'static Lesson, capabilities: Capabilities) -> Self {
        let shown = Settings::defaults(lesson.settings);
        let (problems, state, model, own_scene, plan) = Default::default();
        Self {
            lesson,
            capabilities,
            wanted: shown.clone(),
            reported: shown.clone(),
            shown,
            problems,
            state,
            model,
            own_scene,
            plan,
        }
    }

    pub fn wanted(&self) -> &Settings {
        &self.wanted
    }

    pub fn shown(&self) -> &Settings {
        &self.shown
    }

    pub fn problems(&self) -> &[Problem] {
        &self.problems
    }

    /// The keys that have changed since the last call, other than by playback.
    pub fn take_changes(&mut self) -> Vec<&'static str> {
        let keys = self.wanted.differences(&self.reported).map(|setting| setting.key).collect();
        self.reported.copy_from(&self.wanted);
        keys
    }

    /// Applies all of the changes or none.
    pub fn set(&mut self, inputs: &[(String, Input)]) -> Result<()> {
        let changes = self.wanted.check(inputs)?;
        self.change(&changes);
        Ok(())
    }

    /// Returns to the defaults plus `state`. `aspect` is the picture's, for framing a model.
    pub fn reset(&mut self, state: &[(String, Input)], aspect: f64) -> Result<()> {
        self.state = self.wanted.check(state)?;
        self.start_from(&[], aspect);
        Ok(())
    }

    /// The defaults, then `state`, then an experiment's changes.
    pub fn start_from(&mut self, changes: &[(&str, Value)], aspect: f64) {
        self.wanted = Settings::defaults(self.lesson.settings);
        self.wanted.apply(&self.state);
        // An experiment's camera is for the lesson's own scene.
        self.wanted.apply(changes);
        self.frame_model(aspect);
        self.show_if_drawable();
    }

    /// Shows a model in place of the lesson's scene. `None` brings that scene back, with its camera.
    pub fn set_model(&mut self, model: Option<Rc<Scene>>, aspect: f64) {
        (self.model, self.own_scene, self.plan) = (model, None, None);
        self.aim(Camera::of(&Settings::defaults(self.lesson.settings)));
        self.frame_model(aspect);
        self.show_if_drawable();
    }

    /// The lesson's plan as it would be after some changes that leave the scene alone, with the settings that give it.
    pub fn variation(&mut self, changes: &[(&str, Value)]) -> (FramePlan, Settings) {
        let (scene, mut settings) = (self.scene(), self.shown.clone());
        settings.apply(changes);
        ((self.lesson.plan)(self.context(&settings, &scene)), settings)
    }

    pub fn move_camera(&mut self, moved: &dyn Fn(Camera, &Scene) -> Camera) {
        let camera = moved(Camera::of(&self.wanted), &self.scene());
        self.change(&camera.as_changes());
    }

    /// Whether anything in the scene depends on `time`.
    pub fn has_motion(&self) -> bool {
        self.model.as_ref().or(self.own_scene.as_ref()).is_some_and(|scene| !scene.spins.is_empty())
    }

    pub fn is_moving(&self) -> bool {
        self.has_motion() && self.shown.is_on(&PLAYING) && self.problems.is_empty()
    }

    pub fn advance(&mut self, seconds: f64) {
        if let Ok(time) = TIME.check(&Input::Number(self.wanted.number(&TIME) + seconds)) {
            self.change(&[(TIME.key, time)]);
            self.reported.apply(&[(TIME.key, time)]);
        }
    }

    pub fn scene(&mut self) -> Rc<Scene> {
        match &self.model {
            Some(model) => model.clone(),
            None => self.own_scene.get_or_insert_with(|| Rc::new((self.lesson.scene)(&self.shown))).clone(),
        }
    }

    /// The plan on show. It is the same `Rc` until its shape changes.
    pub fn plan(&mut self) -> Rc<FramePlan> {
        let plan = self.plan.take().unwrap_or_else(|| Rc::new(self.derive(views::apply)));
        self.plan.insert(plan).clone()
    }

    /// Something made from the lesson's plan, such as a view of it.
    pub fn derive<T>(&mut self, from_plan: impl FnOnce(Context, FramePlan) -> T) -> T {
        let scene = self.scene();
        let context = self.context(&self.shown, &scene);
        from_plan(context, (self.lesson.plan)(context))
    }

    fn context<'a>(&'a self, settings: &'a Settings, scene: &'a Scene) -> Context<'a> {
        Context { settings, scene, has_model: self.model.is_some(), capabilities: &self.capabilities }
    }

    fn change(&mut self, changes: &[(&str, Value)]) {
        self.wanted.apply(changes);
        self.show_if_drawable();
    }

    fn frame_model(&mut self, aspect: f64) {
        if let Some(model) = &self.model {
            self.aim(Camera::of(&self.wanted).framing(&model.fit, aspect));
        }
    }

    /// Moves the camera, except where `state` names it. An out-of-date picture follows too, or it might show nothing.
    fn aim(&mut self, camera: Camera) {
        for change in camera.as_changes() {
            if !self.state.iter().any(|(key, _)| *key == change.0) {
                self.wanted.apply(&[change]);
                self.shown.apply(&[change]);
            }
        }
    }

    fn show_if_drawable(&mut self) {
        let reach = self.wanted.differences(&self.shown).map(|setting| setting.reach).max();
        let scene = match self.model {
            None if reach >= Some(Reach::Scene) => Rc::new((self.lesson.scene)(&self.wanted)),
            _ => self.scene(),
        };
        let context = self.context(&self.wanted, &scene);
        let plan = (reach >= Some(Reach::Plan)).then(|| (self.lesson.plan)(context));
        let problems = rules::check(context, plan.as_ref());
        let plan = plan.filter(|_| problems.is_empty()).map(|plan| Rc::new(views::apply(context, plan)));
        self.problems = problems;
        if !self.problems.is_empty() {
            return;
        }
        self.plan = plan.or(self.plan.take());
        if self.model.is_none() {
            self.own_scene = Some(scene);
        }
        self.shown.copy_from(&self.wanted);
    }
}
