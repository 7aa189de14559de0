//! A vertex has two sets of texture coordinates. They are filled, already transformed, with those that its material reads.

use glam::{Affine2, Vec2};

use super::json::{Material, TextureUse};
use super::layers::Layered;
use crate::scene::Slot;

/// One of the file's sets, under a transform.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct UvSet {
    pub source: u32,
    /// As bits, so that it can be a key.
    transform: [u32; 6],
}

impl UvSet {
    fn new(source: u32, transform: Affine2) -> Self {
        // Adding zero turns -0.0 into 0.0.
        Self { source, transform: transform.to_cols_array().map(|number| (number + 0.0).to_bits()) }
    }

    pub fn of(map: &TextureUse) -> Self {
        let Some(it) = map.extensions.get(|it| &it.transform) else {
            return Self::new(map.tex_coord, Affine2::IDENTITY);
        };
        // V points down, so glTF's counter-clockwise is the other way.
        let transform = Affine2::from_scale_angle_translation(
            it.scale.map_or(Vec2::ONE, Vec2::from),
            -it.rotation,
            it.offset.into(),
        );
        Self::new(it.tex_coord.unwrap_or(map.tex_coord), transform)
    }

    pub fn apply(&self, uv: [f32; 2]) -> [f32; 2] {
        // By hand, since a build for size does not inline glam, and this runs for every vertex.
        let [a, b, c, d, x, y]: [f32; 6] = bytemuck::cast(self.transform);
        [a * uv[0] + c * uv[1] + x, b * uv[0] + d * uv[1] + y]
    }
}

/// Most important first. An unlit material reads only its base colour.
pub fn maps(material: &Material) -> impl Iterator<Item = (Slot, &TextureUse)> {
    let pbr = &material.pbr_metallic_roughness;
    let (base_color, metallic_roughness) = match material.specular_glossiness() {
        Some(json) => (&json.diffuse_texture, &None),
        None => (&pbr.base_color_texture, &pbr.metallic_roughness_texture),
    };
    let usual = [
        (Slot::BaseColor, base_color),
        (Slot::Normal, &material.normal_texture),
        (Slot::MetallicRoughness, metallic_roughness),
        (Slot::Emissive, &material.emissive_texture),
        (Slot::Occlusion, &material.occlusion_texture),
    ];
    let count = if material.is_unlit() { 1 } else { usual.len() };
    let usual = usual.into_iter().take(count).filter_map(|(slot, map)| Some((slot, map.as_ref()?)));
    usual.chain(Layered::of(material).maps)
}

/// The file's own two wherever they serve, so that a mesh is shared between materials.
pub fn for_material(material: Option<&Material>) -> [UvSet; 2] {
    let plain = [0, 1].map(|source| UvSet::new(source, Affine2::IDENTITY));
    let wanted: Vec<_> = material.into_iter().flat_map(maps).map(|(_, map)| UvSet::of(map)).collect();
    if wanted.iter().all(|set| plain.contains(set)) {
        return plain;
    }
    [wanted[0], *wanted.iter().find(|&&set| set != wanted[0]).unwrap_or(&wanted[0])]
}
