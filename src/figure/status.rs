//! What the page needs to know of a figure. `www/base/types.d.ts` has a twin of each of these types.

use serde::Serialize;

use super::{ExperimentStatus, Figure, Program, TaskStatus, task};
use crate::base::message::Message;
use crate::base::names::Named;
use crate::base::settings::common::{EYE, LOD, PLAYING, ROWS, TIME};
use crate::base::settings::{Change, Invalidates, Schema, Value, Widget};
use crate::base::text::Text;
use crate::lessons::Page;
use crate::lessons::annotations::PlacedLabel;
use crate::passes::views::Swatch;
use crate::rules::Detail;
use crate::sandbox;
use crate::scene::uniforms::FrameUniforms;
use crate::wgsl::{Code, Diagnostic, FRAME, Fault, SHADER};

/// What stays the same until the lesson or its subject changes.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct LessonOutline<'a> {
    id: &'static str,
    subject: &'static str,
    controls: Vec<Control<'a>>,
    experiments: Vec<&'static str>,
    #[serde(flatten)]
    page: Page,
    has_take_home: bool,
    has_shader: bool,
    has_frame: bool,
    is_written_as_frame: bool,
    has_labels: bool,
    takes_models: bool,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Control<'a> {
    key: &'a str,
    /// What follows `label.` and `value.` in its strings' keys. Two frames may have one path, so it names the lesson too.
    text_key: String,
    schema: Schema<'a>,
    offer: Widget,
    featured: bool,
    /// What `null` stands for.
    absent: &'a Value,
    section: Option<&'static str>,
    /// It is a setting of the lesson that is drawn.
    is_of_subject: bool,
    /// It is one of the `controls` of the reader's frame.
    is_of_frame: bool,
    /// It says how the picture is looked at, and so is no part of the answer to a task.
    is_of_viewpoint: bool,
    /// A measurement no longer holds once it has changed. Playback does not count.
    affects_timing: bool,
}

/// What the page reads after every change, so it is quick to make.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Status {
    pub lesson: &'static str,
    pub subject: &'static str,
    pub problems: Vec<BrokenRule>,
    pub experiment: Option<ExperimentStatus>,
    pub task: Option<TaskStatus>,
    /// The picture is of the open model, and not of the lesson's own scene.
    pub draws_model: bool,
    /// The lesson could draw the open model, and an experiment has set it aside.
    pub is_model_set_aside: bool,
    pub can_move: bool,
    /// A task may hold the camera still.
    pub can_orbit: bool,
    pub is_playing: bool,
    pub is_moving: bool,
    pub is_magnified: bool,
    pub waiting_for: Option<Awaited>,
    /// The id of the program that waits for its check.
    pub unchecked_program: Option<String>,
    /// The lesson would draw the model's levels of detail, and does not have them.
    pub wants_levels: bool,
    pub link_notices: Vec<Message>,
    pub model_notices: Vec<Message>,
}

/// What must be done before the wanted picture can be drawn.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
pub enum Awaited {
    Model,
    Shader,
    Pipelines,
}

/// A rule that the settings break, or a fault in the reader's shader.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct BrokenRule {
    pub rule: RuleId,
    keys: Vec<Text>,
    fix: Vec<Change>,
    spec: Option<&'static str>,
    /// The shader may be sound, and the reader can ask for it to be tried.
    awaits_reader: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    diagnostic: Option<Particulars>,
}

/// Its place is in the text that the problem's last key names.
#[derive(Serialize)]
#[serde(untagged)]
enum Particulars {
    OfShader(Diagnostic),
    OfFrame(Detail),
}

