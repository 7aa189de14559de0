//! What glTF's extensions add to a material: its own reflectance, iridescence, sheen, a clear coat, and glass.
//!
//! They have a shader module, a larger bind group and entries in the material table of their own, so a material that uses
//! none of them pays for none.

use bytemuck::{Pod, Zeroable};
use serde::{Deserialize, Serialize};

use super::{Factors, Slot};

/// The layers that a surface has. Each is an `override` in `shaders/shared/layers.wgsl`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Layers {
    /// Where it is not metal, it reflects more or less than the usual 4%.
    pub specular: bool,
    /// Its roughness comes from glossiness, in the alpha of its specular colour.
    pub glossiness: bool,
    /// It has a thin film, whose colour changes with the angle.
    pub iridescence: bool,
    pub sheen: bool,
    pub clearcoat: bool,
    pub clearcoat_normal_mapped: bool,
    /// It is glass.
    pub transmission: bool,
    /// The glass has thickness, so it bends and absorbs light.
    pub volume: bool,
    /// How many of the pool's bindings it fills.
    pub pooled_maps: u8,
}

impl Layers {
    pub fn any(self) -> bool {
        self != Self::default()
    }
}

/// Two entries of the material table, which follow all the [`Factors`]. `shaders/shared/layers.wgsl` reads them.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
pub struct LayerFactors {
    /// The reflectance head-on. It may be over 1, since a map multiplies it before it is clamped.
    pub specular_color: [f32; 3],
    pub specular: f32,
    pub sheen_color: [f32; 3],
    pub sheen_roughness: f32,
    pub clearcoat: f32,
    pub clearcoat_roughness: f32,
    pub clearcoat_normal_scale: f32,
    pub glossiness: f32,
    /// Light that goes a distance `d` through the volume keeps `exp(-absorption * d)` of itself.
    pub absorption: [f32; 3],
    /// In the mesh's own units.
    pub thickness: f32,
    pub transmission: f32,
    pub ior: f32,
    pub iridescence: f32,
    pub film_ior: f32,
    /// For each of the pooled slots: its map's place in the pool, counting from 1, or 0 if it has none.
    pub pool_places: [f32; Slot::POOLED_SLOTS],
    /// In nanometres, where its map is 0 and where it is 1.
    pub film_thickness: [f32; 2],
}

impl LayerFactors {
    pub const TABLE_ENTRIES: usize = size_of::<Self>() / size_of::<Factors>();
}

impl Default for LayerFactors {
    fn default() -> Self {
        Self::zeroed()
    }
}
