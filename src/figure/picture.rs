//! From settings to the plan on show. Settings that break a rule are kept, and the picture stays the last good one.

use std::rc::Rc;

use super::Program;
use crate::base::capabilities::Capabilities;
use crate::base::settings::common::{PLAYING, ROWS, SHOW_PYRAMID};
use crate::base::settings::{Change, Invalidates, Settings};
use crate::base::text::Text;
use crate::lessons::Lesson;
use crate::passes::{side_view, views, visibility};
use crate::plan::reflection::Reflection;
use crate::plan::{Context, FramePlan, Image, Size};
use crate::rules::{self, Problem};
use crate::sandbox;
use crate::scene::Scene;
use crate::wgsl::{Code, FRAME, Report, SHADER, Trial};

pub struct Picture {
    /// The one that is drawn.
    pub lesson: &'static Lesson,
    pub capabilities: Capabilities,
    /// What the reader asked for.
    wanted: Settings,
    /// The last settings that could be drawn. They lag behind while a rule is broken.
    shown: Settings,
    /// What another device last showed, until its code has been checked on this one.
    formerly_shown: Option<Settings>,
    problems: Vec<Problem>,
    /// What was found out about each program that is still in use.
    reports: Vec<(Program, Rc<Report>)>,
    /// Those that the frames in use name.
    pub images: Vec<Image>,
    /// Of the element, in the screen's pixels.
    room: [f64; 2],
    /// That of the plan on show.
    most_pixels: Option<f64>,
    model: Option<Rc<Scene>>,
    /// Whether the model's levels of detail are on the device. Until then it is drawn as it is.
    has_levels: bool,
    /// The lesson's own scene and the plan are made when they are first needed.
    own_scene: Option<Rc<Scene>>,
    plan: Option<Rc<FramePlan>>,
}

/// Reading it.
impl Picture {
    pub fn wanted(&self) -> &Settings {
        &self.wanted
    }

    pub fn shown(&self) -> &Settings {
        &self.shown
    }

    pub fn room(&self) -> [f64; 2] {
        self.room
    }

    /// In pixels.
    pub fn size(&self) -> [u32; 2] {
        Size::within(self.most_pixels, self.full_size())
    }

    /// The room, scaled down to be magnified or to fit the device's limit.
    pub fn full_size(&self) -> [u32; 2] {
        let [width, height] = self.room;
        let magnification = self.shown.get(ROWS).map_or(1.0, |rows| (height / f64::from(rows)).ceil());
        let divisor = magnification.max(width.max(height) / f64::from(self.capabilities.max_texture_size));
        self.room.map(|side| ((side / divisor).round() as u32).max(1))
    }

    pub fn problems(&self) -> &[Problem] {
        &self.problems
    }

    /// Whether the picture is that of the wanted settings.
    pub fn is_current(&self) -> bool {
        let passed = |program: &Program| self.report(program).is_some_and(|report| report.diagnostics.is_empty());
        self.problems.is_empty() && Program::of(&self.wanted).is_none_or(|it| it.runs_unchecked() || passed(&it))
    }

    pub fn report(&self, program: &Program) -> Option<&Report> {
        self.reports.iter().find(|(known, _)| known == program).map(|(_, report)| &**report)
    }

    fn settings_in_use(&self) -> impl Iterator<Item = &Settings> {
        [&self.wanted].into_iter().chain(&self.formerly_shown).chain([&self.shown])
    }

    /// The wanted one comes first.
    pub fn programs(&self) -> impl Iterator<Item = Program> {
        self.settings_in_use().filter_map(Program::of)
    }

    /// The `src` of each image that a program needs and that has not arrived.
    pub fn missing_images(&self, program: &Program) -> Vec<Text> {
        let mut sources = image_sources(program);
        sources.retain(|src| self.images.iter().all(|image| image.src != *src));
        sources
    }

    /// Of the shader on show.
    pub fn reflection(&self) -> Option<&Reflection> {
        self.reflection_for(&self.shown)
    }

    /// Whether anything in the picture depends on `time`.
    pub fn has_motion(&mut self) -> bool {
        match Code::of(&self.shown) {
            Some(Code::WithFrame { .. }) => self.plan().reads_time(),
            Some(Code::Shader(_)) => self.reflection().is_some_and(|reflection| reflection.reads_clock),
            None => !self.scene().spins.is_empty(),
        }
    }

    pub fn is_moving(&mut self) -> bool {
        self.shown.get(PLAYING) && self.is_current() && self.has_motion()
    }

