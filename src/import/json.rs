//! The JSON, with the `gltf` crate's enums. Its own structs will not do: they round transforms to `f32`, which ruins
//! a model far from the origin; refuse a scene with no nodes, which Blender writes; and lack most of the extensions.

use std::collections::BTreeMap;

use gltf::json::accessor::{GenericComponentType, Type};
use gltf::json::material::AlphaMode;
use gltf::json::mesh::Mode;
use gltf::json::texture::{MagFilter, MinFilter, WrappingMode};
use gltf::json::validation::Checked;
use serde::de::{DeserializeOwned, IgnoredAny, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};

/// Accessors, or Draco's attributes, by semantic.
pub type Attributes = BTreeMap<String, usize>;

macro_rules! with_defaults {
    ($($(#[$note:meta])* pub struct $name:ident $fields:tt)*) => {$(
        $(#[$note])*
        #[derive(Default, Deserialize)]
        #[serde(default, rename_all = "camelCase", remote = "Self")]
        pub struct $name $fields

        impl<'de> Deserialize<'de> for $name {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                Self::deserialize(OnlyObjects(deserializer))
            }
        }
    )*};
}

/// serde would also take an array for a struct, which glTF does not allow, and which doubles the code.
struct OnlyObjects<D>(D);

impl<'de, D: Deserializer<'de>> Deserializer<'de> for OnlyObjects<D> {
    type Error = D::Error;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, D::Error> {
        self.0.deserialize_map(visitor)
    }

    serde::forward_to_deserialize_any! {
        bool i8 i16 i32 i64 u8 u16 u32 u64 f32 f64 char str string bytes byte_buf option unit unit_struct newtype_struct
        seq tuple tuple_struct map struct enum identifier ignored_any
    }
}

