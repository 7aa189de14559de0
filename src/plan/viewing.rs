//! What a plan changes in the camera and the sun that the settings give.

use crate::base::settings::Settings;
use crate::scene::Fit;
use crate::scene::uniforms::FrameUniforms;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Viewing {
    /// Whether the camera's projection turns the picture upside down, as code ported from Vulkan does.
    pub flip_y: bool,
    /// Whether a view from the side has the right half of the picture, and the camera only the left.
    pub has_side_view: bool,
    /// With it, the sun uses no more of the shadow map than a picture of so many rows can show.
    pub shadow_rows: Option<u32>,
}

impl Viewing {
    pub fn uniforms(self, settings: &Settings, fit: &Fit, size: [u32; 2]) -> FrameUniforms {
        let uniforms = FrameUniforms::new(settings, fit, size);
        let uniforms = self.shadow_rows.map_or(uniforms, |rows| uniforms.with_shadows_for(rows, settings, fit));
        uniforms.flipped_if(self.flip_y).in_left_half_if(self.has_side_view)
    }
}
