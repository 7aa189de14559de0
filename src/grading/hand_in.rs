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
        let text = String::from_utf8_lossy(file);
        let text = text.trim_start_matches('\u{feff}');
        let whole = Self::read(text.as_bytes());
        if whole.is_ok() || !text.contains(TEXT_MARKS.0) {
            return vec![whole];
        }
        text.split(TEXT_MARKS.0).skip(1).map(Self::from_pasted).collect()
    }

    fn from_pasted(text: &str) -> Result<Self> {
        let (encoded, _) = text.split_once(TEXT_MARKS.1).ok_or(damaged())?;
        // An editor may have broken the line, with spaces or with tags.
        let between_tags = encoded.split('<').map(|part| part.split_once('>').map_or(part, |(_, after)| after));
        let encoded: String = between_tags.flat_map(str::split_whitespace).collect();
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

fn damaged() -> Message {
    Message::new("grade.damaged")
}

/// Whether it is one of the files that an operating system adds to a folder or an archive.
pub fn is_clutter(path: &str) -> bool {
    path.split(['/', '\\'])
        .any(|part| part.starts_with("._") || ["__MACOSX", ".DS_Store", "Thumbs.db", "desktop.ini"].contains(&part))
}
