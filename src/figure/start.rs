//! Where a figure starts: the `lesson` attribute, the settings in `state`, and those in a link.
//!
//! A page's author can mend a bad `state`, so that is refused whole. A reader cannot mend a link, so a link opens with
//! all that can be read of it, and a notice for the rest.

use serde_json::{Map, Value as Json};

use super::{Figure, Inputs};
use crate::base::message::{Message, Result};
use crate::base::settings::common::PLAYING;
use crate::base::settings::{Input, Settings, inputs_of};
use crate::lessons::Lesson;
use crate::wgsl::FRAME;

/// `www/base/link.js` writes these links. One without a version is of the first.
const LINK_VERSION: &str = "1";
const MAX_STATE_BYTES: usize = 128 << 10;
/// More than any lesson has. Each costs a copy of the settings, and perhaps a notice.
const MAX_KEYS_TRIED: usize = 200;

pub(super) struct Start {
    /// The attributes, as the page wrote them.
    pub state: String,
    pub link: String,
    /// The defaults, then `state`, then the link.
    pub settings: Settings,
    pub state_keys: Vec<String>,
    pub link_keys: Vec<String>,
    pub link_notices: Vec<Message>,
}

impl Start {
    pub fn plain(settings: Settings) -> Self {
        let (state, link, state_keys, link_keys, link_notices) = Default::default();
        Self { state, link, settings, state_keys, link_keys, link_notices }
    }
}

impl Figure {
    /// Goes to a lesson's defaults, plus `state` and `link`.
    ///
    /// A `state` that is refused takes nothing from the reader. What else is asked for meanwhile, such as a reset or
    /// another link, goes by the lesson's last good one.
    pub fn open(&mut self, lesson: &'static Lesson, state: &str, link: &str) -> Result<()> {
        let is_other = lesson.id != self.lesson.id;
        let had_task = self.task.take().is_some();
        self.lesson = lesson;
        let defaults = self.opening_defaults();
        if is_other {
            (self.start, self.reported) = (Start::plain(defaults.clone()), defaults.clone());
            self.restart_picture(lesson.subject_of(&defaults), self.picture.capabilities);
        }
        let wanted = self.read_start(&defaults, state, link);
        let outcome = wanted.as_ref().map(drop).map_err(Message::clone);
        let was_refused = self.refused_state.as_deref() == Some(state);
        self.refused_state = outcome.is_err().then(|| state.into());
        if outcome.is_ok() || is_other || was_refused || had_task || link != self.start.link {
            let start = wanted.or_else(|_| self.read_start(&defaults, &self.start.state, link))?;
            self.trusts_link &= start.link == self.start.link;
            self.start = start;
            self.experiment = None;
            self.set_model_aside(false);
            self.start_from(self.start.settings.clone());
        }
        outcome
    }

    pub(super) fn start_from(&mut self, settings: Settings) {
        self.camera_for_next_model.iter_mut().for_each(Vec::clear);
        self.want(settings, &[]);
        self.frame_model(&[]);
    }

    /// Applies the inputs that pass their checks, and gives the others' keys with what is wrong.
    pub(super) fn changed_where_possible(
        &self,
        base: &Settings,
        inputs: &Inputs,
    ) -> (Settings, Vec<(String, Message)>) {
        if let Ok(settings) = self.changed(base, inputs) {
            return (settings, Vec::new());
        }
        // The subject decides which other keys there are, and then so does a frame.
        let is_own = self.lesson.own_keys();
        let mut ordered: Vec<_> = inputs.iter().take(MAX_KEYS_TRIED).collect();
        ordered.sort_by_key(|(key, _)| (self.lesson.subject.is_none() || !is_own(key), key != FRAME.key));
        let (mut settings, mut refused) = (base.clone(), Vec::new());
        for input in ordered {
            match self.changed(&settings, std::slice::from_ref(input)) {
                Ok(changed) => settings = changed,
                Err(why) => refused.push((input.0.clone(), why)),
            }
        }
        (settings, refused)
    }

    fn read_start(&self, defaults: &Settings, state: &str, link: &str) -> Result<Start> {
        let from_state = parse_state(state)?;
        let (mut from_link, mut link_notices) = parse_link(link);
        // Whoever made the link knew nothing of this reader.
        from_link.retain(|(key, _)| !(self.prefers_reduced_motion && key == PLAYING.key));

        let (settings, refused) = self.changed_where_possible(&self.changed(defaults, &from_state)?, &from_link);
        from_link.retain(|(key, _)| refused.iter().all(|(other, _)| other != key));
        let notice = |(key, why): (String, Message)| Message::new("link.setting").text("key", &key).message("why", why);
        link_notices.extend(refused.into_iter().map(notice));
        let [state_keys, link_keys] = [from_state, from_link].map(|all| all.into_iter().map(|(key, _)| key).collect());
        Ok(Start { state: state.into(), link: link.into(), settings, state_keys, link_keys, link_notices })
    }
}

pub(super) fn parse_state(json: &str) -> Result<Vec<(String, Input)>> {
    parse_object(json).map(|state| inputs_of(&state))
}

pub(super) fn parse_object(json: &str) -> Result<Map<String, Json>> {
    // A frame may be as long as a shader, and both grow as their line ends and quotes are escaped.
    let max = MAX_STATE_BYTES * if json.contains("\"frame\"") { 2 } else { 1 };
    if json.len() > max {
        return Err(Message::new("limit.state").number("max", (max >> 10) as f64));
    }
    let json = json.trim_matches(|character: char| character.is_whitespace() || character == '\u{feff}');
    match serde_json::from_str(if json.is_empty() { "{}" } else { json }) {
        Ok(Json::Object(state)) => Ok(state),
        Ok(_) => Err(Message::new("setting.notAnObject")),
        Err(error) => Err(Message::new("attribute.state").text("reason", &error.to_string())),
    }
}

pub(super) fn link_parameter(fragment: &str, name: &str) -> Option<String> {
    // A learning system's editor may have escaped the ampersand twice.
    let query = fragment.strip_prefix('#').unwrap_or(fragment).replace("&amp;", "&");
    form_urlencoded::parse(query.as_bytes()).find(|(key, _)| key == name).map(|(_, value)| value.into())
}

/// Gives the settings in a URL's fragment, and notices of what is wrong with it as a whole.
fn parse_link(fragment: &str) -> (Vec<(String, Input)>, Vec<Message>) {
    let parameter = |name| link_parameter(fragment, name);
    // A task may need no settings.
    let (version, state) = (parameter("v"), parameter("state").or(parameter("task").map(|_| "{}".into())));
    if version.is_none() && state.is_none() {
        return Default::default();
    }
    let unknown = version.filter(|version| version != LINK_VERSION);
    let mut notices = Vec::from_iter(unknown.map(|version| Message::new("link.version").text("version", &version)));
    let state = state.filter(|state| !state.is_empty()).ok_or(Message::new("setting.notAnObject"));
    let inputs = state.and_then(|state| parse_state(&state)).unwrap_or_else(|why| {
        notices.push(Message::new("link.damaged").message("why", why));
        Vec::new()
    });
    (inputs, notices)
}
