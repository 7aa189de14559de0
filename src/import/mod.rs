//! Reads glTF 2.0 into a [`Scene`].
//!
//! The `gltf` crate parses the container and the JSON. Its own readers trust the file, and panic where it lies, so
//! every index and range is checked here, and an error names the place.

mod accessor;
mod container;
pub mod files;
mod json;
pub mod limits;
mod materials;
mod meshes;
mod nodes;

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::ops::Range;

use gltf::json::Index;
use gltf::json::validation::Checked;
use json::Root;
pub use materials::ImageFile;
use serde::Serialize;

use crate::message::{Message, Result};
use crate::scene::{Scene, SceneBuilder};

const SUPPORTED_EXTENSIONS: &[&str] = &["KHR_mesh_quantization"];

/// A parsed model, waiting for the files that it refers to.
pub struct Import {
    root: Root,
    file: Vec<u8>,
    /// Where a `.glb` keeps its first buffer.
    binary_chunk: Option<Range<usize>>,
    provided: BTreeMap<String, Vec<u8>>,
}

#[derive(Debug, PartialEq, Serialize)]
pub struct Request<'a> {
    pub uri: &'a str,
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
        let (root, binary_chunk) = container::parse(&file)?;
        if let Some(name) = root.extensions_required.iter().find(|name| !is_supported(name)) {
            return Err(Message::new("model.requiredExtension").text("name", name));
        }
        limits::NODES.check(root.nodes.len() as u64)?;
        limits::FILE_BYTES
            .check(root.buffers.iter().fold(0, |sum, buffer| buffer.byte_length.0.saturating_add(sum)))?;
        Ok(Self { root, file, binary_chunk, provided: BTreeMap::new() })
    }

    pub fn requests(&self) -> Vec<Request<'_>> {
        let mut requests = BTreeMap::new();
        let images = self.root.images.iter().map(|image| (&image.uri, false));
        for (uri, required) in images.chain(self.root.buffers.iter().map(|buffer| (&buffer.uri, true))) {
            if let Some(uri) = uri.as_deref().filter(|uri| !files::is_embedded(uri)) {
                requests.insert(uri, required);
            }
        }
        requests.into_iter().map(|(uri, required)| Request { uri, required }).collect()
    }

    pub fn provide(&mut self, uri: String, bytes: Vec<u8>) {
        self.provided.insert(uri, bytes);
    }

    pub fn finish(&self) -> Result<Model> {
        let buffers = (0..self.root.buffers.len()).map(|index| self.buffer(index)).collect::<Result<_>>()?;
        let source = Source { root: &self.root, import: self, buffers };
        let placed = nodes::placed_meshes(&self.root)?;
        meshes::check_limits(&source, &placed)?;

        let mut builder = SceneBuilder::default();
        let mut meshes = meshes::Meshes::default();
        let mut materials = materials::Materials::default();
        for &nodes::Placed { mesh, model_from_object, .. } in &placed {
            for (geometry, material) in meshes.parts(&source, &mut builder, mesh)? {
                let material = materials.get(&source, &mut builder, *material)?;
                builder.place(*geometry, material, model_from_object);
            }
        }
        if !(builder.bounds().half_size().min_element() >= 0.0 && builder.bounds().half_size().length().is_normal()) {
            return Err(Message::new("model.empty"));
        }

        let (images, mut notices) = materials.finish();
        notices.extend(self.left_out(meshes.skipped_points_or_lines));
        let mirrored = placed.iter().filter(|placed| placed.model_from_object.matrix3.determinant() < 0.0);
        let mirrored_nodes =
            mirrored.map(|it| Place("nodes", it.node).or_named(&self.root.nodes[it.node].name)).collect();
        Ok(Model { scene: Scene { mirrored_nodes, ..builder.finish() }, images, notices })
    }

    fn left_out(&self, points_or_lines: bool) -> impl Iterator<Item = Message> {
        let root = &self.root;
        let morphs = root.meshes.iter().flat_map(|mesh| &mesh.primitives).any(|part| part.targets.is_some());
        let features = [
            (points_or_lines, "notice.pointsAndLines"),
            (morphs || !root.skins.is_empty(), "notice.deformation"),
            (!root.animations.is_empty(), "notice.animation"),
        ];
        let extensions = root.extensions_used.iter().filter(|name| !is_supported(name));
        let extensions = extensions.map(|name| Message::new("notice.extension").text("name", name));
        features.into_iter().filter(|(present, _)| *present).map(|(_, key)| Message::new(key)).chain(extensions)
    }

    fn buffer(&self, index: usize) -> Result<Cow<'_, [u8]>> {
        let buffer = &self.root.buffers[index];
        let place = Place("buffers", index);
        let bytes = match (&buffer.uri, self.binary_chunk.clone()) {
            (Some(uri), _) => self.bytes_at(uri, place)?,
            (None, Some(chunk)) if index == 0 => Cow::Borrowed(&self.file[chunk]),
            (None, _) => return Err(place.invalid("uri")),
        };
        if (bytes.len() as u64) < buffer.byte_length.0 {
            let short = Message::new("model.shortBuffer").text("name", &files::name_of(buffer.uri.as_deref(), place));
            return Err(short.number("expected", buffer.byte_length.0 as f64).number("actual", bytes.len() as f64));
        }
        Ok(bytes)
    }

    fn bytes_at(&self, uri: &str, place: Place) -> Result<Cow<'_, [u8]>> {
        if files::is_embedded(uri) {
            return files::decode_embedded(uri).map(Cow::Owned).ok_or_else(|| place.invalid("uri"));
        }
        self.provided.get(uri).map(|bytes| Cow::Borrowed(&bytes[..])).ok_or_else(|| files::missing(uri))
    }
}

fn is_supported(extension: &str) -> bool {
    SUPPORTED_EXTENSIONS.contains(&extension)
}

/// The JSON and the buffers behind it.
struct Source<'a> {
    root: &'a Root,
    import: &'a Import,
    buffers: Vec<Cow<'a, [u8]>>,
}

impl Source<'_> {
    /// A buffer view's bytes, and its stride if it has one.
    fn view(&self, index: Index<gltf::json::buffer::View>) -> Result<(&[u8], Option<usize>)> {
        let (view, place) = lookup(&self.root.buffer_views, "bufferViews", index.value())?;
        let (buffer, _) = lookup(&self.buffers, "buffers", view.buffer.value())?;
        let bytes = slice(buffer, view.byte_offset.unwrap_or_default().0, view.byte_length.0);
        Ok((bytes.ok_or_else(|| place.error("model.pastEnd"))?, view.byte_stride.map(|stride| stride.0)))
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