#[derive(Debug, PartialEq, Serialize)]
#[serde(untagged)]
pub enum RuleId {
    Rule(&'static str),
    Fault(Fault),
}

/// What the page lays over the picture, and says about it.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Annotations {
    legend: ShownLegend,
    labels: Vec<PlacedLabel>,
    /// Of the controls that do nothing under the present settings.
    idle_keys: Vec<Text>,
    /// Each setting on show that is not at its default, with its value in brief.
    unusual: Vec<(Text, Value, String)>,
    start_code: Option<Code>,
    shown_code: Option<Code>,
    /// The code on show, if it is the reader's.
    running_code: Option<Code>,
    /// As the wanted frame writes them.
    image_sources: Vec<Text>,
}

#[derive(Default, Serialize)]
struct ShownLegend {
    name: &'static str,
    swatches: Vec<Swatch>,
}

impl Figure {
    pub fn outline(&self) -> LessonOutline<'_> {
        let (lesson, subject) = (self.lesson, self.picture.lesson);
        let is_own = lesson.own_keys();
        let controls = self.settings().declarations().iter().map(|setting| Control {
            key: &setting.key,
            text_key: if sandbox::is_path(&setting.key) {
                format!("{}.{}", subject.id, setting.key)
            } else {
                setting.key.to_string()
            },
            schema: setting.schema(),
            offer: setting.widget,
            featured: (sandbox::is_path(&setting.key) && subject.featured.is_empty())
                || [lesson, subject].iter().any(|it| it.featured.contains(&&*setting.key)),
            absent: &setting.absent,
            section: subject.sections.iter().copied().find(|section| setting.key.starts_with(section)),
            is_of_subject: lesson.id == subject.id || !is_own(&setting.key),
            is_of_frame: sandbox::is_path(&setting.key),
            is_of_viewpoint: task::is_of_viewpoint(&setting.key),
            affects_timing: setting.invalidates != Invalidates::Nothing && setting.key != TIME.key,
        });
        LessonOutline {
            id: lesson.id,
            subject: subject.id,
            controls: controls.collect(),
            experiments: lesson.experiments.iter().map(|experiment| experiment.id).collect(),
            page: Page { main_pass: subject.page.main_pass, ..lesson.page },
            has_take_home: subject.queries.iter().any(|query| query.name == "takeHome"),
            has_shader: subject.contract.is_some(),
            has_frame: self.settings().given(FRAME).is_some(),
            is_written_as_frame: subject.is_written_as_frame,
            takes_models: subject.max_triangles != Some(0),
            has_labels: subject.labels.is_some(),
        }
    }

    /// It knows of no device, so the only thing that it can be waiting for is a shader's check.
    pub fn status(&mut self) -> Status {
        let unchecked_program = self.unchecked_program().map(|program| program.id());
        let hidden_model = self.refusal_of_model().map(|why| Message::new("notice.hiddenModel").message("why", why));
        let draws_levels = self.picture.model().is_some() && self.settings().value(LOD.key).is_some();
        Status {
            lesson: self.lesson.id,
            subject: self.picture.lesson.id,
            problems: self.broken_rules(),
            experiment: self.experiment_status(),
            task: self.task_status(),
            draws_model: self.picture.model().is_some(),
            is_model_set_aside: self.is_model_set_aside && self.has_model() && hidden_model.is_none(),
            can_move: self.allows(PLAYING.key) && self.picture.has_motion(),
            can_orbit: self.allows(EYE.key),
            is_playing: self.settings().get(PLAYING),
            is_moving: self.picture.is_moving(),
            is_magnified: self.picture.shown().get(ROWS).is_some(),
            waiting_for: unchecked_program.is_some().then_some(Awaited::Shader),
            unchecked_program,
            wants_levels: draws_levels && !self.picture.has_levels(),
            link_notices: self.start.link_notices.clone(),
            model_notices: hidden_model.into_iter().collect(),
        }
    }

    /// `size` is the picture's, in pixels.
    pub fn annotations(&mut self, size: [u32; 2]) -> Annotations {
        let labels = self.placed_labels(size);
        let (wanted, shown) = (self.picture.wanted(), self.picture.shown());
        let legend = (self.picture.lesson.legend)(shown);
        let idle = wanted.declarations().iter().filter(|it| !it.is_relevant(wanted, self.picture.model().is_some()));
        let unremarkable = [self.fitted_keys(), vec![PLAYING.key, TIME.key]].concat();
        let unusual = shown
            .iter()
            .zip(shown.declarations().iter())
            .filter(|((key, value), setting)| **value != setting.default && !unremarkable.contains(&&***key));
        Annotations {
            legend: legend.map(|it| ShownLegend { name: it.name(), swatches: it.swatches() }).unwrap_or_default(),
            labels,
            idle_keys: idle.map(|setting| setting.key.clone()).collect(),
            unusual: unusual.map(|((key, value), _)| (key.clone(), value.clone(), in_brief(key, value))).collect(),
            start_code: self.start_code(),
            shown_code: Code::of(shown),
            image_sources: wanted.given(FRAME).map(|frame| sandbox::image_sources(&frame)).unwrap_or_default(),
            running_code: Code::of(shown).filter(|code| !code.is_built_in()),
        }
    }

    fn placed_labels(&mut self, size: [u32; 2]) -> Vec<PlacedLabel> {
        let Some(labels) = self.picture.lesson.labels else { return Vec::new() };
        let plan = self.picture.plan();
        self.picture.in_context(|context| {
            let camera = FrameUniforms::new(context.settings, &context.scene.fit, size).flipped_if(plan.viewing.flip_y);
            labels(context, &plan).iter().filter_map(|label| label.place(camera.clip_from_world)).collect()
        })
    }

    fn broken_rules(&self) -> Vec<BrokenRule> {
        let program = Program::of(self.settings()).filter(|program| !program.runs_unchecked());
        let report = program.and_then(|program| self.picture.report(&program));
        // A fix may edit the text, which would then run as the reader's own.
        let is_from_link = report.is_some_and(|report| report.diagnostics.iter().any(|it| it.rule == Fault::FromLink));
        let of_settings = self.picture.problems().iter().map(|problem| BrokenRule {
            rule: RuleId::Rule(problem.rule),
            keys: problem.keys.clone(),
            fix: if is_from_link || self.task.is_some() { Vec::new() } else { problem.fix.clone() },
            spec: problem.spec,
            awaits_reader: false,
            diagnostic: problem.detail.clone().map(Particulars::OfFrame),
        });
        // What the browser refuses without naming a line is a pipeline or a pass.
        let is_of_frame =
            |it: &Diagnostic| it.place.is_none() && matches!(it.rule, Fault::Refused | Fault::ImageMissing);
        let has_frame = self.settings().given(FRAME).is_some();
        let of_shader = report.into_iter().flat_map(|report| &report.diagnostics).map(|diagnostic| BrokenRule {
            rule: RuleId::Fault(diagnostic.rule),
            keys: vec![if has_frame && is_of_frame(diagnostic) { FRAME.key } else { SHADER.key }.into()],
            fix: Vec::new(),
            spec: None,
            awaits_reader: matches!(
                diagnostic.rule,
                Fault::FromLink | Fault::LostDevice | Fault::ToolsMissing | Fault::ImageMissing
            ),
            diagnostic: Some(Particulars::OfShader(diagnostic.clone())),
        });
        of_settings.chain(of_shader).collect()
    }
}

/// Short enough to be read aloud.
fn in_brief(key: &str, value: &Value) -> String {
    let rounded = |number: &f64| ((number * 100.0).round() / 100.0 + 0.0).to_string();
    match value {
        _ if key == SHADER.key || key == FRAME.key => "…".into(),
        Value::Number(number) => rounded(number),
        Value::Vector(numbers) => numbers.each_ref().map(rounded).join(" "),
        Value::List(numbers) => numbers.iter().map(rounded).collect::<Vec<_>>().join(" "),
        other => serde_json::json!(other).to_string().replace('"', ""),
    }
}
