//! Pictures of what a pass draws, as plans whose output is that picture.

use wgpu::TextureFormatFeatureFlags;

use super::mipmap;
use super::views::{COUNTS, show};
use crate::plan::Context;
use crate::plan::uniforms::Scalar;
use crate::plan::{FramePlan, Size, Store, Target, Texture, formats};

#[derive(Clone, Copy, PartialEq)]
pub enum Aspect {
    /// Colour if the pass has any, and else depth.
    Main,
    Depth,
}

/// Gives the size of the attachment too. `None` where there is nothing that a shader could read.
pub fn picture(context: Context, mut plan: FramePlan, name: &str, aspect: Aspect) -> Option<(FramePlan, Size)> {
    if plan.passes.last()?.is_unlisted {
        return Some((of_readers_frame(context, plan, name, aspect)?, Size::OfOutput));
    }
    let (entry_point, texture) = if plan.setup.iter().any(|pass| pass.name == name) {
        plan.passes.clear();
        ("show_mip_chain", Texture::Scene { index: mipmap::any_texture(context), level: None })
    } else {
        let color = plan.end_at(name)?.colors.first().filter(|_| aspect == Aspect::Main);
        match color.map(|color| color.resolved().clone()) {
            Some(Texture::Output) => return Some((plan, Size::OfOutput)),
            Some(Texture::Level(target, 1..)) => ("show_mip_chain", Texture::Target(target)),
            Some(texture) => (if texture == Texture::Target(COUNTS) { "show_overdraw" } else { "show_color" }, texture),
            None => {
                // WebGL2 cannot read a multisampled texture.
                plan = plan.single_sampled();
                let target = plan.pass(name)?.depth_target()?.clone();
                let entry_point = if target.size == Size::OfOutput { "show_camera_depth" } else { "show_shadow_map" };
                (target.format.has_depth_aspect().then_some(entry_point)?, Texture::Target(target))
            }
        }
    };
    let size = if let Texture::Target(target) = &texture { target.size } else { Size::OfOutput };
    plan.passes.push(show(entry_point, texture, context.capabilities.canvas_format));
    Some((plan, size))
}

/// The whole frame depends on the picture's size, so the attachment is fitted into that. Its values are shown as stored.
fn of_readers_frame(context: Context, mut plan: FramePlan, name: &str, aspect: Aspect) -> Option<FramePlan> {
    let pass = plan.end_at(name).filter(|pass| !pass.is_unlisted)?;
    let (entry_point, target) = match pass.colors.first_mut().filter(|_| aspect == Aspect::Main) {
        Some(color) => {
            let drawn = color.texture.target()?.clone();
            if drawn.samples > 1 && formats::has(drawn.format, TextureFormatFeatureFlags::MULTISAMPLE_RESOLVE) {
                let resolved = Target::new("resolved".into(), drawn.size, drawn.format, 1);
                color.resolve.get_or_insert(Texture::Target(resolved));
            }
            color.store = Store::Keep;
            let entry_point = match color.texture {
                Texture::Level(_, 1..) => "show_stored_mip_chain",
                _ if drawn.format.has_srgb_suffix() => "show_fitted",
                _ => "show_stored",
            };
            (entry_point, color.resolved().target()?.clone())
        }
        None => {
            let depth = pass.depth.as_mut()?;
            depth.store = if depth.store == Store::Discard { Store::Keep } else { depth.store };
            ("show_stored_depth", depth.target.clone())
        }
    };
    if target.samples > 1 || formats::scalar_of_texture(target.format) != Scalar::Float {
        return None;
    }
    plan.passes.push(show(entry_point, Texture::Target(target), context.capabilities.canvas_format));
    Some(plan)
}
