//! Finds the JSON in a `.glb` or `.gltf` by its content, or says what the file is instead.

use std::ops::Range;

use gltf::json::deserialize::from_slice;

use super::json::{Asset, Header, Root};
use crate::base::message::{Message, Result};

const GLB_HEADER_BYTES: usize = 12;
const CHUNK_HEADER_BYTES: usize = 8;

/// Gives the JSON, and where in the file the binary chunk lies.
pub fn parse(file: &[u8]) -> Result<(Root, Option<Range<usize>>)> {
    if !file.starts_with(b"glTF") {
        return Ok((parse_json(file)?, None));
    }
    let word = |at: usize| Some(u32::from_le_bytes(*file.get(at..)?.first_chunk()?) as usize);
    let end = match (word(4), word(8)) {
        (Some(version), Some(_)) if version != 2 => return Err(unsupported_version(&format!("{version}.0"))),
        (_, Some(length)) if (GLB_HEADER_BYTES..=file.len()).contains(&length) => length,
        _ => return Err(Message::new("model.truncated")),
    };
    // Each chunk is its length, its type and its bytes. glTF says to pass over the types that it does not know.
    let (mut json, mut binary, mut at) = (None, None, GLB_HEADER_BYTES);
    while at + CHUNK_HEADER_BYTES <= end && (json.is_none() || binary.is_none()) {
        let start = at + CHUNK_HEADER_BYTES;
        let length = word(at).filter(|&length| length <= end - start).ok_or(Message::new("model.damaged"))?;
        match &file[at + 4..start] {
            b"JSON" => json = json.or(Some(start..start + length)),
            b"BIN\0" => binary = binary.or(Some(start..start + length)),
            _ => {}
        }
        at = start + length;
    }
    Ok((parse_json(&file[json.ok_or(Message::new("model.damaged"))?])?, binary))
}

fn parse_json(file: &[u8]) -> Result<Root> {
    let json = file.strip_prefix("\u{feff}".as_bytes()).unwrap_or(file);
    let text = json.trim_ascii_start();
    // Someone who has edited the file may have put a comment first, and the JSON's error then points at it.
    let is_json = [&b"{"[..], b"//", b"/*"].iter().any(|start| text.starts_with(start))
        || (text.starts_with(b"#") && text.trim_ascii_end().ends_with(b"}") && other_format(text).is_none());
    if !is_json {
        if let Some(format) = other_format(text) {
            return Err(Message::new("model.otherFormat").text("format", format));
        }
        return Err(Message::new(match text {
            [] => "model.emptyFile",
            [b'<', ..] => "model.html",
            _ if text.starts_with(b"version https://git-lfs") => "model.lfsPointer",
            _ => "model.notGltf",
        }));
    }
    let root: Root = from_slice(json).or_else(|_| from_slice(&with_plain_integers(json))).map_err(|error| {
        let version = from_slice::<Header>(json).ok().and_then(|header| header.asset).as_ref().map(check_version);
        version.and_then(Result::err).unwrap_or_else(|| Message::new("model.json").text("reason", &error.to_string()))
    })?;
    check_version(root.asset.as_ref().ok_or(Message::new("model.notGltf"))?)?;
    Ok(root)
}

/// glTF lets an integer be written as `3.0` or `3e0`, which serde takes only for a float.
fn with_plain_integers(mut text: &[u8]) -> Vec<u8> {
    let (mut plain, mut in_string) = (Vec::with_capacity(text.len()), false);
    while let Some(&first) = text.first() {
        let length = match first {
            b'\\' => text.len().min(2),
            b'-' | b'0'..=b'9' if !in_string => {
                text.iter().take_while(|byte| b"+-.0123456789eE".contains(byte)).count()
            }
            _ => 1,
        };
        let token;
        (token, text) = text.split_at(length);
        in_string ^= first == b'"';
        let number = (3..400).contains(&length).then(|| from_slice::<f64>(token).ok()).flatten();
        match number.filter(|&number| number == number as u32 as f64) {
            // Padded, so that an error's column stays right.
            Some(whole) => plain.extend(format!("{:length$}", whole as u32).bytes()),
            None => plain.extend_from_slice(token),
        }
    }
    plain
}

fn other_format(file: &[u8]) -> Option<&'static str> {
    const STARTS: &[(&[u8], &str)] = &[
        (b"Kaydara FBX", "FBX"),
        (b"; FBX", "FBX"),
        (b"BLENDER", "Blender"),
        (b"solid", "STL"),
        (b"ply", "PLY"),
        (b"#usda", "USD"),
        (b"PXR-USDC", "USD"),
        (b"\x89PNG", "PNG"),
        (b"\xff\xd8\xff", "JPEG"),
        (b"\xabKTX 20", "KTX2"),
        (b"GIF8", "GIF"),
        (b"\xff\xfe{\0", "UTF-16"),
        (b"%PDF", "PDF"),
        (b"Rar!", "RAR"),
        (b"7z\xbc\xaf", "7z"),
        (b"\x1f\x8b", "gzip"),
    ];
    let is_obj = || {
        file.split(|&byte| byte == b'\n').take(200).any(|line| line.starts_with(b"v ") || line.starts_with(b"mtllib "))
    };
    STARTS
        .iter()
        .find(|(start, _)| file.starts_with(start))
        .map(|(_, name)| *name)
        .or_else(|| (file.get(8..15) == Some(b"WEBPVP8")).then_some("WebP"))
        .or_else(|| is_obj().then_some("OBJ"))
}

fn check_version(asset: &Asset) -> Result<()> {
    match &asset.min_version {
        Some(needed) if needed != "2.0" => Err(unsupported_version(needed)),
        _ if !asset.version.starts_with("2.") => Err(unsupported_version(&asset.version)),
        _ => Ok(()),
    }
}

fn unsupported_version(version: &str) -> Message {
    Message::new("model.version").text("version", version)
}
