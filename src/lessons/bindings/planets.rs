//! What each planet's bind group holds: a struct of uniforms, a texture and a sampler.

use std::f32::consts::TAU;

use wgpu::{AddressMode, FilterMode, SamplerDescriptor, TextureFormat, TextureUsages};

use super::{FILTER, PACKING, RADIUS, TEXTURE};
use crate::base::names::{Named, choices};
use crate::base::settings::Settings;
use crate::plan::uniforms::{Feed, Scalar, Uniforms};
use crate::plan::{Resource, Size, Target, Texture};

/// The struct `Planet` of the shader: each member's name, its offset in bytes, and the names of its numbers.
pub const MEMBERS: [(&str, usize, &[&str]); 3] =
    [("position", 0, &["x", "y"]), ("radius", 8, &["radius"]), ("tint", 16, &["r", "g", "b"])];
/// A struct's size is a multiple of its largest alignment.
pub const STRUCT_BYTES: usize = 32;

choices! {
    /// Whether the numbers go where WGSL looks for them, or one straight after another.
    pub enum Packing { Padded = "padded", Tight = "tight" }

    pub enum Pattern { Bands = "bands", Islands = "islands", Spots = "spots" }
}

impl Packing {
    /// Each number's name, and the offset at which it is written.
    pub fn offsets(self) -> impl Iterator<Item = (&'static str, usize)> {
        let padded = MEMBERS.into_iter().flat_map(|(_, start, names)| names.iter().copied().zip((start..).step_by(4)));
        padded
            .enumerate()
            .map(move |(index, (name, offset))| (name, if self == Self::Tight { 4 * index } else { offset }))
    }
}

pub struct Planet {
    pub name: &'static str,
    /// In the order of `MEMBERS`.
    numbers: [f32; 6],
    /// `None` for the planet whose pattern and radius are the reader's to choose.
    pattern: Option<Pattern>,
}

pub const PLANETS: [Planet; 3] = [
    Planet { name: "large planet", numbers: [0.0, 0.0, 0.0, 1.0, 0.4, 0.15], pattern: None },
    Planet { name: "blue planet", numbers: [-1.3, -0.25, 0.38, 0.1, 0.45, 1.0], pattern: Some(Pattern::Islands) },
    Planet { name: "small planet", numbers: [1.25, 0.35, 0.28, 0.7, 0.3, 1.0], pattern: Some(Pattern::Spots) },
];

impl Planet {
    /// In the order of their bindings.
    pub fn resources(&self, settings: &Settings) -> [Resource; 3] {
        let pattern = self.pattern.unwrap_or(settings.get(TEXTURE));
        [Resource::Uniforms(self.uniforms(settings.get(PACKING))), pattern.texture(), sampler(settings.get(FILTER))]
    }

    fn uniforms(&self, packing: Packing) -> Uniforms {
        let mut uniforms = Uniforms { name: self.name.into(), bytes: vec![0; STRUCT_BYTES], feeds: Vec::new() };
        for ((name, offset), number) in packing.offsets().zip(self.numbers) {
            uniforms.bytes[offset..][..4].copy_from_slice(&number.to_le_bytes());
            if name == "radius" && self.pattern.is_none() {
                let feed = Feed::Setting { key: RADIUS.key.into(), component: 0, scalar: Scalar::Float };
                uniforms.feeds.push((offset as u32, feed));
            }
        }
        uniforms
    }
}

impl Pattern {
    /// So few texels that the sampler's work can be seen.
    const SIZE: [u32; 2] = [48, 24];

    /// From 0 to 1. Both angles go round once across the texture.
    fn brightness(self, east: f32, south: f32) -> f32 {
        let wave = match self {
            Self::Bands => (5.0 * south + 0.7 * (3.0 * east).sin()).sin(),
            Self::Islands => 4.0 * ((4.0 * east + 1.5 * (2.0 * south).sin()).sin() * (2.5 * south + east).cos() - 0.2),
            Self::Spots => 4.0 * (0.9 - (6.0 * east).cos() - (3.0 * south).cos()),
        };
        0.62 + 0.38 * wave.clamp(-1.0, 1.0)
    }

    fn texture(self) -> Resource {
        let [width, height] = Self::SIZE;
        let angle = |index: u32, count: u32| TAU * index as f32 / count as f32;
        let texel = |index: u32| self.brightness(angle(index % width, width), angle(index / width, height));
        Resource::Texture(Texture::Target(Target {
            extra_usage: TextureUsages::TEXTURE_BINDING,
            texels: Some((0..width * height).map(|index| (255.0 * texel(index)) as u8).collect()),
            ..Target::new(self.name().into(), Size::Fixed(Self::SIZE), TextureFormat::R8Unorm, 1)
        }))
    }
}

fn sampler(filter: FilterMode) -> Resource {
    let descriptor = SamplerDescriptor {
        address_mode_u: AddressMode::Repeat,
        mag_filter: filter,
        min_filter: filter,
        ..Default::default()
    };
    Resource::Sampler(filter.name().into(), descriptor)
}
