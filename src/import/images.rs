//! Finds the images that materials use, and checks their sizes. A worker decodes them later, for the device in use.

use std::borrow::Cow;

use serde::Serialize;

use super::alpha_channel::may_have_alpha;
use super::exif::without_exif;
use super::json::Texture;
use super::ktx2::Ktx2;
use super::{Source, limits, lookup, uris};
use crate::base::message::{Message, Result};
use crate::scene::{Image, Pixels};

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct ImageFile {
    pub name: String,
    #[serde(skip)]
    pub bytes: Vec<u8>,
    /// As the file has it.
    pub size: [u32; 2],
    /// What to multiply the size by, so that all the images together fit the limit.
    pub scale: f64,
    /// Otherwise it is for the browser's decoder.
    pub is_ktx2: bool,
}

#[derive(Default)]
pub struct Images {
    /// By index in the file, once it has been looked for. The error is the notice for one that cannot be used.
    found: Vec<Option<Result<Image>>>,
    /// The indices of those that left a texture without an image.
    lacking: Vec<usize>,
    files: Vec<ImageFile>,
    /// Of those files. Many may be copies of the same bytes of the model.
    file_bytes: u64,
    decoded_bytes: u64,
}

impl Images {
    pub fn count(&self) -> usize {
        self.files.len()
    }

    pub fn may_have_alpha(&self, file: u32) -> bool {
        may_have_alpha(&self.files[file as usize].bytes)
    }

    /// An extension's image comes first, and the texture's own `source` is its fallback. A texture may have neither,
    /// where an extension that is not supported supplies the image.
    pub fn of_texture(&mut self, source: &Source, texture: &Texture) -> Result<Option<Image>> {
        let extensions = [texture.extensions.get(|it| &it.basis), texture.extensions.get(|it| &it.webp)];
        let choices = extensions.into_iter().map(|it| it?.source).chain([texture.source]).flatten();
        self.found.resize(source.root.images.len(), None);
        for index in choices.clone() {
            lookup(&self.found, "images", index)?;
            if self.found[index].is_none() {
                self.found[index] = Some(self.read(source, index)?);
            }
            if let Some(Ok(image)) = self.found[index] {
                return Ok(Some(image));
            }
        }
        self.lacking.extend(choices.take(1));
        Ok(None)
    }

    /// The files, and notices of the images that cannot be used.
    pub fn finish(mut self) -> (Vec<ImageFile>, Vec<Message>) {
        for file in &mut self.files {
            file.scale = (limits::DECODED_IMAGE_BYTES as f64 / self.decoded_bytes as f64).sqrt().min(1.0);
        }
        (self.files, self.lacking.into_iter().filter_map(|index| self.found[index].take()?.err()).collect())
    }

    /// The outer error refuses the model, and the inner one is only a notice.
    fn read(&mut self, source: &Source, index: usize) -> Result<Result<Image>> {
        let (json, place) = lookup(&source.root.images, "images", index)?;
        let name = uris::name_of(json.uri.as_deref(), place);
        let notice = |key| Ok(Err(Message::new(key).text("name", &name)));
        let bytes = match (&json.uri, json.buffer_view) {
            (Some(uri), _) => source.import.bytes_at(uri, place).ok(),
            (None, Some(view)) => Some(Cow::Borrowed(source.view(view)?.0)),
            (None, None) => None,
        };
        let Some(bytes) = bytes else { return notice("notice.missingImage") };
        let ktx2 = Ktx2::read(&bytes);
        let size = match ktx2 {
            Some(ktx2) => Some(ktx2.size.map(u64::from)),
            None => imagesize::blob_size(&bytes).ok().map(|size| [size.width as u64, size.height as u64]),
        };
        let Some([width, height]) = size.filter(|size| !size.contains(&0)) else {
            return notice("notice.unreadableImage");
        };
        limits::IMAGE_SIDE.check(width.max(height)).map_err(|error| error.text("name", &name))?;
        self.file_bytes += bytes.len() as u64;
        limits::FILE_BYTES.check(self.file_bytes)?;
        let stays_compressed =
            ktx2.is_some_and(|it| it.has_mips) && width.is_multiple_of(4) && height.is_multiple_of(4);
        self.decoded_bytes += width * height * if stays_compressed { 1 } else { 4 };

        let size @ [width, height] = [width as u32, height as u32];
        let bytes = without_exif(bytes.into_owned());
        self.files.push(ImageFile { name, bytes, size, scale: 1.0, is_ktx2: ktx2.is_some() });
        Ok(Ok(Image { width, height, pixels: Pixels::File(self.files.len() as u32 - 1) }))
    }
}
