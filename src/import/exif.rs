//! glTF says to ignore an image's Exif orientation, and a browser's decoder cannot be told to.

use img_parts::{Bytes, DynImage, ImageEXIF};

/// A file that has no Exif data, or cannot be taken apart, stays as it is.
pub fn without_exif(file: Vec<u8>) -> Vec<u8> {
    let file = Bytes::from(file);
    match DynImage::from_bytes(file.clone()).ok().flatten().filter(|image| image.exif().is_some()) {
        Some(mut image) => {
            image.set_exif(None);
            image.encoder().bytes().into()
        }
        None => file.into(),
    }
}
