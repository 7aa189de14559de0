//! Tells from an image file's header that it is opaque, so that a material which is marked as blended need not be.

/// A PNG with more chunks before its pixels is not worth the search.
const MAX_CHUNKS: usize = 64;

/// False only where the file cannot hold any alpha.
pub fn may_have_alpha(file: &[u8]) -> bool {
    match file {
        // JPEG.
        [0xff, 0xd8, ..] => false,
        [0x89, b'P', b'N', b'G', _, _, _, _, chunks @ ..] => png_is_opaque(chunks) != Some(true),
        // WebP's simple lossy form.
        _ => file.get(8..16) != Some(b"WEBPVP8 "),
    }
}

/// A PNG's alpha is in its colour type, or else in a `tRNS` chunk before its pixels. A decoder would read the pixels too.
fn png_is_opaque(mut chunks: &[u8]) -> Option<bool> {
    const COLOR_TYPE_HAS_ALPHA: u8 = 4;
    for _ in 0..MAX_CHUNKS {
        let (length, rest) = chunks.split_first_chunk()?;
        let (kind, data) = rest.split_first_chunk()?;
        match kind {
            b"IHDR" if data.get(9)? & COLOR_TYPE_HAS_ALPHA != 0 => return Some(false),
            b"tRNS" => return Some(false),
            b"IDAT" => return Some(true),
            // A checksum follows the data.
            _ => chunks = data.get(u32::from_be_bytes(*length) as usize..)?.get(4..)?,
        }
    }
    None
}