    /// The one that is drawn in place of the lesson's own scene.
    pub fn model(&self) -> Option<&Rc<Scene>> {
        self.model.as_ref()
    }

    pub fn has_levels(&self) -> bool {
        self.has_levels
    }

    pub fn scene(&mut self) -> Rc<Scene> {
        match &self.model {
            Some(model) => model.clone(),
            None => self.own_scene.get_or_insert_with(|| Rc::new((self.lesson.scene)(&self.shown))).clone(),
        }
    }

    /// The plan on show. It is the same `Rc` until its shape changes.
    pub fn plan(&mut self) -> Rc<FramePlan> {
        let plan = self.plan.take().unwrap_or_else(|| {
            let scene = self.scene();
            let context = self.context(&self.shown, &scene);
            Rc::new(self.finished(context, (self.lesson.plan)(context)))
        });
        self.plan.insert(plan).clone()
    }

    /// The plan on show without its view from the side, which is no part of what is listed, counted or timed.
    pub fn camera_plan(&mut self) -> Rc<FramePlan> {
        let (plan, scene) = (self.plan(), self.scene());
        let context = self.context(&self.shown, &scene);
        if plan.viewing.has_side_view {
            Rc::new(self.as_camera_shows(context, (self.lesson.plan)(context)))
        } else {
            plan
        }
    }

    /// Something made from the settings and the scene on show.
    pub fn in_context<T>(&mut self, make: impl FnOnce(Context) -> T) -> T {
        let scene = self.scene();
        make(self.context(&self.shown, &scene))
    }

    /// Something made from the lesson's plan, such as a view of it.
    pub fn derive<T>(&mut self, from_plan: impl FnOnce(Context, FramePlan) -> T) -> T {
        let plan = self.lesson.plan;
        self.in_context(|context| from_plan(context, plan(context)))
    }

    /// A plan that was derived from the lesson's, drawing no more of the model than the picture does.
    pub fn with_visibility(&mut self, plan: FramePlan, shows_pyramid: bool) -> FramePlan {
        if self.has_levels { self.in_context(|context| visibility::apply(context, plan, shows_pyramid)) } else { plan }
    }

    /// The plans that the device must take for a program to run, given naga's report. A plan that breaks a rule is
    /// never drawn, so it is not tried.
    pub fn trials(&mut self, program: &Program, report: &Report) -> Vec<Trial> {
        let scene = self.scene();
        let settings = self.settings_in_use().find(|it| Program::of(it).as_ref() == Some(program));
        let Some((settings, contract)) = settings.zip(self.lesson.contract) else { return Vec::new() };
        let trial = |candidate: Report| {
            let context = Context { reflection: Some(&candidate.reflection), ..self.context(settings, &scene) };
            let plan = (self.lesson.plan)(context);
            let is_sound = rules::check(context, Some(&plan), self.lesson.rules).iter().all(|it| it.fields.is_empty());
            (candidate, if is_sound { plan } else { FramePlan::default() })
        };
        report.candidates(&contract(&self.capabilities)).into_iter().map(trial).collect()
    }

    fn finished(&self, context: Context, plan: FramePlan) -> FramePlan {
        side_view::apply(context, self.as_camera_shows(context, plan))
    }

    fn as_camera_shows(&self, context: Context, plan: FramePlan) -> FramePlan {
        let plan = views::apply(context, plan);
        if self.has_levels { visibility::apply(context, plan, context.settings.get(SHOW_PYRAMID)) } else { plan }
    }

    /// It depends on the shader alone, so an edit to a frame is checked against it at once.
    pub fn reflection_for(&self, settings: &Settings) -> Option<&Reflection> {
        let shader = settings.given(SHADER)?;
        let reports = self.reports.iter().filter(|(program, _)| *program.code.shader() == shader);
        reports.map(|(_, report)| &report.reflection).max_by_key(|reflection| reflection.is_read)
    }

    fn context<'a>(&'a self, settings: &'a Settings, scene: &'a Scene) -> Context<'a> {
        Context {
            settings,
            scene,
            has_model: self.model.is_some(),
            capabilities: &self.capabilities,
            reflection: self.reflection_for(settings),
            images: &self.images,
            size: self.full_size(),
        }
    }
}

/// Changing it.
impl Picture {
    /// A lesson's defaults break no rule, so there is always a picture to fall back on.
    pub(super) fn new(lesson: &'static Lesson, defaults: Settings, capabilities: Capabilities, room: [f64; 2]) -> Self {
        Self {
            lesson,
            capabilities,
            wanted: defaults.clone(),
            shown: defaults,
            formerly_shown: None,
            problems: Vec::new(),
            most_pixels: None,
            reports: Vec::new(),
            images: Vec::new(),
            room,
            model: None,
            has_levels: false,
            own_scene: None,
            plan: None,
        }
    }

