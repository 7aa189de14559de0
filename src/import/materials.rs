//! Reads the materials that the scene uses.

use gltf::json::material::AlphaMode as GltfAlphaMode;
use gltf::json::texture::{MagFilter, MinFilter, WrappingMode};

use super::images::{ImageFile, Images};
use super::json::TextureUse;
use super::layers::{Layered, unit};
use super::uv_sets::{self, UvSet};
use super::{Source, limits, lookup};
use crate::base::message::{Message, Result};
use crate::scene::{
    AlphaMode, FULL_ALPHA, Factors, FullAlpha, Map, Material, MaterialId, Pixels, Sampling, SceneBuilder, Slot, Wrap,
};

#[derive(Default)]
pub struct Materials {
    /// By index in the file. glTF's default material comes last.
    read: Vec<Option<MaterialId>>,
    images: Images,
    notices: Vec<Message>,
}

impl Materials {
    pub fn get(&mut self, source: &Source, builder: &mut SceneBuilder, index: Option<usize>) -> Result<MaterialId> {
        let all = &source.root.materials;
        index.map(|index| lookup(all, "materials", index)).transpose()?;
        self.read.resize(all.len() + 1, None);
        let slot = index.unwrap_or(all.len());
        if let Some(id) = self.read[slot] {
            return Ok(id);
        }
        let material = index.map(|index| self.read(source, builder, index)).transpose()?;
        let id = builder.material(material.unwrap_or_default());
        limits::TEXTURES.check(self.images.count().max(builder.map_set_count()) as u64)?;
        Ok(*self.read[slot].insert(id))
    }

    pub fn finish(self) -> (Vec<ImageFile>, Vec<Message>) {
        let (files, notices) = self.images.finish();
        (files, [notices, self.notices].concat())
    }

    fn read(&mut self, source: &Source, builder: &mut SceneBuilder, index: usize) -> Result<Material> {
        let (json, place) = lookup(&source.root.materials, "materials", index)?;
        let pbr = &json.pbr_metallic_roughness;
        let alpha = match place.valid("alphaMode", &json.alpha_mode)? {
            GltfAlphaMode::Opaque => AlphaMode::Opaque,
            GltfAlphaMode::Mask => AlphaMode::CutOut,
            GltfAlphaMode::Blend => AlphaMode::Blend,
        };
        let scale = |map: &Option<TextureUse>| map.as_ref().and_then(|map| map.scale).unwrap_or(1.0);
        let color = json.specular_glossiness().map_or(pbr.base_color_factor, |it| it.diffuse_factor);
        let [base_color @ .., opacity] = color.unwrap_or([1.0; 4]).map(unit);
        let strength = json.extensions.get(|it| &it.emission).and_then(|it| it.emissive_strength).unwrap_or(1.0);
        let factors = Factors {
            base_color,
            metallic: json.metallic(),
            emissive: json.emissive_factor.map(|channel| (channel * strength).clamp(0.0, 1e6)),
            roughness: unit(pbr.roughness_factor.unwrap_or(1.0)),
            alpha: opacity,
            alpha_cutoff: json.alpha_cutoff.filter(|_| alpha == AlphaMode::CutOut).unwrap_or(0.5),
            normal_scale: scale(&json.normal_texture),
            occlusion_strength: unit(scale(&json.occlusion_texture)),
            ..Default::default()
        };
        let Layered { layers, factors: layer_factors, maps: layer_maps } = Layered::of(json);
        // A map may make any part of it solid.
        let is_all_glass = layer_maps.iter().all(|(slot, _)| *slot != Slot::Transmission);
        let brightest = base_color.into_iter().fold(0.0, f32::max);
        let mut material = Material {
            factors,
            alpha,
            double_sided: json.double_sided,
            unlit: json.is_unlit(),
            layers,
            layer_factors,
            clear: is_all_glass && layer_factors.transmission * (1.0 - json.metallic()) * brightest > 0.5,
            ..Default::default()
        };

        if json.extensions.has_damaged_layer() {
            self.notices.push(place.error("notice.damagedLayer"));
        }
        let sets = uv_sets::for_material(Some(json));
        for (slot, used) in uv_sets::maps(json) {
            if slot as usize >= Slot::USUAL_MAPS && used.index >= source.root.textures.len() {
                self.notices.push(place.error("notice.damagedLayer"));
                continue;
            }
            let Some(set) = sets.iter().position(|&set| set == UvSet::of(used)) else {
                self.notices.push(place.error("notice.uvSet"));
                continue;
            };
            let Some(map) = self.map(source, builder, slot, used.index)? else { continue };
            if !material.bind(slot, map, set == 1) {
                self.notices.push(place.error("notice.layerMaps").number("max", Slot::POOL_SIZE as f64));
            }
        }
        material.full_alpha = match material.maps[Slot::BaseColor as usize].map(|map| builder.image_of(map).pixels) {
            _ if opacity < FULL_ALPHA => FullAlpha::Nowhere,
            Some(Pixels::File(file)) if !self.images.may_have_alpha(file) => FullAlpha::Everywhere,
            Some(_) => FullAlpha::InPlaces,
            None => FullAlpha::Everywhere,
        };
        Ok(material)
    }

    fn map(&mut self, source: &Source, builder: &mut SceneBuilder, slot: Slot, index: usize) -> Result<Option<Map>> {
        let (texture, _) = lookup(&source.root.textures, "textures", index)?;
        let sampling = texture.sampler.map(|sampler| sampling(source, sampler)).transpose()?;
        Ok(self.images.of_texture(source, texture)?.map(|image| builder.map(slot, image, sampling.unwrap_or_default())))
    }
}

fn sampling(source: &Source, index: usize) -> Result<Sampling> {
    let (json, place) = lookup(&source.root.samplers, "samplers", index)?;
    let wrap = |field, mode| {
        place.valid(field, mode).map(|mode| match mode {
            WrappingMode::Repeat => Wrap::Repeat,
            WrappingMode::MirroredRepeat => Wrap::Mirror,
            WrappingMode::ClampToEdge => Wrap::Clamp,
        })
    };
    let mag = json.mag_filter.as_ref().map(|filter| place.valid("magFilter", filter)).transpose()?;
    let (linear_min, linear_mip) = match json.min_filter.as_ref().map(|it| place.valid("minFilter", it)).transpose()? {
        Some(MinFilter::Nearest) => (false, None),
        Some(MinFilter::Linear) => (true, None),
        Some(MinFilter::NearestMipmapNearest) => (false, Some(false)),
        Some(MinFilter::LinearMipmapNearest) => (true, Some(false)),
        Some(MinFilter::NearestMipmapLinear) => (false, Some(true)),
        Some(MinFilter::LinearMipmapLinear) | None => (true, Some(true)),
    };
    let wrap = [wrap("wrapS", &json.wrap_s)?, wrap("wrapT", &json.wrap_t)?];
    Ok(Sampling { wrap, linear_mag: mag != Some(MagFilter::Nearest), linear_min, linear_mip })
}
