//! Reads glTF 2.0 into a [`Scene`].
//!
//! The `gltf` crate's own readers trust the file, and panic where it lies, so
//! every index and range is checked here, and an error names the place.

mod accessor;
mod alpha_channel;
pub mod compression;
mod container;
mod exif;
mod extensions;
pub mod files;
mod images;
mod json;
mod ktx2;
mod layers;
pub mod limits;
mod materials;
mod meshes;
mod nodes;
mod pose;
mod shape;
pub mod simplify;
mod uris;
mod uv_sets;

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::ops::Range;

use extensions::{can_be_ignored, is_supported};
use gltf::json::validation::Checked;
pub use images::ImageFile;
use json::Root;
use serde::Serialize;

use crate::base::message::{Message, Result};
use crate::scene::{Scene, SceneBuilder};

/// A parsed model, waiting for the files that it refers to.
pub struct Import {
    root: Root,
    file: Vec<u8>,
    /// Where a `.glb` keeps its first buffer.
    binary_chunk: Option<Range<usize>>,
    provided: BTreeMap<String, Vec<u8>>,
    /// By index: what the decoders made of [`Import::compressed`].
    pub decoded_views: Vec<Option<Vec<u8>>>,
    decoded_accessors: Vec<Option<Vec<u8>>>,
    decoded_bytes: u64,
}

#[derive(Debug, PartialEq, Serialize)]
pub struct Request<'a> {
    pub uri: &'a str,
    /// What messages call it.
    pub name: String,
    /// A model cannot do without a buffer, as it can without an image.
    pub required: bool,
}

pub struct Model {
    pub scene: Scene,
    pub images: Vec<ImageFile>,
    pub notices: Vec<Message>,
}

impl Import {
    pub fn open(file: Vec<u8>) -> Result<Self> {
        limits::FILE_BYTES.check(file.len() as u64)?;
        let (mut root, binary_chunk) = container::parse(&file)?;
        if let Some(name) = root.extensions_required.iter().find(|name| !is_supported(name) && !can_be_ignored(name)) {
            return Err(Message::new("model.requiredExtension").text("name", name));
        }
        limits::NODES.check(root.nodes.len() as u64)?;
        limits::FILE_BYTES.check(root.buffers.iter().fold(0, |sum, buffer| buffer.byte_length.saturating_add(sum)))?;
        for view in root.buffer_views.iter().filter(|view| view.extensions.get(|it| &it.meshopt).is_some()) {
            if let Some(buffer) =
                root.buffers.get_mut(view.buffer).filter(|_| view.buffer > 0 || binary_chunk.is_none())
            {
                buffer.holds_nothing = buffer.uri.is_none();
            }
        }
        let [decoded_views, decoded_accessors] =
            [root.buffer_views.len(), root.accessors.len()].map(|count| vec![None; count]);
        Ok(Self {
            root,
            file,
            binary_chunk,
            provided: BTreeMap::new(),
            decoded_views,
            decoded_accessors,
            decoded_bytes: 0,
        })
    }

