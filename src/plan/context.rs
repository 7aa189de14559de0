//! The inputs of a plan.

use std::rc::Rc;

use super::reflection::Reflection;
use super::{Draw, DrawKind, DrawState, Order};
use crate::base::capabilities::Capabilities;
use crate::base::settings::Settings;
use crate::base::settings::common::{GROUND, LOD};
use crate::base::text::Text;
use crate::scene::{Scene, SurfaceKind};

/// All that a plan depends on.
#[derive(Clone, Copy)]
pub struct Context<'a> {
    pub settings: &'a Settings,
    pub scene: &'a Scene,
    /// The scene is the reader's, and not the lesson's own.
    pub has_model: bool,
    pub capabilities: &'a Capabilities,
    /// Of the shader in the settings, once it has been checked.
    pub reflection: Option<&'a Reflection>,
    /// Those that the reader's frame names, as far as they have arrived.
    pub images: &'a [Image],
    /// Of the picture, in pixels.
    pub size: [u32; 2],
}

#[derive(Clone, Debug)]
pub struct Image {
    pub src: Text,
    pub size: [u32; 2],
    /// RGBA, with straight alpha, from the top row down.
    pub texels: Rc<[u8]>,
}

impl Context<'_> {
    /// Whether it is a model in a lesson that has `lod`. Any other picture comes from exactly the work that is listed.
    pub fn may_draw_less(&self) -> bool {
        self.has_model && self.settings.given(LOD).is_some()
    }

    pub fn shows(&self, surface: SurfaceKind) -> bool {
        !surface.ground || self.settings.get(GROUND)
    }

    /// Each kind of surface on show, in draw order.
    pub fn surfaces(&self) -> impl Iterator<Item = SurfaceKind> {
        self.scene.surfaces().filter(|&surface| self.shows(surface))
    }

    /// Draws each kind of surface in the scene for which `state_for` has an answer.
    pub fn scene_draw(
        &self,
        name: &'static str,
        order: Order,
        state_for: impl Fn(SurfaceKind) -> Option<DrawState>,
    ) -> Draw {
        let states = self.surfaces().filter_map(|surface| Some((surface, state_for(surface)?))).collect();
        Draw::new(name, DrawKind::Scene { states, order })
    }
}
