//! What the inspector shows, worked out from the plan that the renderer was given, so that the two cannot disagree.

pub mod code;
pub mod comparison;
pub mod history;
mod syntax;
pub mod take_home;

use serde::Serialize;

use crate::passes::Context;
use crate::pipeline::PipelineDescription;
use crate::pipeline::names::Named;
use crate::plan::{Draw, FramePlan, RenderPass, Texture};
use crate::scene::{AlphaMode, Surface};

#[derive(Serialize)]
pub struct PassReport {
    pub name: &'static str,
    pub attachments: Vec<AttachmentReport>,
    pub pipelines: Vec<PipelineReport>,
}

#[derive(Serialize)]
pub struct AttachmentReport {
    pub depth: bool,
    pub format: &'static str,
    pub size: [u32; 2],
    pub samples: u32,
    /// It starts from what an earlier pass drew.
    pub loaded: bool,
}

#[derive(Serialize)]
pub struct PipelineReport {
    pub label: &'static str,
    /// Words for the first kind of surface that it draws.
    pub surface: Vec<&'static str>,
    pub javascript: String,
    pub rust: String,
    /// The name and source of each module.
    pub wgsl: Vec<(&'static str, String)>,
}

pub fn report(context: Context, plan: &FramePlan, size: [u32; 2]) -> Vec<PassReport> {
    let groups = [&plan.setup, &plan.passes].into_iter().flat_map(|passes| passes.chunk_by(|a, b| a.name == b.name));
    let report = |passes: &[RenderPass]| PassReport {
        name: passes[0].name,
        attachments: attachments(context, &passes[passes.len() - 1], size),
        pipelines: pipelines(passes),
    };
    groups.map(report).collect()
}

fn attachments(context: Context, pass: &RenderPass, output_size: [u32; 2]) -> Vec<AttachmentReport> {
    let colors = pass.colors.iter().map(|color| (false, color.texture, color.clear.is_none()));
    let depth = pass.depth.map(|depth| (true, Texture::Target(depth.target), depth.clear.is_none()));
    let report = |(depth, texture, loaded)| {
        let (format, size, samples) = match texture {
            Texture::Output => (context.capabilities.canvas_format, output_size, 1),
            Texture::Target(target) => (target.format, target.size.given(output_size), target.samples),
            // The picture is of the foremost texture's whole chain.
            Texture::Scene { index, .. } => {
                let texture =
                    context.scene.textures[crate::passes::mipmap::foremost_texture(context).unwrap_or(index) as usize];
                let image = context.scene.images[texture.image as usize];
                (texture.format(), [image.width, image.height], 1)
            }
        };
        AttachmentReport { depth, format: format.name(), size, samples, loaded }
    };
    colors.chain(depth).map(report).collect()
}

fn pipelines(passes: &[RenderPass]) -> Vec<PipelineReport> {
    let mut distinct: Vec<(&PipelineDescription, Option<Surface>)> = Vec::new();
    for draw in passes.iter().flat_map(|pass| &pass.draws) {
        let uses = match draw {
            Draw::Direct { state, .. } => vec![(&state.pipeline, None)],
            Draw::Scene { states, .. } => {
                states.iter().map(|(surface, state)| (&state.pipeline, Some(*surface))).collect()
            }
        };
        for (pipeline, surface) in uses {
            if distinct.iter().all(|(known, _)| *known != pipeline) {
                distinct.push((pipeline, surface));
            }
        }
    }
    let report = |(pipeline, surface): (&PipelineDescription, Option<Surface>)| {
        let mut modules = vec![pipeline.vertex.stage.module];
        modules.extend(pipeline.fragment.as_ref().map(|block| block.stage.module));
        modules.dedup();
        PipelineReport {
            label: pipeline.label,
            surface: surface.map(surface_words).unwrap_or_default(),
            javascript: code::javascript(pipeline, "pipeline"),
            rust: code::rust(pipeline),
            wgsl: modules.iter().map(|module| (module.name, module.source())).collect(),
        }
    };
    distinct.into_iter().map(report).collect()
}

/// Each is `surface.<word>` in the locale files.
pub fn surface_words(surface: Surface) -> Vec<&'static str> {
    let words = [
        (surface.ground, "ground"),
        (surface.alpha == AlphaMode::Opaque, "opaque"),
        (surface.alpha == AlphaMode::CutOut, "cutOut"),
        (surface.alpha == AlphaMode::Blend, "blended"),
        (!surface.closed && !surface.ground, "open"),
        (surface.detailed && surface.alpha == AlphaMode::Opaque && !surface.normal_mapped, "textured"),
        (surface.normal_mapped, "normalMapped"),
        (surface.flat_shaded, "flat"),
        (surface.double_sided, "doubleSided"),
        (surface.mirrored, "mirrored"),
    ];
    words.into_iter().filter(|(applies, _)| *applies).map(|(_, word)| word).collect()
}
