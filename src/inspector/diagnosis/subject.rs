//! The draw that is being followed.

use super::replay::Place;
use crate::inspector::history::search::DrawCall;
use crate::plan::pipeline::PipelineDescription;
use crate::plan::{Draw, DrawState, FramePlan, RenderPass, Texture};

pub struct Subject<'a> {
    pub place: Place,
    pub pass: &'a RenderPass,
    pub draw: &'a Draw,
    /// Of its pass's attachments, in pixels.
    pub size: [u32; 2],
    pub calls: Vec<DrawCall<'a>>,
}

impl<'a> Subject<'a> {
    pub fn new(plan: &'a FramePlan, place: Place, picture_size: [u32; 2], calls: Vec<DrawCall<'a>>) -> Self {
        let pass = &plan.passes[place.pass];
        let size = pass.targets().next().map_or(picture_size, |target| target.size.given(picture_size));
        let level =
            if let Some(Texture::Level(_, level)) = pass.colors.first().map(|it| &it.texture) { *level } else { 0 };
        Self { place, pass, draw: place.draw_in(plan), size: size.map(|side| (side >> level).max(1)), calls }
    }

    /// A draw of the scene has one for each kind of surface, and the first speaks for them all.
    pub fn state(&self) -> &'a DrawState {
        self.draw.states()[0]
    }

    pub fn pipeline(&self) -> &'a PipelineDescription {
        &self.state().pipeline
    }

    pub fn sample_count(&self) -> u32 {
        self.pipeline().multisample.count
    }

    /// In primitives.
    pub fn submitted(&self) -> u64 {
        let of_call = |DrawCall { state, arguments, .. }: &DrawCall| {
            u64::from(state.pipeline.primitives_from(arguments.elements.len() as u32))
                * arguments.instances.len() as u64
        };
        self.calls.iter().map(of_call).sum()
    }
}
