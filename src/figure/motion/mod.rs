//! Keeps playback and drags smooth on a weak GPU, by dynamic resolution.
//!
//! [`FrameQueue`] follows each frame until the GPU has finished it, which gives the frame's cost, and keeps frames from
//! piling up. [`DynamicResolution`] turns those costs into a size for the next frames. `www/runtime/player.js` says
//! which frames are in motion. All others are drawn at full size, and so is everything that is read back or measured.

mod queue;
mod resolution;

pub use queue::FrameQueue;
pub use resolution::{DynamicResolution, Level};

use super::Figure;
use crate::base::settings::common::{ROWS, SHOW_PYRAMID, VIEW, View};
use crate::wgsl::Code;

impl Figure {
    /// Whether the picture would say something else with fewer pixels. If so, it keeps its size however slow it is.
    pub fn needs_every_pixel(&self) -> bool {
        let shown = self.picture.shown();
        let is_compared = self.task.is_some() || self.lesson.subject.is_some();
        let shows_the_grid = self.picture.lesson.is_about_pixels
            || shown.get(ROWS).is_some()
            || shown.get(VIEW) == View::MipLevel
            || shown.get(SHOW_PYRAMID);
        // A shader that the reader can write may count in pixels.
        is_compared || shows_the_grid || Code::of(shown).is_some()
    }
}
