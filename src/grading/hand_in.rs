//! A student's file. `www/panels/task/hand-in.js` writes it, and `tests/stored/hand-in-1.json` is an example.
//!
//! Only the name and the answers' settings are read. A verdict, a goal or a limit in it would be the student's word.

use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::Value as Json;

use crate::base::message::{Message, Result};

const FORMAT: &str = "pipeline-lab hand-in";
const VERSION: u32 = 1;
/// As text, a hand-in is Base64 between these, since a learning system's editor would change quotes and spaces.
const TEXT_MARKS: (&str, char) = ("[pipeline-lab:", ']');
pub const MAX_FILE_BYTES: usize = 8 << 20;
const MAX_NAME_LENGTH: usize = 200;

#[derive(Debug, PartialEq)]
pub struct HandIn {
    pub name: String,
    /// Each task's identity, with the answer as JSON.
    pub answers: Vec<(String, String)>,
}

impl HandIn {
    /// A saved file has one. A text or a web page has as many as were pasted into it. There is always one result at least.
    pub fn all_in(file: &[u8]) -> Vec<Result<Self>> {
        let text = decoded(file);
        let text = text.trim_start_matches('\u{feff}');
        let whole = Self::read(text.as_bytes());
        if whole.is_ok() {
            return vec![whole];
        }
        // A word processor puts tags even within the mark. But in plain text, what looks like a tag may hold a hand-in.
        let plain = without_tags(text);
        let count = |text: &str| text.matches(TEXT_MARKS.0).count();
        let text = if count(&plain) > count(text) { &plain } else { text };
        if count(text) == 0 {
            return vec![whole];
        }
        text.split(TEXT_MARKS.0).skip(1).map(Self::from_pasted).collect()
    }

    fn from_pasted(text: &str) -> Result<Self> {
        let (encoded, _) = text.split_once(TEXT_MARKS.1).ok_or(damaged())?;
        // An editor may have broken the line, with tags or with spaces of any kind.
        let mut encoded = without_references(&without_tags(encoded));
        encoded.retain(|character| character.is_ascii_graphic());
        Self::read(&BASE64_STANDARD.decode(encoded).map_err(|_| damaged())?)
    }

    fn read(json: &[u8]) -> Result<Self> {
        let json: Json = serde_json::from_slice(json).map_err(|_| damaged())?;
        if json["format"] != FORMAT {
            return Err(damaged());
        }
        if json["version"] != VERSION {
            return Err(Message::new("grade.otherVersion"));
        }
        let answer = |answer: &Json| {
            let settings = answer.get("settings").filter(|settings| settings.is_object())?;
            Some((answer["task"].as_str()?.to_owned(), settings.to_string()))
        };
        let answers = json["answers"].as_array().and_then(|all| all.iter().map(answer).collect());
        let (name, answers) = json["name"].as_str().zip(answers).ok_or(damaged())?;
        let words = name.split(|character: char| character.is_whitespace() || character.is_control());
        let name = Vec::from_iter(words.filter(|word| !word.is_empty())).join(" ");
        Ok(Self { name: name.chars().take(MAX_NAME_LENGTH).collect(), answers })
    }
}

/// Some editors save UTF-16, and then start with a byte order mark.
fn decoded(file: &[u8]) -> String {
    match file {
        [0xff, 0xfe, rest @ ..] => String::from_utf16le_lossy(rest),
        [0xfe, 0xff, rest @ ..] => String::from_utf16be_lossy(rest),
        _ => String::from_utf8_lossy(file).into(),
    }
}

fn without_tags(html: &str) -> String {
    let mut parts = html.split('<');
    let first = parts.next();
    first.into_iter().chain(parts.map(|part| part.split_once('>').map_or(part, |(_, after)| after))).collect()
}

/// Reads character references such as `&#43;`. Any that is not part of Base64, such as `&nbsp;`, may be left out.
fn without_references(html: &str) -> String {
    let character = |name: &str| match name {
        "plus" => Some('+'),
        "sol" => Some('/'),
        "equals" => Some('='),
        _ => {
            let number = name.strip_prefix('#')?;
            let code = number.strip_prefix(['x', 'X']).map_or(number.parse(), |hex| u32::from_str_radix(hex, 16));
            char::from_u32(code.ok()?)
        }
    };
    let mut text = String::new();
    for part in html.split('&') {
        let (name, after) = part.split_once(';').unwrap_or(("", part));
        text.extend(character(name));
        text.push_str(after);
    }
    text
}

fn damaged() -> Message {
    Message::new("grade.damaged")
}

/// Whether it is one of the files that an operating system adds to a folder or an archive.
pub fn is_clutter(path: &str) -> bool {
    path.split(['/', '\\'])
        .any(|part| part.starts_with("._") || ["__MACOSX", ".DS_Store", "Thumbs.db", "desktop.ini"].contains(&part))
}