with_defaults! {
    pub struct Root {
        pub accessors: Vec<Accessor>,
        pub animations: Vec<IgnoredAny>,
        pub asset: Option<Asset>,
        pub buffers: Vec<Buffer>,
        pub buffer_views: Vec<BufferView>,
        pub extensions_required: Vec<String>,
        pub extensions_used: Vec<String>,
        pub images: Vec<Image>,
        pub materials: Vec<Material>,
        pub meshes: Vec<Mesh>,
        #[serde(deserialize_with = "nodes_to_the_limit")]
        pub nodes: Vec<Node>,
        pub samplers: Vec<Sampler>,
        pub scene: usize,
        pub scenes: Vec<Scene>,
        pub skins: Vec<Skin>,
        pub textures: Vec<Texture>,
    }

    pub struct Asset {
        pub version: String,
        pub min_version: Option<String>,
    }

    /// The one part that glTF 1.0 has in common with 2.0.
    pub struct Header {
        pub asset: Option<Asset>,
    }

    /// Also the indices and the values of a sparse one.
    pub struct Accessor {
        pub buffer_view: Option<usize>,
        pub byte_offset: u64,
        pub count: u64,
        pub component_type: Option<Checked<GenericComponentType>>,
        #[serde(rename = "type")]
        pub kind: Option<Checked<Type>>,
        pub normalized: bool,
        pub sparse: Option<Box<Sparse>>,
    }

    pub struct Sparse {
        pub count: u64,
        pub indices: Accessor,
        pub values: Accessor,
    }

    pub struct Image {
        pub uri: Option<String>,
        pub buffer_view: Option<usize>,
    }

    pub struct Sampler {
        pub mag_filter: Option<Checked<MagFilter>>,
        pub min_filter: Option<Checked<MinFilter>>,
        pub wrap_s: Checked<WrappingMode>,
        pub wrap_t: Checked<WrappingMode>,
    }

    pub struct Scene {
        pub nodes: Vec<usize>,
    }

    pub struct Node {
        pub name: Option<String>,
        pub children: Vec<usize>,
        pub mesh: Option<usize>,
        pub skin: Option<usize>,
        pub weights: Option<Vec<f32>>,
        pub matrix: Option<Box<[f64; 16]>>,
        pub translation: [f64; 3],
        pub rotation: [f64; 4],
        pub scale: Option<[f64; 3]>,
        pub extensions: Extended,
    }

    pub struct Skin {
        pub joints: Vec<usize>,
        pub inverse_bind_matrices: Option<usize>,
    }

    pub struct Mesh {
        pub name: Option<String>,
        pub primitives: Vec<Primitive>,
        pub weights: Vec<f32>,
    }

    pub struct Primitive {
        pub attributes: Attributes,
        pub indices: Option<usize>,
        pub material: Option<usize>,
        pub mode: Checked<Mode>,
        pub targets: Vec<Attributes>,
        pub extensions: Extended,
    }

    pub struct Buffer {
        pub uri: Option<String>,
        pub byte_length: u64,
        /// It has no source, and compressed views name it.
        #[serde(skip)]
        pub holds_nothing: bool,
        pub extensions: Extended,
    }

    pub struct BufferView {
        pub buffer: usize,
        pub byte_offset: u64,
        pub byte_length: u64,
        pub byte_stride: Option<usize>,
        pub extensions: Extended,
    }

    pub struct Material {
        pub alpha_mode: Checked<AlphaMode>,
        pub alpha_cutoff: Option<f32>,
        pub double_sided: bool,
        pub pbr_metallic_roughness: Pbr,
        pub normal_texture: Option<TextureUse>,
        pub occlusion_texture: Option<TextureUse>,
        pub emissive_texture: Option<TextureUse>,
        pub emissive_factor: [f32; 3],
        pub extensions: Extended,
    }

    pub struct Pbr {
        pub base_color_factor: Option<[f32; 4]>,
        pub base_color_texture: Option<TextureUse>,
        pub metallic_factor: Option<f32>,
        pub roughness_factor: Option<f32>,
        pub metallic_roughness_texture: Option<TextureUse>,
    }

    pub struct TextureUse {
        pub index: usize,
        pub tex_coord: u32,
        /// A normal map's scale, or an occlusion map's strength.
        #[serde(alias = "strength")]
        pub scale: Option<f32>,
        pub extensions: Extended,
    }

    pub struct Texture {
        pub source: Option<usize>,
        pub sampler: Option<usize>,
        pub extensions: Extended,
    }

    /// One type serves every kind of object, since no two use the same name.
    pub struct Extensions {
        #[serde(rename = "KHR_materials_unlit")]
        pub unlit: Option<IgnoredAny>,
        #[serde(rename = "KHR_materials_emissive_strength")]
        pub emission: Option<Emission>,
        #[serde(rename = "KHR_materials_pbrSpecularGlossiness")]
        pub specular_glossiness: Option<Box<SpecularGlossiness>>,
        #[serde(rename = "KHR_materials_specular")]
        pub specular: Option<Layer<Specular>>,
        #[serde(rename = "KHR_materials_ior")]
        pub ior: Option<Layer<Ior>>,
        #[serde(rename = "KHR_materials_iridescence")]
        pub iridescence: Option<Layer<Iridescence>>,
        #[serde(rename = "KHR_materials_sheen")]
        pub sheen: Option<Layer<Sheen>>,
        #[serde(rename = "KHR_materials_clearcoat")]
        pub clearcoat: Option<Layer<Clearcoat>>,
        #[serde(rename = "KHR_materials_transmission")]
        pub transmission: Option<Layer<Transmission>>,
        #[serde(rename = "KHR_materials_volume")]
        pub volume: Option<Layer<Volume>>,
        #[serde(rename = "KHR_texture_transform")]
        pub transform: Option<UvTransform>,
        #[serde(rename = "EXT_texture_webp")]
        pub webp: Option<OtherImage>,
        #[serde(rename = "KHR_texture_basisu")]
        pub basis: Option<OtherImage>,
        #[serde(rename = "EXT_mesh_gpu_instancing")]
        pub instancing: Option<Instancing>,
        #[serde(rename = "EXT_meshopt_compression", alias = "KHR_meshopt_compression")]
        pub meshopt: Option<Meshopt>,
        #[serde(rename = "KHR_draco_mesh_compression")]
        pub draco: Option<Draco>,
    }

    pub struct Emission {
        pub emissive_strength: Option<f32>,
    }

    pub struct SpecularGlossiness {
        pub diffuse_factor: Option<[f32; 4]>,
        pub diffuse_texture: Option<TextureUse>,
        pub specular_factor: Option<[f32; 3]>,
        pub glossiness_factor: Option<f32>,
        pub specular_glossiness_texture: Option<TextureUse>,
    }

    pub struct Specular {
        pub specular_factor: Option<f32>,
        pub specular_texture: Option<TextureUse>,
        pub specular_color_factor: Option<[f32; 3]>,
        pub specular_color_texture: Option<TextureUse>,
    }

    pub struct Ior {
        pub ior: Option<f32>,
    }

    pub struct Iridescence {
        pub iridescence_factor: f32,
        pub iridescence_texture: Option<TextureUse>,
        pub iridescence_ior: Option<f32>,
        pub iridescence_thickness_minimum: Option<f32>,
        pub iridescence_thickness_maximum: Option<f32>,
        pub iridescence_thickness_texture: Option<TextureUse>,
    }

    pub struct Sheen {
        pub sheen_color_factor: [f32; 3],
        pub sheen_color_texture: Option<TextureUse>,
        pub sheen_roughness_factor: f32,
        pub sheen_roughness_texture: Option<TextureUse>,
    }

    pub struct Clearcoat {
        pub clearcoat_factor: f32,
        pub clearcoat_texture: Option<TextureUse>,
        pub clearcoat_roughness_factor: f32,
        pub clearcoat_roughness_texture: Option<TextureUse>,
        pub clearcoat_normal_texture: Option<TextureUse>,
    }

    pub struct Transmission {
        pub transmission_factor: f32,
        pub transmission_texture: Option<TextureUse>,
    }

    pub struct Volume {
        pub thickness_factor: f32,
        pub thickness_texture: Option<TextureUse>,
        pub attenuation_distance: Option<f32>,
        pub attenuation_color: Option<[f32; 3]>,
    }

    pub struct UvTransform {
        pub offset: [f32; 2],
        pub rotation: f32,
        pub scale: Option<[f32; 2]>,
        pub tex_coord: Option<u32>,
    }

    pub struct OtherImage {
        pub source: Option<usize>,
    }

    pub struct Instancing {
        pub attributes: Attributes,
    }

    pub struct Meshopt {
        /// Of a buffer that only stands in for what is compressed.
        pub fallback: bool,
        pub buffer: usize,
        pub byte_offset: u64,
        pub byte_length: u64,
        pub byte_stride: u64,
        pub count: u64,
        pub mode: String,
        pub filter: Option<String>,
    }

    pub struct Draco {
        pub buffer_view: usize,
        pub attributes: Attributes,
    }
}

