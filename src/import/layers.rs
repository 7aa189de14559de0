//! Reads the extensions that add layers to a material. One that changes nothing, as exporters often write, adds none.

use super::json::{Material, TextureUse};
use crate::scene::{LayerFactors, Layers, Slot};

const USUAL_IOR: f32 = 1.5;
/// Stands for an infinite index of refraction, which glTF writes as 0.
const MAX_IOR: f32 = 1e6;
/// Far past any real film, and low enough that the shader never divides by zero.
const MAX_FILM_IOR: f32 = 100.0;
/// In nanometres. A film shows no colours long before it is this thick.
const MAX_FILM_THICKNESS: f32 = 1e6;

/// A material's layers, before their maps have been found.
#[derive(Default)]
pub struct Layered<'a> {
    pub layers: Layers,
    pub factors: LayerFactors,
    /// Most important first.
    pub maps: Vec<(Slot, &'a TextureUse)>,
}

pub fn unit(factor: f32) -> f32 {
    factor.clamp(0.0, 1.0)
}

impl<'a> Layered<'a> {
    pub fn of(material: &'a Material) -> Self {
        let mut layered = Self::default();
        if material.is_unlit() {
            return layered;
        }
        layered.factors.ior = match material.extensions.layer(|it| &it.ior).and_then(|it| it.ior) {
            Some(0.0) => MAX_IOR,
            ior => ior.unwrap_or(USUAL_IOR).clamp(1.0, MAX_IOR),
        };
        layered.read_glass(material);
        layered.read_specular(material);
        layered.read_iridescence(material);
        layered.read_clearcoat(material);
        layered.read_sheen(material);
        layered
    }

    fn add_map(&mut self, slot: Slot, map: &'a Option<TextureUse>) {
        self.maps.extend(map.as_ref().map(|map| (slot, map)));
    }

    fn read_glass(&mut self, material: &'a Material) {
        let Some(glass) = material.extensions.layer(|it| &it.transmission) else { return };
        // Metal lets no light through.
        if glass.transmission_factor <= 0.0 || material.least_metallic() == 1.0 {
            return;
        }
        (self.layers.transmission, self.factors.transmission) = (true, unit(glass.transmission_factor));
        self.add_map(Slot::Transmission, &glass.transmission_texture);

        let Some(volume) = material.extensions.layer(|it| &it.volume).filter(|it| it.thickness_factor > 0.0) else {
            return;
        };
        (self.layers.volume, self.factors.thickness) = (true, volume.thickness_factor.min(1e30));
        self.add_map(Slot::Thickness, &volume.thickness_texture);
        if let (Some(color), Some(distance)) = (volume.attenuation_color, volume.attenuation_distance) {
            self.factors.absorption = color.map(|kept| -kept.clamp(1e-9, 1.0).ln() / distance.max(1e-20));
        }
    }

    /// Specular-glossiness is a dielectric that gives its reflectance outright.
    fn read_specular(&mut self, material: &'a Material) {
        self.factors.specular = 1.0;
        if let Some(json) = material.specular_glossiness() {
            (self.layers.specular, self.layers.glossiness) = (true, true);
            self.factors.specular_color = json.specular_factor.unwrap_or([1.0; 3]).map(unit);
            self.factors.glossiness = unit(json.glossiness_factor.unwrap_or(1.0));
            return self.add_map(Slot::SpecularColor, &json.specular_glossiness_texture);
        }
        let (mut tint, maps_before) = ([1.0; 3], self.maps.len());
        if let Some(json) = material.extensions.layer(|it| &it.specular) {
            tint = json.specular_color_factor.unwrap_or(tint);
            self.factors.specular = unit(json.specular_factor.unwrap_or(1.0));
            self.add_map(Slot::SpecularColor, &json.specular_color_texture);
            self.add_map(Slot::Specular, &json.specular_texture);
        }
        let LayerFactors { ior, specular, .. } = self.factors;
        self.factors.specular_color = tint.map(|channel| ((ior - 1.0) / (ior + 1.0)).powi(2) * channel.clamp(0.0, 1e6));
        self.layers.specular = (ior, specular, tint) != (USUAL_IOR, 1.0, [1.0; 3]) || self.maps.len() > maps_before;
    }

    fn read_iridescence(&mut self, material: &'a Material) {
        let Some(json) = material.extensions.layer(|it| &it.iridescence).filter(|it| it.iridescence_factor > 0.0)
        else {
            return;
        };
        let thickness =
            [json.iridescence_thickness_minimum.unwrap_or(100.0), json.iridescence_thickness_maximum.unwrap_or(400.0)];
        // Without a map, the film is at its maximum everywhere.
        if thickness[1] <= 0.0 && json.iridescence_thickness_texture.is_none() {
            return;
        }
        self.layers.iridescence = true;
        self.factors.iridescence = unit(json.iridescence_factor);
        self.factors.film_ior = json.iridescence_ior.unwrap_or(1.3).clamp(1.0, MAX_FILM_IOR);
        self.factors.film_thickness = thickness.map(|it| it.clamp(0.0, MAX_FILM_THICKNESS));
        self.add_map(Slot::FilmThickness, &json.iridescence_thickness_texture);
        self.add_map(Slot::Iridescence, &json.iridescence_texture);
    }

    fn read_clearcoat(&mut self, material: &'a Material) {
        let Some(json) = material.extensions.layer(|it| &it.clearcoat).filter(|it| it.clearcoat_factor > 0.0) else {
            return;
        };
        self.layers.clearcoat = true;
        self.factors.clearcoat = unit(json.clearcoat_factor);
        self.factors.clearcoat_roughness = unit(json.clearcoat_roughness_factor);
        self.factors.clearcoat_normal_scale =
            json.clearcoat_normal_texture.as_ref().and_then(|map| map.scale).unwrap_or(1.0);
        self.add_map(Slot::Clearcoat, &json.clearcoat_texture);
        self.add_map(Slot::ClearcoatRoughness, &json.clearcoat_roughness_texture);
        self.add_map(Slot::ClearcoatNormal, &json.clearcoat_normal_texture);
    }

    fn read_sheen(&mut self, material: &'a Material) {
        let Some(json) = material.extensions.layer(|it| &it.sheen).filter(|it| it.sheen_color_factor != [0.0; 3])
        else {
            return;
        };
        self.layers.sheen = true;
        self.factors.sheen_color = json.sheen_color_factor.map(unit);
        self.factors.sheen_roughness = unit(json.sheen_roughness_factor);
        self.add_map(Slot::SheenColor, &json.sheen_color_texture);
        self.add_map(Slot::SheenRoughness, &json.sheen_roughness_texture);
    }
}
