//! The top of the JSON. The `gltf` crate's own version rounds transforms to `f32`, which ruins a model far from the
//! origin, and refuses a scene with no nodes, which Blender writes.

use gltf::json::{Accessor, Asset, Buffer, Image, Material, Mesh, Texture, buffer, texture};
use serde::Deserialize;
use serde::de::IgnoredAny;

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Root {
    pub accessors: Vec<Accessor>,
    pub animations: Vec<IgnoredAny>,
    pub asset: Option<Asset>,
    pub buffers: Vec<Buffer>,
    pub buffer_views: Vec<buffer::View>,
    pub extensions_required: Vec<String>,
    pub extensions_used: Vec<String>,
    pub images: Vec<Image>,
    pub materials: Vec<Material>,
    pub meshes: Vec<Mesh>,
    pub nodes: Vec<Node>,
    pub samplers: Vec<texture::Sampler>,
    pub scene: usize,
    pub scenes: Vec<Scene>,
    pub skins: Vec<IgnoredAny>,
    pub textures: Vec<Texture>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Scene {
    pub nodes: Vec<usize>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Node {
    pub name: Option<String>,
    pub children: Vec<usize>,
    pub mesh: Option<usize>,
    pub matrix: Option<Box<[f64; 16]>>,
    pub translation: [f64; 3],
    pub rotation: [f64; 4],
    pub scale: Option<[f64; 3]>,
}
