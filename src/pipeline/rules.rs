//! Why well-formed settings cannot be drawn: one table, checked before wgpu sees anything.

use serde::Serialize;

use crate::capabilities::Capabilities;
use crate::settings::Settings;
use crate::settings::common::{EYE, LIGHT_FROM, SHADOW_SIZE, SHADOWS, TARGET, VIEW};

#[derive(Serialize)]
pub struct Rule {
    /// Its message is `rule.<id>` in the locale files.
    #[serde(rename = "rule")]
    pub id: &'static str,
    /// The settings at fault.
    pub keys: &'static [&'static str],
    #[serde(skip)]
    is_broken: fn(&Settings, &Capabilities) -> bool,
}

pub static RULES: &[Rule] = &[
    Rule {
        id: "eye-at-target",
        keys: &[EYE.key, TARGET.key],
        is_broken: |settings, _| (settings.vector(&EYE) - settings.vector(&TARGET)).try_normalize().is_none(),
    },
    Rule {
        id: "light-without-direction",
        keys: &[LIGHT_FROM.key],
        is_broken: |settings, _| settings.vector(&LIGHT_FROM).try_normalize().is_none(),
    },
    Rule {
        id: "no-shadow-map-to-show",
        keys: &[VIEW.key, SHADOWS.key],
        is_broken: |settings, _| settings.word(&VIEW) == "shadowMap" && !settings.is_on(&SHADOWS),
    },
    Rule {
        id: "shadow-map-too-large",
        keys: &[SHADOW_SIZE.key],
        is_broken: |settings, device| {
            settings.is_on(&SHADOWS) && settings.number(&SHADOW_SIZE) > device.max_texture_size.into()
        },
    },
    Rule {
        id: "no-float-targets",
        keys: &[VIEW.key],
        is_broken: |settings, device| settings.word(&VIEW) == "overdraw" && !device.float_targets,
    },
];

pub fn broken(settings: &Settings, capabilities: &Capabilities) -> impl Iterator<Item = &'static Rule> {
    RULES.iter().filter(|rule| (rule.is_broken)(settings, capabilities))
}
