//! A mesh's levels of detail. All meshes' levels share one set of buffers, beside the scene's own.

use std::ops::Range;

use bytemuck::{Pod, Zeroable};

/// Its twin is in `shaders/visibility/cull.wgsl`.
pub const LEVELS: usize = 8;

/// Level 0 has every triangle.
#[repr(C)]
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
pub struct LodChain {
    /// Rising, in radii of the mesh's sphere. A level that the mesh lacks has `f32::MAX`.
    pub errors: [f32; LEVELS],
    /// Where each level's indices start and end.
    pub spans: [[u32; 2]; LEVELS],
    /// Not 0 where the mesh has one instance, and its vertices have been moved to where that puts them.
    pub in_world: u32,
}

impl LodChain {
    pub fn indices(&self, level: usize) -> Range<u32> {
        self.spans[level][0]..self.spans[level][1]
    }

    /// The coarsest whose error is less than `allowed`.
    pub fn level_for(&self, allowed: f32) -> u8 {
        let mut level = 0;
        while level + 1 < LEVELS && self.errors[level + 1] < allowed {
            level += 1;
        }
        level as u8
    }
}

/// An allowed error in four steps for each doubling, so that what depends on it seldom changes.
pub fn rounded_down(value: f32) -> f32 {
    f32::from_bits(value.to_bits() & !0x1f_ffff)
}
