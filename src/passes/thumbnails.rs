//! Pictures of what each pass draws, as plans whose output is that picture.

use super::views::{self, show};
use super::{Context, forward, mipmap, prepass, shadow};
use crate::plan::{FramePlan, Texture};

/// `plan` is the lesson's, before any view is applied to it.
pub fn of_pass(context: Context, mut plan: FramePlan, name: &str) -> Option<FramePlan> {
    let (entry_point, texture) = match name {
        forward::NAME => return Some(plan),
        views::NAME => return Some(views::apply(context, plan)),
        shadow::NAME => ("show_shadow_map", Texture::Target(plan.end_at(name)?.depth?.target)),
        prepass::NAME => {
            // WebGL2 cannot read a multisampled texture.
            plan = plan.single_sampled();
            ("show_camera_depth", Texture::Target(plan.end_at(name)?.depth?.target))
        }
        mipmap::NAME => {
            plan.passes.clear();
            let colors_first = |&index: &u32| !context.scene.textures[index as usize].srgb;
            (
                "show_mip_chain",
                Texture::Scene { index: mipmap::shown_textures(context).min_by_key(colors_first)?, level: None },
            )
        }
        _ => return None,
    };
    plan.passes.push(show(entry_point, texture, context.capabilities.canvas_format));
    Some(plan)
}
