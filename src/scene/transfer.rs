//! A scene between a worker and the page: a short head, and each long array as a block of bytes, to be copied piece by piece.

use bytemuck::{Pod, cast_slice};

use super::Scene;
use crate::base::message::{Message, Result};

/// An array that can be filled from bytes.
pub trait Block {
    fn item_bytes(&self) -> usize;
    fn make_room(&mut self, items: usize) -> Result<()>;
    /// Adds some items, and gives their bytes to write to.
    fn grow(&mut self, items: usize) -> &mut [u8];
}

impl<T: Pod> Block for Vec<T> {
    fn item_bytes(&self) -> usize {
        size_of::<T>()
    }

    fn make_room(&mut self, items: usize) -> Result<()> {
        self.try_reserve_exact(items).map_err(|_| Message::new("model.crashed"))
    }

    fn grow(&mut self, items: usize) -> &mut [u8] {
        let start = self.len();
        // In a build for size, `resize` writes one item at a time.
        self.extend_from_slice(&bytemuck::zeroed_vec(items));
        bytemuck::cast_slice_mut(&mut self[start..])
    }
}

impl Scene {
    pub fn head(&self) -> Result<Vec<u8>> {
        postcard::to_vec(self).map_err(|_| Message::new("model.transfer"))
    }

    /// Its blocks are still empty.
    pub fn from_head(head: &[u8]) -> Result<Self> {
        postcard::from_bytes(head).map_err(|_| Message::new("model.transfer"))
    }

    pub fn blocks(&self) -> [&[u8]; 8] {
        let [positions, instances, normals, details, indices] = self.buffers();
        let (factors, layer_factors) = (cast_slice(&self.factors), cast_slice(&self.layer_factors));
        [positions, instances, normals, details, indices, factors, layer_factors, cast_slice(&self.spheres)]
    }

    pub fn blocks_mut(&mut self) -> [&mut dyn Block; 8] {
        let Self { positions, instances, normals, details, indices, factors, layer_factors, spheres, .. } = self;
        [positions, instances, normals, details, indices, factors, layer_factors, spheres]
    }
}
