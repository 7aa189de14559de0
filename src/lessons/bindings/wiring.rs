//! What the first draw binds to each of the shader's variables, and the bytes of its struct. Both are read from the plan.

use serde::Serialize;

use super::planets::MEMBERS;
use super::{PACKING, SHADER};
use crate::base::message::Message;
use crate::lessons::queries::{Query, answer};
use crate::plan::uniforms::Uniforms;
use crate::plan::{Context, DrawState, Resource};
use crate::scene::uniforms::FrameUniforms;

pub const QUERY: Query = Query {
    name: "wiring",
    run: |bench, _| {
        let plan = bench.lesson_plan();
        let first = plan.passes.iter().flat_map(|pass| pass.states()).next();
        let wiring = first.and_then(|state| wiring(bench.context(), state));
        answer(async { Ok(wiring) })
    },
};

#[derive(Serialize)]
struct Wiring {
    /// By group, and then by binding.
    groups: Vec<Vec<Slot>>,
    /// The struct's buffer, four bytes at a time.
    floats: Vec<Float>,
}

#[derive(Serialize)]
struct Slot {
    resource: Message,
    variable: String,
}

#[derive(Serialize)]
struct Float {
    value: f32,
    /// The name of the number that was written here.
    written: Option<&'static str>,
    /// The member that the shader reads here. Padding has none.
    member: Option<&'static str>,
}

fn wiring(context: Context, state: &DrawState) -> Option<Wiring> {
    let source = SHADER.source();
    let groups = state.groups.iter().enumerate().map(|(group, contents)| {
        let slot = |(binding, resource)| {
            Some(Slot { resource: describe(resource)?, variable: variable_at(&source, group, binding)?.into() })
        };
        contents.resources().iter().enumerate().filter_map(slot).collect()
    });
    let Resource::Uniforms(planet) = state.groups.last()?.resources().first()? else { return None };
    Some(Wiring { groups: groups.collect(), floats: floats(context, planet) })
}

/// The name in a line such as `@group(1) @binding(2) var reader: sampler;`.
fn variable_at(source: &str, group: usize, binding: usize) -> Option<&str> {
    let (_, declaration) = source.split_once(&format!("@group({group}) @binding({binding})"))?;
    declaration.split(':').next()?.split(' ').next_back()
}

fn describe(resource: &Resource) -> Option<Message> {
    Some(match resource {
        Resource::Uniforms(uniforms) => Message::new("wiring.buffer").number("bytes", uniforms.bytes.len() as f64),
        Resource::Texture(texture) => Message::new("wiring.texture").text("name", &texture.target()?.name),
        Resource::Sampler(name, _) => Message::new("wiring.sampler").text("name", name),
        _ => return None,
    })
}

fn floats(context: Context, uniforms: &Uniforms) -> Vec<Float> {
    let mut bytes = uniforms.bytes.clone();
    let frame = FrameUniforms::new(context.settings, &context.scene.fit, context.size);
    uniforms.for_each_feed(context.settings, &frame, |offset, fed| {
        bytes[offset as usize..][..fed.len()].copy_from_slice(fed);
    });
    let float = |(&word, offset): (&[u8; 4], usize)| Float {
        value: f32::from_le_bytes(word),
        written: context.settings.get(PACKING).offsets().find(|&(_, at)| at == offset).map(|(name, _)| name),
        member: MEMBERS
            .iter()
            .find(|(_, start, names)| (*start..start + 4 * names.len()).contains(&offset))
            .map(|it| it.0),
    };
    bytes.as_chunks().0.iter().zip((0..).step_by(4)).map(float).collect()
}
