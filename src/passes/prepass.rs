//! Depth first, so that the forward pass shades each pixel once. The price is drawing every triangle twice.

use super::shared::{camera_depth, camera_primitive, depth_only};
use super::solid_draws;
use crate::plan::Context;
use crate::plan::pipeline::shaders;
use crate::plan::{DepthAttachment, RenderPass};

pub const NAME: &str = "prepass";

pub fn pass(context: Context) -> RenderPass {
    let target = camera_depth(context.settings);
    let draws = solid_draws(context, &|surface| {
        let mut state = depth_only(context, &shaders::PREPASS, surface, &target);
        state.pipeline.primitive = camera_primitive(surface);
        state
    });
    let depth = DepthAttachment::cleared(target);
    RenderPass { name: NAME.into(), depth: Some(depth), draws, ..Default::default() }
}
