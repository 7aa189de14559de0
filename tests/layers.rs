//! The layers of `src/`, checked against the source itself.

use std::fs;
use std::path::Path;

/// Each may import only those before it.
const LAYERS: [&str; 15] = [
    "base",
    "scene",
    "plan",
    "rules",
    "passes",
    "gpu",
    "import",
    "wgsl",
    "sandbox",
    "inspector",
    "measure",
    "lessons",
    "figure",
    "grading",
    "web",
];

fn may_import(layer: &str, other: &str) -> bool {
    let rank = |name| LAYERS.iter().position(|&known| known == name);
    match (layer, other) {
        ("gpu", "rules" | "passes") | ("wgsl", "import") => false,
        _ => rank(other).is_some() && rank(other) <= rank(layer),
    }
}

/// Each file's module path, and its code without comments.
fn modules(folder: &Path, parent: &[String]) -> Vec<(Vec<String>, String)> {
    let mut found = Vec::new();
    for entry in fs::read_dir(folder).unwrap() {
        let file = entry.unwrap().path();
        let name = file.file_stem().unwrap().to_str().unwrap().to_owned();
        let path =
            Vec::from_iter(parent.iter().cloned().chain(Some(name).filter(|name| name != "mod" && name != "lib")));
        if file.is_dir() {
            found.extend(modules(&file, &path));
        } else if file.extension().is_some_and(|extension| extension == "rs") {
            let source = fs::read_to_string(&file).unwrap();
            found.push((
                path,
                source.lines().filter(|line| !line.trim_start().starts_with("//")).collect::<Vec<_>>().join("\n"),
            ));
        }
    }
    found
}

fn all_modules() -> Vec<(Vec<String>, String)> {
    modules(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src"), &[])
}

/// Words, and every other character that is not a space.
fn tokens(code: &str) -> Vec<&str> {
    let is_word = |character: char| character.is_alphanumeric() || character == '_';
    let (mut rest, mut found) = (code.trim_start(), Vec::new());
    while let Some(first) = rest.chars().next() {
        let end = if is_word(first) { rest.find(|it| !is_word(it)).unwrap_or(rest.len()) } else { first.len_utf8() };
        found.push(&rest[..end]);
        rest = rest[end..].trim_start();
    }
    found
}

/// The top-level modules that a path leads into, from a module that is `depth` below the crate's root.
fn follow<'a>(path: &[&'a str], depth: usize) -> Vec<&'a str> {
    match path {
        ["super", ":", ":", rest @ ..] => follow(rest, depth - 1),
        ["{", rest @ ..] => {
            let (mut found, mut nesting) = (follow(rest, depth), 0);
            for (index, &token) in rest.iter().enumerate() {
                match token {
                    "{" => nesting += 1,
                    "}" if nesting == 0 => break,
                    "}" => nesting -= 1,
                    "," if nesting == 0 => found.extend(follow(&rest[index + 1..], depth)),
                    _ => {}
                }
            }
            found
        }
        [name, ..] if depth == 0 && *name != "}" => vec![name],
        _ => Vec::new(),
    }
}

fn imported_layers(code: &str, depth: usize) -> Vec<&str> {
    let tokens = tokens(code);
    let from = |start: usize| match &tokens[start..] {
        _ if tokens[..start].ends_with(&[":", ":"]) => Vec::new(),
        ["crate", ":", ":", rest @ ..] => follow(rest, 0),
        path @ ["super", ":", ":", ..] => follow(path, depth),
        _ => Vec::new(),
    };
    (0..tokens.len()).flat_map(from).collect()
}

#[test]
fn paths_of_every_shape_are_read() {
    assert_eq!(imported_layers("use crate::{a::{x, y}, b, c::z,}; fn f(_: crate::d::T) {}", 2), ["a", "b", "c", "d"]);
    assert_eq!(imported_layers("use super::x; use super::super::a; use super::{y, super::b::z};", 2), ["a", "b"]);
    assert_eq!(imported_layers("pub(crate) use super::*; pub(super) use {crate::a::x, std::rc};", 1), ["*", "a"]);
}

#[test]
fn a_layer_imports_only_those_before_it() {
    for (path, code) in all_modules() {
        let Some(layer) = path.first() else { continue };
        assert!(LAYERS.contains(&layer.as_str()), "{layer} is not a layer");
        for other in imported_layers(&code, path.len()) {
            assert!(may_import(layer, other), "{} imports {other}", path.join("::"));
        }
    }
}

#[test]
fn only_the_bindings_depend_on_the_build() {
    for (path, code) in all_modules().iter().filter(|(path, _)| path.first().is_none_or(|layer| layer != "web")) {
        for pair in tokens(code).windows(2) {
            let is_target = !path.is_empty() && pair == ["target_arch", "="];
            assert!(
                !is_target && !matches!(pair, ["feature", "="] | ["cfg" | "cfg_select", "!"]),
                "{}: {pair:?}",
                path.join("::")
            );
        }
    }
}

/// A lesson that wants another default, or other choices, derives its setting from the one that exists.
#[test]
fn each_key_is_declared_once() {
    let mut keys = Vec::new();
    for (path, code) in all_modules() {
        for constructor in ["Setting::new(", "Setting::choice(", " whole(", " bits("] {
            for (start, _) in code.match_indices(constructor) {
                let key = code[start + constructor.len()..].split([',', ')']).next().unwrap().trim();
                if key.starts_with('"') {
                    assert!(!keys.contains(&key.to_owned()), "{key} is declared twice");
                    keys.push(key.to_owned());
                } else {
                    // A key that is not spelt out could be another setting's.
                    assert_ne!(path[0], "lessons", "{key} in {}", path.join("::"));
                }
            }
        }
    }
    assert!(keys.len() > 100);
}