    pub(super) fn want(&mut self, settings: &Settings) {
        self.wanted.copy_from(settings);
        self.show_if_drawable();
    }

    /// On a new device. The last good picture comes first, in case the wanted settings cannot be drawn.
    pub(super) fn resume(&mut self, shown: &Settings, wanted: &Settings) {
        self.want(shown);
        self.formerly_shown = (!self.is_current()).then(|| shown.clone());
        self.want(wanted);
    }

    pub(super) fn change(&mut self, changes: &[Change]) {
        self.wanted.apply(changes);
        self.show_if_drawable();
    }

    /// An out-of-date picture follows too, since from the old camera it might show nothing of a new scene.
    pub(super) fn aim(&mut self, camera: &[Change]) {
        self.shown.apply(camera);
        self.plan = None;
        self.change(camera);
    }

    /// The caller goes on to change the settings, which checks them against this scene.
    pub(super) fn set_model(&mut self, model: Option<Rc<Scene>>) {
        (self.model, self.own_scene, self.plan, self.has_levels) = (model, None, None, false);
    }

    pub fn set_has_levels(&mut self, has_levels: bool) {
        if self.has_levels != has_levels {
            (self.has_levels, self.plan) = (has_levels, None);
        }
    }

    pub fn resize(&mut self, room: [f64; 2]) {
        // A frame's memory and its mips depend on the picture's size, and so does a model's shadow.
        let depends_on_size = self.shown.given(FRAME).is_some() || self.model.is_some();
        if std::mem::replace(&mut self.room, room) != room && depends_on_size {
            self.plan = None;
            self.show_if_drawable();
        }
    }

    /// Records what was found out about a program, if it is still in use. With `None`, it is unchecked again.
    pub fn receive(&mut self, program: &Program, report: Option<Report>) {
        let in_use: Vec<_> = self.programs().collect();
        let sources: Vec<_> = in_use.iter().flat_map(image_sources).collect();
        self.images.retain(|image| sources.contains(&image.src));
        self.reports.retain(|(known, _)| known != program && (known.runs_unchecked() || in_use.contains(known)));
        self.reports.extend(in_use.into_iter().find(|used| used == program).zip(report.map(Rc::new)));
        // A plan reads the report.
        self.plan = None;
        if let Some(former) = self.formerly_shown.take_if(|former| Program::of(former).as_ref() == Some(program)) {
            let wanted = std::mem::replace(&mut self.wanted, former);
            self.show_if_drawable();
            self.wanted = wanted;
        }
        self.show_if_drawable();
    }

    fn show_if_drawable(&mut self) {
        let stale = self.wanted.differences(&self.shown).map(|setting| setting.invalidates).max();
        let scene = match self.model {
            None if stale >= Some(Invalidates::Scene) => Rc::new((self.lesson.scene)(&self.wanted)),
            _ => self.scene(),
        };
        let context = self.context(&self.wanted, &scene);
        // A frame can also be at fault for a new size, model or report, none of which is a setting.
        let is_frame_in_doubt =
            self.wanted.given(FRAME).is_some() && (self.plan.is_none() || !self.problems.is_empty());
        let plan = (stale >= Some(Invalidates::Plan) || is_frame_in_doubt).then(|| (self.lesson.plan)(context));
        let mut problems = rules::check(context, plan.as_ref(), self.lesson.rules);
        if let Some(plan) = &plan {
            sandbox::explain(context, plan, &mut problems);
        }
        let plan = plan.filter(|_| problems.is_empty()).map(|plan| Rc::new(self.finished(context, plan)));
        self.problems = problems;
        if !self.is_current() {
            return;
        }
        // A change that leaves the plan as it was costs only its uniforms.
        let plan = plan.filter(|plan| stale == Some(Invalidates::Scene) || self.plan.as_ref() != Some(plan));
        self.plan = plan.or(self.plan.take());
        if self.model.is_none() {
            self.own_scene = Some(scene);
        }
        self.most_pixels = self.plan.as_ref().and_then(|plan| plan.most_pixels);
        self.formerly_shown = None;
        self.shown.copy_from(&self.wanted);
    }
}

fn image_sources(program: &Program) -> Vec<Text> {
    program.code.frame().map(|frame| sandbox::image_sources(frame)).unwrap_or_default()
}