/// Keeps one more than the limit at most. A node takes far more memory than text, and would run out of it first.
fn nodes_to_the_limit<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<Node>, D::Error> {
    struct Nodes;
    impl<'de> Visitor<'de> for Nodes {
        type Value = Vec<Node>;

        fn expecting(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
            formatter.write_str("a sequence")
        }

        fn visit_seq<A: SeqAccess<'de>>(self, mut all: A) -> Result<Vec<Node>, A::Error> {
            let mut nodes = Vec::new();
            while let Some(node) = all.next_element()? {
                if nodes.len() as u64 <= super::limits::NODES.max {
                    nodes.push(node);
                }
            }
            Ok(nodes)
        }
    }
    deserializer.deserialize_seq(Nodes)
}

/// An extension that only adds to a material's look, and so never refuses a model. A damaged one is `None`.
pub struct Layer<T>(Option<Box<T>>);

impl<'de, T: DeserializeOwned> Deserialize<'de> for Layer<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let mut json = serde_json::Value::deserialize(deserializer)?;
        // Some exporters write `null` for a value that they mean to leave out.
        json.as_object_mut().into_iter().for_each(|fields| fields.retain(|_, value| !value.is_null()));
        Ok(Self(serde_json::from_value(json).ok()))
    }
}

/// Boxed, since a million nodes may have none.
#[derive(Default, Deserialize)]
pub struct Extended(Option<Box<Extensions>>);

impl Extended {
    pub fn get<T>(&self, pick: impl FnOnce(&Extensions) -> &Option<T>) -> Option<&T> {
        pick(self.0.as_ref()?).as_ref()
    }

    pub fn layer<T>(&self, pick: impl FnOnce(&Extensions) -> &Option<Layer<T>>) -> Option<&T> {
        self.get(pick)?.0.as_deref()
    }

    pub fn has_damaged_layer(&self) -> bool {
        fn is_damaged<T>(layer: &Option<Layer<T>>) -> bool {
            matches!(layer, Some(Layer(None)))
        }
        self.0.as_ref().is_some_and(|it| {
            is_damaged(&it.specular)
                || is_damaged(&it.ior)
                || is_damaged(&it.iridescence)
                || is_damaged(&it.sheen)
                || is_damaged(&it.clearcoat)
                || is_damaged(&it.transmission)
                || is_damaged(&it.volume)
        })
    }
}

impl Material {
    pub fn is_unlit(&self) -> bool {
        self.extensions.get(|it| &it.unlit).is_some()
    }

    /// It takes the place of `pbr_metallic_roughness`.
    pub fn specular_glossiness(&self) -> Option<&SpecularGlossiness> {
        self.extensions.get(|it| &it.specular_glossiness).map(Box::as_ref)
    }

    pub fn metallic(&self) -> f32 {
        let factor = self.pbr_metallic_roughness.metallic_factor.unwrap_or(1.0);
        if self.specular_glossiness().is_some() { 0.0 } else { factor.clamp(0.0, 1.0) }
    }

    /// A map may bring it down to nothing.
    pub fn least_metallic(&self) -> f32 {
        if self.pbr_metallic_roughness.metallic_roughness_texture.is_some() { 0.0 } else { self.metallic() }
    }
}

impl Buffer {
    /// It need not be read: the views on it are compressed, elsewhere.
    pub fn is_stand_in(&self) -> bool {
        self.holds_nothing || self.extensions.get(|it| &it.meshopt).is_some_and(|it| it.fallback)
    }
}
