//! From the URIs in a model to the files that the reader gave.

use percent_encoding::percent_decode_str;

use crate::base::message::{Message, Result};

/// The best kind of name that any file has decides. Other formats are listed so that a message can name them.
const ENDINGS: [&[&str]; 4] =
    [&[".glb", ".gltf"], &[".zip"], &[".fbx", ".obj", ".blend", ".stl", ".ply", ".usda", ".usdc"], &[".json", ".txt"]];

/// A file's folded path, read from its end, and its index.
type Entry = (Vec<String>, usize);

/// The files that came with a model. A name may have folders before it.
pub struct Folder {
    names: Vec<String>,
    pub model: usize,
    /// Makes spellings equal that differ only in letter case, or in how accents are composed.
    fold: fn(&str) -> String,
    /// Sorted, so paths that end alike lie together.
    by_ending: Vec<Entry>,
    /// An archive does not say which code page its names are in, so some may not have been read.
    has_unread_names: bool,
}

impl Folder {
    pub fn new(names: Vec<String>, fold: fn(&str) -> String) -> Result<Self> {
        let mut by_ending: Vec<_> = names.iter().map(|name| from_the_end(&fold(name))).zip(0..).collect();
        by_ending.sort();
        let has_unread_names = names.iter().any(|name| name.contains(char::REPLACEMENT_CHARACTER));
        Ok(Self { model: find_model(&names)?, names, fold, by_ending, has_unread_names })
    }

    /// The file whose path ends most like the URI's, taken from the model's folder. Picked files have no folders, so a
    /// name alone is enough.
    pub fn find(&self, uri: &str) -> Result<usize> {
        let decoded = percent_decode_str(uri).decode_utf8_lossy();
        // Some exporters do not escape a percent sign.
        for spelling in [&*decoded, uri] {
            let path = format!("{}/../{spelling}", self.names[self.model]);
            let Some((length, closest)) = self.closest(&from_the_end(&(self.fold)(&path))) else { continue };
            // The exact spelling only breaks a tie.
            let exact = from_the_end(&path);
            for least in (0..=length).rev() {
                let is_exact = |&index: &usize| shared(&exact, &from_the_end(&self.names[index])) >= least;
                let mut matches = closest.iter().map(|&(_, index)| index).filter(is_exact);
                match (matches.next(), matches.next()) {
                    (Some(index), None) => return Ok(index),
                    (Some(_), Some(_)) => return Err(Message::new("model.ambiguousFile").text("name", &decoded)),
                    (None, _) => {}
                }
            }
        }
        let key = if self.has_unread_names && !decoded.is_ascii() { "zip.names" } else { "model.missingFile" };
        Err(Message::new(key).text("name", &decoded))
    }

    /// The most parts that any file's path shares with this one, and those files. One that is the whole path wins.
    fn closest(&self, wanted: &[String]) -> Option<(usize, &[Entry])> {
        let (before, after) = self.by_ending.split_at(self.by_ending.partition_point(|(path, _)| **path < *wanted));
        let neighbours = before.last().into_iter().chain(after.first());
        let length = neighbours.map(|(path, _)| shared(path, wanted)).max().filter(|&length| length > 0)?;
        let equal = after.partition_point(|(path, _)| path == wanted);
        if equal > 0 {
            return Some((length, &after[..equal]));
        }
        let start = before.partition_point(|(path, _)| shared(path, wanted) < length);
        let end = before.len() + after.partition_point(|(path, _)| shared(path, wanted) == length);
        Some((length, &self.by_ending[start..end]))
    }
}

fn shared(a: &[String], b: &[String]) -> usize {
    a.iter().zip(b).take_while(|(a, b)| a == b).count()
}

fn find_model(names: &[String]) -> Result<usize> {
    // macOS leaves a `._` twin beside each file in an archive.
    let real = || (0..names.len()).filter(|&index| !last_part(&names[index]).starts_with("._"));
    let with = |endings: &&[&str]| {
        real()
            .filter(|&index| endings.iter().any(|it| names[index].to_ascii_lowercase().ends_with(it)))
            .collect::<Vec<_>>()
    };
    match ENDINGS.iter().map(with).find(|found| !found.is_empty()).as_deref().unwrap_or_default() {
        &[index] => Ok(index),
        // A lone file is judged by its content, whatever it is called.
        [] if names.len() == 1 => Ok(0),
        [] => Err(Message::new("model.noneChosen")),
        &[first, second, ..] => {
            Err(Message::new("model.several").text("first", &names[first]).text("second", &names[second]))
        }
    }
}

fn last_part(path: &str) -> &str {
    path.rsplit(['/', '\\']).next().unwrap_or(path)
}

/// A path's parts, with its file's name first.
fn from_the_end(path: &str) -> Vec<String> {
    let mut parts = Vec::new();
    for part in path.split(['/', '\\']) {
        match part {
            "" | "." => {}
            ".." => drop(parts.pop()),
            _ => parts.push(part),
        }
    }
    parts.into_iter().rev().map(String::from).collect()
}
