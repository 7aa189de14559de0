//! From the URIs in a model to the files that the reader gave.

use base64::Engine;
use percent_encoding::percent_decode_str;

use super::Place;
use crate::message::{Message, Result};

pub fn find_model(names: &[String]) -> Result<usize> {
    let is_model = |name: &str| [".glb", ".gltf"].iter().any(|ending| name.to_ascii_lowercase().ends_with(ending));
    let models: Vec<_> = (0..names.len()).filter(|&index| is_model(&names[index])).collect();
    match models[..] {
        [index] => Ok(index),
        // A lone file is judged by its content, whatever it is called.
        [] if names.len() == 1 => Ok(0),
        [] => Err(Message::new("model.noneChosen")),
        [first, second, ..] => {
            Err(Message::new("model.several").text("first", &names[first]).text("second", &names[second]))
        }
    }
}

/// A picked file has no folder, so only the last part of the URI counts. Letter case counts only to break a tie.
pub fn find_file(uri: &str, names: &[String]) -> Result<usize> {
    let decoded = percent_decode_str(uri).decode_utf8_lossy();
    let spellings = [file_name(&decoded), file_name(uri)];
    let matching = |same: fn(&str, &str) -> bool| -> Vec<_> {
        (0..names.len()).filter(|&index| spellings.iter().any(|wanted| same(&names[index], wanted))).collect()
    };
    let exact = matching(|name, wanted| name == wanted);
    match (if exact.is_empty() { matching(str::eq_ignore_ascii_case) } else { exact })[..] {
        [index] => Ok(index),
        [] => Err(missing(uri)),
        _ => Err(Message::new("model.ambiguousFile").text("name", spellings[0])),
    }
}

fn file_name(path: &str) -> &str {
    path.rsplit(['/', '\\']).next().unwrap_or(path)
}

pub(super) fn missing(uri: &str) -> Message {
    Message::new("model.missingFile").text("name", &percent_decode_str(uri).decode_utf8_lossy())
}

/// What to call a buffer or an image in a message.
pub(super) fn name_of(uri: Option<&str>, place: Place) -> String {
    uri.filter(|uri| !is_embedded(uri))
        .map_or_else(|| place.name(), |uri| percent_decode_str(uri).decode_utf8_lossy().into())
}

pub(super) fn is_embedded(uri: &str) -> bool {
    uri.starts_with("data:")
}

/// Decoded here because a strict content security policy forbids fetching a `data:` URI.
pub(super) fn decode_embedded(uri: &str) -> Option<Vec<u8>> {
    base64::prelude::BASE64_STANDARD_NO_PAD.decode(uri.split_once(";base64,")?.1.trim_end_matches('=')).ok()
}
