//! A reader's own frame: JSON5 in WebGPU's field names, which `docs/sandbox.md` describes.
//!
//! The text is parsed to a tree, checked against the `format`, given the values of its `controls`, and lowered to a plan
//! with the help of the shader's reflection.
//!
//! From there on it is a plan like any other. Reading takes no worker, so a frame's controls exist as soon as it is set.

mod check;
mod controls;
pub mod format;
mod lower;
mod mistake;
mod node;
mod path;
mod text;

use controls::Control;
pub use lower::{CANVAS, MAX_BYTES, Mesh};
use mistake::Mistake;
use node::Node;
use serde_json::Value as Json;

use crate::base::settings::{Change, Declaration, Settings, Value};
use crate::base::text::Text;
use crate::plan::{Context, FramePlan};
use crate::rules::{Detail, Problem};
pub use crate::wgsl::FRAME;
use crate::wgsl::normalized;

/// A frame whose keys and values all have the right shape. Its names may still lead nowhere.
struct Frame {
    tree: Json,
    controls: Vec<Control>,
}

impl Frame {
    fn read(text: &str) -> Result<Self, Vec<Mistake>> {
        let tree = text::parse(&normalized(text)).map_err(|mistake| vec![mistake])?;
        check::shape(&tree)?;
        let controls = controls::read(&Node::root(&tree))?;
        Ok(Self { tree, controls })
    }
}

/// The settings that its `controls` add. `None` if it cannot be read.
pub fn declarations(frame: &str) -> Option<Vec<Declaration>> {
    Some(Frame::read(frame).ok()?.controls.into_iter().map(|control| control.declaration).collect())
}

/// Whether a setting's key is a path into a frame.
pub fn is_path(key: &str) -> bool {
    let format::Shape::Object(sections) = format::FRAME else { return false };
    sections.iter().any(|section| key.strip_prefix(section.key).is_some_and(|rest| rest.starts_with(['.', '['])))
}

/// The `src` of each texture that has one.
pub fn image_sources(frame: &str) -> Vec<Text> {
    let Ok(Frame { tree, .. }) = Frame::read(frame) else { return Vec::new() };
    let textures = Node::root(&tree).get("textures").entries();
    textures.filter_map(|(_, texture)| Some(texture.get("src").text()?.to_owned().into())).collect()
}

/// There are no mistakes to give while the shader's reflection, or an image, has yet to arrive.
fn try_plan(context: Context) -> Result<FramePlan, Vec<Mistake>> {
    let Frame { mut tree, controls } = Frame::read(&context.settings.get(FRAME))?;
    controls::apply(&controls, context.settings, &mut tree);
    lower::plan(context, &Node::root(&tree), &controls)
}

/// A black picture where the frame cannot be drawn. [`explain`] says why.
pub fn plan(context: Context) -> FramePlan {
    try_plan(context).unwrap_or_else(|_| lower::blank())
}

/// Adds the mistakes of the frame in the settings, if they have one, and finds the lines at which rules are broken.
/// `plan` is the one that was made from those settings.
pub fn explain(context: Context, plan: &FramePlan, problems: &mut Vec<Problem>) {
    let Some(frame) = context.settings.given(FRAME) else { return };
    // Only a frame that could not be lowered has mistakes.
    let mistakes = if *plan == lower::blank() { try_plan(context).err().unwrap_or_default() } else { Vec::new() };
    if mistakes.is_empty() && problems.is_empty() {
        return;
    }
    let source = normalized(&frame);
    let tree = text::parse(&source).unwrap_or_default();
    for problem in problems.iter_mut().filter(|problem| !problem.fields.is_empty()) {
        let root = Node::root(&tree);
        let nodes: Vec<_> = problem.fields.iter().filter_map(|field| root.find(field).ok()).collect();
        let node = nodes.iter().rfind(|node| node.is_given()).or(nodes.last());
        problem.keys.push(FRAME.key.into());
        problem.detail = node.map(|node| Detail {
            path: node.path.to_string(),
            place: text::place_of(&source, &tree, &node.path, false),
            args: Vec::new(),
        });
    }
    problems.extend(mistakes.into_iter().map(|mistake| mistake.into_problem(&source, &tree, context.settings)));
}

/// Gives the field at `path` a new value: by its control if it has one, and else by editing the frame's text.
pub fn change(settings: &Settings, path: &str, value: Value) -> Option<Change> {
    if let Some(control) = settings.declarations().iter().find(|it| it.key == path && it.allows(&value)) {
        return Some((control.key.clone(), value));
    }
    let source = normalized(&settings.given(FRAME)?);
    let tree = text::parse(&source).ok()?;
    let path = Node::root(&tree).find(path).ok()?.path;
    // A whole number is written as one, and not as `15.0`.
    let value = match value {
        Value::Number(number) if number.fract() == 0.0 => serde_json::json!(number as i64),
        value => serde_json::json!(value),
    };
    Some(FRAME.to(text::with_value(&source, &tree, &path, &value)?.into()))
}
