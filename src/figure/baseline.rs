//! The settings that a step or a task starts from, before its own are applied.

use super::start::parse_state;
use super::{Figure, Origin};
use crate::base::message::Result;
use crate::base::settings::Settings;

#[derive(Clone, Copy)]
pub(super) enum Baseline<'a> {
    /// Whatever the reader has now.
    Present,
    Defaults,
    /// The defaults, with the `state` attribute.
    State,
    StateAndLink,
    /// The lesson's experiment with this id.
    Experiment(&'a str),
}

impl Figure {
    pub(super) fn settings_at(&self, baseline: Baseline) -> Result<Settings> {
        match baseline {
            Baseline::Present => Ok(self.settings().clone()),
            Baseline::Defaults => Ok(self.opening_defaults()),
            Baseline::State => self.changed(&self.opening_defaults(), &parse_state(&self.start.state)?),
            Baseline::StateAndLink => Ok(self.start.settings.clone()),
            Baseline::Experiment(id) => Ok(self.experiment_named(id)?.settings),
        }
    }

    /// The words of a step or a task speak of the scene that their author saw, and not of a model of the reader's.
    pub(super) fn sets_model_aside(&self, baseline: Baseline) -> bool {
        match baseline {
            Baseline::Present => false,
            Baseline::Experiment(_) => true,
            _ => matches!(self.model, Some((_, Origin::Reader))),
        }
    }
}
