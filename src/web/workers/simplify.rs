//! The simplifier, as the worker calls it.

use bytemuck::cast_slice;
use js_sys::Uint8Array;
use wasm_bindgen::prelude::*;

use crate::base::message::Result;
use crate::import::simplify;
use crate::scene::Scene;

/// From a scene's head and blocks to the chains, and the buffers of their levels.
#[wasm_bindgen(js_name = makeLevels)]
pub fn make_levels(parts: Vec<Uint8Array>) -> Result<Vec<Uint8Array>> {
    let mut scene = Scene::from_head(&parts[0].to_vec())?;
    for (block, bytes) in scene.blocks_mut().into_iter().zip(&parts[1..]) {
        bytes.copy_to(block.grow(bytes.length() as usize / block.item_bytes()));
    }
    let levels = simplify::levels(&scene);
    Ok([cast_slice(&levels.chains)].into_iter().chain(levels.geometry.buffers()).map(Uint8Array::from).collect())
}
