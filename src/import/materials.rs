//! Reads the materials that the scene uses, and finds their images. The browser decodes those.

use std::borrow::Cow;

use gltf::json::material::AlphaMode as GltfAlphaMode;
use gltf::json::texture::{MagFilter, MinFilter, WrappingMode};
use serde::Serialize;

use super::alpha_channel::may_have_alpha;
use super::exif::without_exif;
use super::json::TextureUse;
use super::layers::{Layered, unit};
use super::uv_sets::{self, UvSet};
use super::{Source, limits, lookup, uris};
use crate::base::message::{Message, Result};
use crate::scene::{
    AlphaMode, FULL_ALPHA, Factors, FullAlpha, Image, Map, Material, MaterialId, Pixels, Sampling, SceneBuilder, Slot,
    Wrap,
};

#[derive(Serialize)]
pub struct ImageFile {
    pub name: String,
    #[serde(skip)]
    pub bytes: Vec<u8>,
    /// As the file has it.
    pub size: [u32; 2],
    /// What to multiply the size by, so that all the images together fit the limit.
    pub scale: f64,
}

#[derive(Default)]
pub struct Materials {
    /// By index in the file. glTF's default material comes last.
    read: Vec<Option<MaterialId>>,
    /// By index in the file, once it has been looked for. The inner `None` is an image that cannot be used.
    found: Vec<Option<Option<Image>>>,
    files: Vec<ImageFile>,
    /// Of those files. Many may be copies of the same bytes of the model.
    bytes: u64,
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
        limits::TEXTURES.check(self.files.len().max(builder.map_set_count()) as u64)?;
        Ok(*self.read[slot].insert(id))
    }

    pub fn finish(mut self) -> (Vec<ImageFile>, Vec<Message>) {
        let decoded: f64 = self.files.iter().map(|file| 4.0 * f64::from(file.size[0]) * f64::from(file.size[1])).sum();
        for file in &mut self.files {
            file.scale = (limits::DECODED_IMAGE_BYTES as f64 / decoded).sqrt().min(1.0);
        }
        (self.files, self.notices)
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
        let Layered { layers, factors: layer_factors, .. } = Layered::of(json);
        let brightest = base_color.into_iter().fold(0.0, f32::max);
        let mut material = Material {
            factors,
            alpha,
            double_sided: json.double_sided,
            unlit: json.is_unlit(),
            layers,
            layer_factors,
            clear: layer_factors.transmission * (1.0 - json.least_metallic()) * brightest > 0.5,
            ..Default::default()
        };

        let sets = uv_sets::for_material(Some(json));
        for (slot, used) in uv_sets::maps(json) {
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
            Some(Pixels::File(file)) if !may_have_alpha(&self.files[file as usize].bytes) => FullAlpha::Everywhere,
            Some(_) => FullAlpha::InPlaces,
            None => FullAlpha::Everywhere,
        };
        Ok(material)
    }

    fn map(&mut self, source: &Source, builder: &mut SceneBuilder, slot: Slot, index: usize) -> Result<Option<Map>> {
        let (texture, _) = lookup(&source.root.textures, "textures", index)?;
        // It may have none, where an extension that is not supported supplies the image.
        let Some(image) = texture.extensions.get(|it| &it.webp).and_then(|it| it.source).or(texture.source) else {
            return Ok(None);
        };
        let sampling = texture.sampler.map(|sampler| sampling(source, sampler)).transpose()?;
        Ok(self.image(source, image)?.map(|image| builder.map(slot, image, sampling.unwrap_or_default())))
    }

    fn image(&mut self, source: &Source, index: usize) -> Result<Option<Image>> {
        let (json, place) = lookup(&source.root.images, "images", index)?;
        self.found.resize(source.root.images.len(), None);
        if let Some(image) = self.found[index] {
            return Ok(image);
        }
        let bytes = match (&json.uri, json.buffer_view) {
            (Some(uri), _) => source.import.bytes_at(uri, place).ok(),
            (None, Some(view)) => Some(Cow::Borrowed(source.view(view)?.0)),
            (None, None) => None,
        };
        let name = uris::name_of(json.uri.as_deref(), place);
        let size = bytes.as_ref().and_then(|bytes| imagesize::blob_size(bytes).ok());
        let image = match (bytes, size) {
            (Some(bytes), Some(size)) if size.width.min(size.height) > 0 => {
                limits::IMAGE_SIDE
                    .check(size.width.max(size.height) as u64)
                    .map_err(|error| error.text("name", &name))?;
                self.bytes += bytes.len() as u64;
                limits::FILE_BYTES.check(self.bytes)?;
                let [width, height] = [size.width as u32, size.height as u32];
                self.files.push(ImageFile {
                    name,
                    bytes: without_exif(bytes.into_owned()),
                    size: [width, height],
                    scale: 1.0,
                });
                Some(Image { width, height, pixels: Pixels::File(self.files.len() as u32 - 1) })
            }
            (bytes, _) => {
                let key = if bytes.is_some() { "notice.unreadableImage" } else { "notice.missingImage" };
                self.notices.push(Message::new(key).text("name", &name));
                None
            }
        };
        Ok(*self.found[index].insert(image))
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
