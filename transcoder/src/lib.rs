//! Turns a KTX2 image of Basis Universal (ETC1S or UASTC) into a format that the device can sample.
//!
//! Only some models need it, so `dist/` has it as a wasm of its own. As a crate of its own, it builds that without
//! compiling the renderer again. `src/import/ktx2.rs` has checked the file's header before it comes here.

use basisu::{DecodeFlags, SourceFormat, TargetFormat, Transcoder};
use js_sys::Uint8Array;
use wasm_bindgen::prelude::*;

/// A wasm's memory never shrinks, so one image must not take more than this. It is 8192 × 8192 in RGBA.
const MAX_LEVEL_BYTES: usize = 256 << 20;

#[wasm_bindgen(getter_with_clone)]
pub struct Transcoded {
    /// Of the first of `levels`.
    pub width: u32,
    pub height: u32,
    /// Otherwise the levels hold RGBA, a byte for each channel.
    #[wasm_bindgen(js_name = isCompressed)]
    pub is_compressed: bool,
    /// From the largest down.
    pub levels: Vec<Uint8Array>,
}

/// Gives the file's levels, less any that have a side longer than `max_side`. The last is given whatever its size.
/// `compression` is the device's compressed format, by WebGPU's name, if it has one.
#[wasm_bindgen]
pub fn transcode(file: &[u8], compression: Option<String>, max_side: u32) -> Option<Transcoded> {
    let image = Transcoder::new(file).ok()?;
    if !matches!(image.source_format(), SourceFormat::Etc1s | SourceFormat::UastcLdr) {
        return None;
    }
    let (width, height) = image.base_dimensions();
    let last = image.level_count() - 1;
    let first = (0..last).find(|level| width.max(height) >> level <= max_side).unwrap_or(last);
    let [width, height] = [width, height].map(|side| (side >> first).max(1));

    // A compressed texture must be a whole number of 4 × 4 blocks. It cannot be drawn to, so it must bring its mips.
    let can_be_compressed = width.is_multiple_of(4) && height.is_multiple_of(4) && first < last;
    let format = match compression.as_deref().filter(|_| can_be_compressed) {
        Some("bc7-rgba-unorm") => TargetFormat::Bc7Rgba,
        Some("astc-4x4-unorm") => TargetFormat::Astc4x4Rgba,
        Some("etc2-rgba8unorm") => TargetFormat::Etc2Rgba,
        _ => TargetFormat::Rgba32,
    };
    if image.output_size(first, format).ok()? > MAX_LEVEL_BYTES {
        return None;
    }
    let level = |level| Some(Uint8Array::from(&image.transcode(level, format, DecodeFlags::NONE).ok()?[..]));
    let levels = (first..=last).map(level).collect::<Option<_>>()?;
    Some(Transcoded { width, height, is_compressed: format != TargetFormat::Rgba32, levels })
}
