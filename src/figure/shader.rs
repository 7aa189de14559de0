//! A reader's code runs only once it has been checked. Code that came in a link also waits for the reader's click.

use super::draft::Draft;
use super::{Figure, Program};
use crate::base::settings::{Input, Settings, Value};
use crate::base::text::Text;
use crate::lessons::framed;
use crate::wgsl::{Code, Diagnostic, FRAME, Fault, Report, SHADER};

impl Figure {
    /// One of which nothing is known yet. A lesson's own shader may run meanwhile, and is checked for its reflection.
    pub fn unchecked_program(&self) -> Option<Program> {
        self.picture.programs().find(|program| self.picture.report(program).is_none())
    }

    /// The one with that [`Program::id`], unless the reader has moved on.
    pub fn program(&self, id: &str) -> Option<Program> {
        self.picture.programs().find(|program| program.id() == id)
    }

    /// What the page starts the figure with.
    pub(super) fn start_code(&self) -> Option<Code> {
        Code::of(&self.with_subject(&self.start.settings, self.picture.lesson))
    }

    /// A text that equals one of the lesson's examples, or a text of a lesson that is written as a frame, is
    /// that example, wherever it came from.
    pub(super) fn recognise_example(&self, mut settings: Settings) -> Settings {
        for setting in [SHADER, FRAME] {
            let key = setting.key;
            if let Some(text) = settings.given(setting).filter(|text| !text.is_built_in()) {
                let examples = self.lesson.subject_of(&settings).experiments.iter().flat_map(|it| (it.changes)());
                let has_frame = settings.given(FRAME).is_some();
                let mut changes = examples.chain(framed::own_values().take_while(|_| has_frame));
                let example = changes.find(|(changed, value)| *changed == key && *value == Value::Text(text.clone()));
                settings.apply(example.as_slice());
            }
        }
        settings
    }

    pub(super) fn has_code_from_link(&self) -> bool {
        self.start.link_keys.iter().any(|key| [SHADER.key, FRAME.key].contains(&&**key))
    }

    /// Lets all the code of the link go on to its checks, whichever of it is in use.
    pub(super) fn trust_link(&mut self) {
        self.trusts_link = true;
        let is_held = |report: &Report| report.diagnostics.iter().any(|it| it.rule == Fault::FromLink);
        let held = self.picture.programs().find(|program| self.picture.report(program).is_some_and(is_held));
        if let Some(program) = held {
            self.picture.receive(&program, None);
        }
    }

    pub(super) fn hold_shader_from_link(&mut self) {
        let is_held = !self.trusts_link && self.has_code_from_link();
        let Some(linked) = Code::of(&self.start.settings).filter(|code| is_held && !code.is_built_in()) else { return };
        if let Some(program) = self.unchecked_program().filter(|program| program.code == linked) {
            self.picture.receive(&program, Some(Report::of(Diagnostic::new(Fault::FromLink))));
        }
    }

    /// The reader asks for code that was held back. It still has to pass its checks.
    pub(super) fn run_shader(&mut self) {
        let Some(program) = Program::of(self.settings()) else { return };
        self.trusts_link |= Code::of(&self.start.settings).as_ref() == Some(&program.code);
        self.picture.receive(&program, None);
    }

    /// If the page's own code has changed since the draft was typed, that shows, and the draft is in the history.
    pub(super) fn open_draft(&mut self, draft: &Draft) {
        let start = self.start_code().filter(|start| Code::of(self.settings()).as_ref() == Some(start));
        let Some(code) = start.and_then(|start| draft.text_to_open(&start)) else { return };
        let input = |key: &str, text: Option<&Text>| Some((key.into(), Input::Text(text?.to_string())));
        let inputs = [input(SHADER.key, Some(code.shader())), input(FRAME.key, code.frame())];
        // A text that is too long to run stays in the history.
        _ = self.set(&inputs.into_iter().flatten().collect::<Vec<_>>());
    }
}
