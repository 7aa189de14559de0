//! The formats in which a model's textures are on the device.

use serde::Serialize;
use wgpu::TextureFormat;

use crate::base::names::Named;
use crate::passes::mipmap::shown_textures;
use crate::plan::Context;
use crate::plan::formats::texture_bytes;
use crate::scene::Pixels;

/// All of one format.
#[derive(Serialize)]
pub struct MapsReport {
    pub format: String,
    pub count: u32,
    /// With their mips.
    pub bytes: u64,
}

pub fn report(context: Context) -> Vec<MapsReport> {
    let (scene, mut reports) = (context.scene, Vec::<MapsReport>::new());
    for texture in shown_textures(context).map(|index| &scene.textures[index as usize]) {
        let image = scene.image_of(texture);
        if matches!(image.pixels, Pixels::Generated(_)) {
            continue;
        }
        let linear = image.pixels.compression().map_or(TextureFormat::Rgba8Unorm.name(), Named::name);
        let format = [linear, if texture.srgb { "-srgb" } else { "" }].concat();
        let bytes = texture_bytes(scene.format_of(texture), [image.width, image.height], scene.mip_levels(texture), 1);
        match reports.iter_mut().find(|known| known.format == format) {
            Some(known) => (known.count, known.bytes) = (known.count + 1, known.bytes + bytes),
            None => reports.push(MapsReport { format, count: 1, bytes }),
        }
    }
    reports
}
