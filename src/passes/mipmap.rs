//! WebGPU has no call that makes mips. Each level is drawn from the one above by a fullscreen triangle.
//!
//! A KTX2 image brings its own mips, and has no pass here: a compressed texture cannot be drawn to.

use wgpu::TextureFormat;

use super::shared::{fullscreen_pass, fullscreen_state, source_group};
use crate::plan::Context;
use crate::plan::pipeline::{Stage, shaders};
use crate::plan::{RenderPass, Texture};
use crate::scene::Pixels;

pub const NAME: &str = "mipmap";

/// One pass for each level of each texture on show.
pub fn passes(context: Context) -> Vec<RenderPass> {
    shown_textures(context).flat_map(|index| levels(context, index)).collect()
}

pub fn levels(context: Context, index: u32) -> impl Iterator<Item = RenderPass> {
    let texture = &context.scene.textures[index as usize];
    let count = if is_drawn(context, index) { context.scene.mip_levels(texture) } else { 1 };
    chain(count, texture.format(), move |level| Texture::Scene { index, level: Some(level) })
}

/// One pass for each level but the first, of any texture.
pub fn chain(count: u32, format: TextureFormat, at: impl Fn(u32) -> Texture) -> impl Iterator<Item = RenderPass> {
    (1..count).map(move |level| {
        let stage = Stage::new(&shaders::MIPMAP, "downsample");
        fullscreen_pass(NAME, fullscreen_state(stage, vec![source_group(at(level - 1))], format), at(level))
    })
}

/// The one to show as an example: a colour texture, if there is any.
fn foremost(context: Context, textures: impl Iterator<Item = u32>) -> Option<u32> {
    textures.min_by_key(|&index| !context.scene.textures[index as usize].srgb)
}

pub fn foremost_texture(context: Context) -> Option<u32> {
    foremost(context, shown_textures(context))
}

/// Among those whose mips this pass draws.
pub fn foremost_drawn_texture(context: Context) -> u32 {
    foremost(context, shown_textures(context).filter(|&index| is_drawn(context, index))).unwrap_or(0)
}

fn is_drawn(Context { scene, .. }: Context, index: u32) -> bool {
    !matches!(scene.image_of(&scene.textures[index as usize]).pixels, Pixels::FileWithMips { .. })
}

/// For a shader that reads one texture, whatever the material. Every scene has the ground's, at least.
pub fn any_texture(context: Context) -> u32 {
    foremost_texture(context).unwrap_or(0)
}

pub fn shown_textures(context: Context) -> impl Iterator<Item = u32> {
    let scene = context.scene;
    let mut shown = vec![false; scene.textures.len()];
    for batch in scene.batches.iter().filter(|batch| context.shows(batch.surface)) {
        for map in scene.map_sets[batch.maps as usize].iter().flatten() {
            shown[map.texture as usize] = true;
        }
    }
    (0..shown.len() as u32).filter(move |&index| shown[index as usize])
}
