//! A frame's `textures`.
//!
//! Nothing is kept between frames. So each texture has a twin that holds what it starts with and is never drawn to.
//! Until the frame first writes to the texture, whatever reads it is given that twin.

use std::rc::Rc;

use wgpu::{TextureFormat, TextureFormatFeatureFlags as Ability, TextureUsages};

use super::{CANVAS, Lowering, Outcome, buffers, forbid_beside, require};
use crate::base::message::Message;
use crate::base::names::Named;
use crate::passes::mipmap;
use crate::plan::uniforms::Scalar;
use crate::plan::{Context, Restore, Size, Target, Texture, formats};
use crate::sandbox::check::missing_key;
use crate::sandbox::node::Node;
use crate::scene::full_mip_levels;

pub struct FrameTexture<'a> {
    pub name: &'a str,
    pub node: Node<'a>,
    pub target: Target,
    /// What it starts with. Zeros take no bytes.
    texels: Rc<[u8]>,
    /// By now, in this frame.
    pub is_written: bool,
    has_stale_mips: bool,
}

/// `None` while an image has yet to arrive.
pub fn declare<'a>(context: Context, root: &Node<'a>) -> Outcome<Option<Vec<FrameTexture<'a>>>> {
    let canvas = root.get("textures").get(CANVAS);
    if canvas.is_given() {
        return Err(canvas.mistake(Message::new("rule.canvas-is-given")).in_key());
    }
    let all = root.get("textures").entries().chain([(CANVAS, canvas)]);
    all.map(|(name, node)| FrameTexture::new(context, name, node)).collect()
}

impl<'a> FrameTexture<'a> {
    fn new(context: Context, name: &'a str, node: Node<'a>) -> Outcome<Option<Self>> {
        let (format, samples): (TextureFormat, _) = (node.get("format").choice(), node.get("sampleCount").whole());
        let cannot = |key: &str, holds| require(holds, &node.get(key), || format_lacks(format, key));
        let mut size = node.get("size").given().map(|size| [0, 1].map(|axis| size.at(axis).whole()));
        let mut texels: Rc<[u8]> = buffers::encode(&node.get("uint8"), Scalar::Uint, 1).into();
        if let Some(src) = node.get("src").text() {
            forbid_beside(&node, "src", &["uint8"])?;
            cannot("src", format.remove_srgb_suffix() == TextureFormat::Rgba8Unorm)?;
            let Some(image) = context.images.iter().find(|image| image.src == src) else { return Ok(None) };
            let [width, height] = image.size.map(f64::from);
            let message = || Message::new("rule.image-size").number("width", width).number("height", height);
            require(*size.get_or_insert(image.size) == image.size, &node.get("size"), message)?;
            texels = image.texels.clone();
        }

        let size = size.map_or(Size::OfOutput, Size::Fixed);
        let (longest, max) =
            (size.given(context.size).into_iter().fold(1, u32::max), context.capabilities.max_texture_size);
        let too_large = || Message::new("rule.texture-too-large").number("max", max.into());
        require(size == Size::OfOutput || longest <= max, &node.get("size"), too_large)?;
        let mut target = Target::new(name.to_owned().into(), size, format, samples);
        if samples != 1 {
            require(samples == 4, &node.get("sampleCount"), || Message::new("rule.texture-samples"))?;
            cannot("sampleCount", formats::has(format, Ability::MULTISAMPLE_X4))?;
            forbid_beside(
                &node,
                "sampleCount",
                &["uint8", "src", "mipmaps"][..2 + usize::from(node.get("mipmaps").flag())],
            )?;
        }
        if node.get("uint8").is_given() {
            cannot("uint8", format.has_color_aspect())?;
            if size == Size::OfOutput {
                return Err(missing_key(&node, "size"));
            }
            let (needed, found) = (target.bytes(context.size) as f64, texels.len() as f64);
            let message = || Message::new("rule.texel-count").number("needed", needed).number("found", found);
            require(needed == found, &node.get("uint8"), message)?;
        }
        if node.get("mipmaps").flag() {
            let can_average = format.has_color_aspect() && formats::scalar_of_texture(format) == Scalar::Float;
            cannot("mipmaps", can_average && formats::allows(format, TextureUsages::RENDER_ATTACHMENT))?;
            target.mip_levels = full_mip_levels(size.given(context.size));
        }
        Ok(Some(Self { name, node, target, texels, is_written: false, has_stale_mips: false }))
    }

    pub fn start_frame(&mut self) {
        (self.is_written, self.has_stale_mips) = (false, self.has_texels());
    }

    pub fn has_texels(&self) -> bool {
        !self.texels.is_empty()
    }

    pub fn twin(&self) -> Target {
        Target { texels: Some(self.texels.clone()), ..self.target.clone() }
    }
}

/// `key` asks for something that the format cannot do.
pub fn format_lacks(format: TextureFormat, key: &str) -> Message {
    Message::new("rule.format-cannot").text("format", format.name()).text("word", key)
}

impl Lowering<'_> {
    pub(super) fn find_texture(&self, name: &str) -> Option<usize> {
        self.textures.iter().position(|texture| texture.name == name)
    }

    /// For a name that the format's check has found among the textures.
    pub(super) fn texture_named(&self, name: &str) -> usize {
        self.find_texture(name).expect("its name has been checked")
    }

    /// Refuses what WebGL2 would get wrong about a texture that is put to any use.
    pub(super) fn check_on_webgl2(&self, index: usize) -> Outcome {
        let FrameTexture { node, target, texels, .. } = &self.textures[index];
        let holds_integers =
            target.format.has_color_aspect() && formats::scalar_of_texture(target.format) != Scalar::Float;
        self.require_webgpu(target.samples > 1 && holds_integers, &node.get("sampleCount"), "webgl2.integerSamples")?;
        let is_bgra = target.format.remove_srgb_suffix() == TextureFormat::Bgra8Unorm;
        self.require_webgpu(is_bgra && !texels.is_empty(), &node.get("format"), "webgl2.bgraTexels")
    }

    /// Draws its mips first, if they are out of date.
    pub(super) fn read_texture(&mut self, index: usize) -> Texture {
        let texture = &mut self.textures[index];
        let target = if texture.is_written { texture.target.clone() } else { texture.twin() };
        if std::mem::take(&mut texture.has_stale_mips) {
            let at = |level| Texture::Level(target.clone(), level);
            mipmap::chain(target.mip_levels, target.format, at).for_each(|pass| self.push(pass));
        }
        Texture::Target(target)
    }

    /// Its first level. With `restores`, it is first given what it starts with, unless the frame has written to it.
    pub(super) fn write_texture(&mut self, index: usize, restores: bool) -> Texture {
        let texture = &mut self.textures[index];
        if restores && !texture.is_written {
            texture.target.extra_usage |= TextureUsages::COPY_DST;
            self.upcoming.restores.push(Restore::Texture { from: texture.twin(), to: texture.target.clone() });
        }
        (texture.is_written, texture.has_stale_mips) = (true, true);
        let target = texture.target.clone();
        if target.mip_levels > 1 { Texture::Level(target, 0) } else { Texture::Target(target) }
    }
}