    pub fn requests(&self) -> Vec<Request<'_>> {
        let mut requests = BTreeMap::new();
        let images = self.root.images.iter().map(|image| (&image.uri, false));
        for (uri, required) in
            images.chain(self.root.buffers.iter().filter(|it| !it.is_stand_in()).map(|buffer| (&buffer.uri, true)))
        {
            if let Some(uri) = uri.as_deref().filter(|uri| !uris::is_embedded(uri)) {
                requests.insert(uri, required);
            }
        }
        requests.into_iter().map(|(uri, required)| Request { uri, name: uris::decoded(uri), required }).collect()
    }

    pub fn provide(&mut self, uri: String, bytes: Vec<u8>) {
        self.provided.insert(uri, bytes);
    }

    /// Draco decides how much it makes, whatever the JSON said.
    pub fn provide_accessor(&mut self, index: usize, bytes: Vec<u8>) -> Result<()> {
        self.decoded_bytes += bytes.len() as u64;
        self.decoded_accessors[index] = Some(bytes);
        limits::FILE_BYTES.check(self.decoded_bytes)
    }

    /// What must be decoded before [`Self::finish`].
    pub fn compressed(&self) -> Result<Vec<compression::Job>> {
        let is_compressed = self
            .root
            .extensions_used
            .iter()
            .chain(&self.root.extensions_required)
            .any(|name| name.ends_with("_compression"));
        if is_compressed { compression::jobs(&self.source()?) } else { Ok(Vec::new()) }
    }

    fn source(&self) -> Result<Source<'_>> {
        let buffers = (0..self.root.buffers.len()).map(|index| self.buffer(index)).collect::<Result<_>>()?;
        Ok(Source { root: &self.root, import: self, buffers })
    }

    pub fn finish(&self) -> Result<Model> {
        let (source, tree) = (self.source()?, nodes::walk(&self.root)?);
        let (mut builder, mut materials) = (SceneBuilder::default(), materials::Materials::default());
        meshes::place_all(&source, &tree, &mut builder, &mut materials)?;
        let strays = builder.leave_out_strays();
        builder.tighten_bounds();
        if !(builder.bounds().half_size().min_element() >= 0.0 && builder.bounds().half_size().length().is_normal()) {
            return Err(Message::new("model.empty"));
        }

        let (images, mut notices) = materials.finish();
        notices.extend((!self.root.animations.is_empty()).then(|| Message::new("notice.animation")));
        notices.extend(strays.iter().map(|name| Message::new("notice.stray").text("name", name)));
        let ignored = self.root.extensions_used.iter().filter(|name| !is_supported(name));
        notices.extend(ignored.map(|name| Message::new("notice.extension").text("name", name)));
        let mirrored =
            tree.with_meshes.iter().filter(|&&(node, _)| tree.model_from_node[node].matrix3.determinant() < 0.0);
        let mirrored_nodes =
            mirrored.map(|&(node, _)| Place("nodes", node).or_named(&self.root.nodes[node].name)).collect();
        let mut scene = Scene { mirrored_nodes, ..builder.finish() };
        if !scene.instances.iter().all(|instance| instance.world_from_object().is_finite()) {
            return Err(Message::new("model.outOfRange"));
        }
        (scene.spheres, scene.depth_complexity) = crate::scene::bounds::bound_instances(&scene);
        scene.hull = crate::scene::hull::corners(&scene);
        Ok(Model { scene, images, notices })
    }

    fn buffer(&self, index: usize) -> Result<Cow<'_, [u8]>> {
        let buffer = &self.root.buffers[index];
        let place = Place("buffers", index);
        if buffer.is_stand_in() {
            return Ok(Cow::Borrowed(&[]));
        }
        let bytes = match (&buffer.uri, self.binary_chunk.clone()) {
            (Some(uri), _) => self.bytes_at(uri, place)?,
            (None, Some(chunk)) if index == 0 => Cow::Borrowed(&self.file[chunk]),
            (None, _) => return Err(place.invalid("uri")),
        };
        if (bytes.len() as u64) < buffer.byte_length {
            let short = Message::new("model.shortBuffer").text("name", &uris::name_of(buffer.uri.as_deref(), place));
            return Err(short.number("expected", buffer.byte_length as f64).number("actual", bytes.len() as f64));
        }
        Ok(bytes)
    }

    fn bytes_at(&self, uri: &str, place: Place) -> Result<Cow<'_, [u8]>> {
        if uris::is_embedded(uri) {
            return uris::decode_embedded(uri).map(Cow::Owned).ok_or_else(|| place.invalid("uri"));
        }
        self.provided.get(uri).map(|bytes| Cow::Borrowed(&bytes[..])).ok_or_else(|| uris::missing(uri))
    }
}

/// The JSON and the buffers behind it.
struct Source<'a> {
    root: &'a Root,
    import: &'a Import,
    buffers: Vec<Cow<'a, [u8]>>,
}

impl Source<'_> {
    /// A buffer view's bytes, and its stride if it has one.
    fn view(&self, index: usize) -> Result<(&[u8], Option<usize>)> {
        let (view, place) = lookup(&self.root.buffer_views, "bufferViews", index)?;
        let bytes = match &self.import.decoded_views[index] {
            Some(decoded) => Some(&decoded[..]),
            None => slice(lookup(&self.buffers, "buffers", view.buffer)?.0, view.byte_offset, view.byte_length),
        };
        Ok((bytes.ok_or_else(|| place.error("model.pastEnd"))?, view.byte_stride))
    }
}

fn slice(bytes: &[u8], offset: u64, length: u64) -> Option<&[u8]> {
    bytes.get(usize::try_from(offset).ok()?..)?.get(..usize::try_from(length).ok()?)
}

/// An entry of one of the file's arrays, such as `accessors[3]`.
#[derive(Clone, Copy)]
struct Place(&'static str, usize);

impl Place {
    fn name(self) -> String {
        format!("{}[{}]", self.0, self.1)
    }

    /// What its author called it, cut to a length that suits a message.
    fn or_named(self, name: &Option<String>) -> String {
        name.as_deref()
            .filter(|name| !name.is_empty())
            .map_or_else(|| self.name(), |name| name.chars().take(80).collect())
    }

    fn error(self, key: &'static str) -> Message {
        Message::new(key).text("place", &self.name())
    }

    fn invalid(self, field: &str) -> Message {
        self.error("model.invalid").text("field", field)
    }

    fn valid<T: Copy>(self, field: &str, value: &Checked<T>) -> Result<T> {
        match value {
            Checked::Valid(value) => Ok(*value),
            Checked::Invalid => Err(self.invalid(field)),
        }
    }
}

fn lookup<'a, T>(items: &'a [T], array: &'static str, index: usize) -> Result<(&'a T, Place)> {
    let place = Place(array, index);
    items.get(index).map(|item| (item, place)).ok_or_else(|| place.error("model.dangling"))
}
