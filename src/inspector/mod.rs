//! What the inspector shows, worked out from the plan that the renderer was given, so that the two cannot disagree.

pub mod code;
pub mod diagnosis;
pub mod history;
mod identifiers;
mod javascript;
mod maps;
mod syntax;
pub mod take_home;
pub mod webgl;

use serde::Serialize;

use crate::base::names::Named;
use crate::base::text::Text;
use crate::passes::{forward, mipmap};
use crate::plan::Context;
use crate::plan::pipeline::Stage;
use crate::plan::reflection::StageKind;
use crate::plan::{ComputePass, DrawKind, DrawState, FramePlan, RenderPass, Texture};
use crate::scene::{AlphaMode, SurfaceKind, Topology};

#[derive(Serialize)]
pub struct PassReport {
    pub name: Text,
    pub attachments: Vec<AttachmentReport>,
    /// A model's textures, for the pass that shades it.
    pub maps: Vec<maps::MapsReport>,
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
    pub label: Text,
    /// Words for the first kind of surface that it draws.
    pub surface: Vec<&'static str>,
    pub javascript: String,
    pub rust: String,
    /// The name and source of each module.
    pub wgsl: Vec<(&'static str, String)>,
    pub stages: Vec<StageReport>,
    /// The lines of `javascript`, and the WebGL2 calls for the same state, each with the field that it is about.
    pub lines: Vec<webgl::Line>,
    pub webgl2: Vec<webgl::Line>,
}

/// What naga needs to translate a stage.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct StageReport {
    pub stage: StageKind,
    /// An index into `wgsl`.
    pub module: usize,
    pub entry_point: Option<Text>,
    pub constants: Vec<(Text, f64)>,
}

impl StageReport {
    fn new(kind: StageKind, module: usize, stage: &Stage) -> Self {
        Self { stage: kind, module, entry_point: stage.entry_point.clone(), constants: stage.constants.clone() }
    }
}

/// In the order in which each name first comes.
pub fn report(context: Context, plan: &FramePlan, size: [u32; 2]) -> Vec<PassReport> {
    let names = plan
        .all_passes()
        .flat_map(|pass| pass.compute.iter().map(|it| &it.name).chain((!pass.is_unlisted).then_some(&pass.name)));
    let mut reports: Vec<PassReport> = Vec::new();
    for name in names.cloned() {
        if reports.iter().any(|known| known.name == name) {
            continue;
        }
        let passes: Vec<_> = plan.all_passes().filter(|pass| pass.name == name && !pass.is_unlisted).collect();
        let mut pipelines = pipelines(&passes);
        for pass in plan.compute_passes().filter(|pass| pass.name == name) {
            if pipelines.iter().all(|known| known.label != pass.pipeline.label) {
                pipelines.push(compute(pass));
            }
        }
        // A second round of occlusion only goes on with what the first began.
        let described = if plan.visibility.is_some() { passes.first() } else { passes.last() };
        let attachments = described.map(|pass| attachments(context, pass, size)).unwrap_or_default();
        let maps = if name == forward::NAME { maps::report(context) } else { Vec::new() };
        reports.push(PassReport { name, attachments, maps, pipelines });
    }
    reports
}

fn compute(pass: &ComputePass) -> PipelineReport {
    let [javascript, rust] = code::compute(&pass.pipeline);
    let wgsl = vec![(pass.pipeline.compute.module.name, pass.pipeline.compute.source())];
    let (stages, lines) =
        (vec![StageReport::new(StageKind::Compute, 0, &pass.pipeline.compute)], code::descriptor_lines(&javascript));
    PipelineReport {
        label: pass.pipeline.label.clone(),
        surface: vec![],
        javascript,
        rust,
        wgsl,
        stages,
        lines,
        webgl2: vec![],
    }
}

pub fn attachments(context: Context, pass: &RenderPass, output_size: [u32; 2]) -> Vec<AttachmentReport> {
    let colors = pass.colors.iter().map(|color| (false, color.texture.clone(), color.clear.is_none()));
    let depth = pass.depth.as_ref().map(|depth| (true, Texture::Target(depth.target.clone()), depth.is_loaded()));
    let report = |(depth, texture, loaded)| {
        let (format, size, samples) = match texture {
            Texture::Output => (context.capabilities.canvas_format, output_size, 1),
            Texture::Target(target) => (target.format, target.size.given(output_size), target.samples),
            Texture::Level(target, _) => (target.format, target.size.given(output_size), 1),
            // The picture is of the foremost texture's whole chain.
            Texture::Scene { .. } => {
                let texture = context.scene.textures[mipmap::foremost_drawn_texture(context) as usize];
                let image = context.scene.image_of(&texture);
                (texture.format(), [image.width, image.height], 1)
            }
        };
        AttachmentReport { depth, format: format.name(), size, samples, loaded }
    };
    colors.chain(depth).map(report).collect()
}

fn pipelines(passes: &[&RenderPass]) -> Vec<PipelineReport> {
    let mut distinct: Vec<(&DrawState, Option<SurfaceKind>)> = Vec::new();
    for draw in passes.iter().flat_map(|pass| &pass.draws) {
        let uses: Vec<_> = match &draw.kind {
            DrawKind::Scene { states, .. } => states.iter().map(|(surface, state)| (state, Some(*surface))).collect(),
            _ => draw.states().into_iter().map(|state| (state, None)).collect(),
        };
        for (state, surface) in uses {
            if distinct.iter().all(|(known, _)| known.pipeline != state.pipeline) {
                distinct.push((state, surface));
            }
        }
    }
    distinct.into_iter().map(|(state, surface)| pipeline(state, surface)).collect()
}

fn pipeline(state: &DrawState, surface: Option<SurfaceKind>) -> PipelineReport {
    let pipeline = &state.pipeline;
    let (vertex, fragment) = (&pipeline.vertex.stage, pipeline.fragment.as_ref().map(|block| &block.stage));
    let modules = Vec::from_iter([vertex].into_iter().chain(fragment.filter(|it| !it.has_module_of(vertex))));
    let fragment = fragment.map(|stage| StageReport::new(StageKind::Fragment, modules.len() - 1, stage));
    let javascript = code::javascript(pipeline);
    PipelineReport {
        label: pipeline.label.clone(),
        surface: surface.map(surface_words).unwrap_or_default(),
        lines: code::descriptor_lines(&javascript),
        javascript,
        rust: code::rust(pipeline),
        wgsl: modules.iter().map(|stage| (stage.module.name, stage.source())).collect(),
        stages: [StageReport::new(StageKind::Vertex, 0, vertex)].into_iter().chain(fragment).collect(),
        webgl2: webgl::calls(state),
    }
}

/// Each is `surface.<word>` in the locale files.
pub fn surface_words(surface: SurfaceKind) -> Vec<&'static str> {
    let words = [
        (surface.ground, "ground"),
        (surface.alpha == AlphaMode::Opaque && !surface.layers.transmission, "opaque"),
        (surface.layers.transmission, "glass"),
        (surface.alpha == AlphaMode::CutOut, "cutOut"),
        (surface.alpha == AlphaMode::Blend, "blended"),
        (surface.partly_solid, "partlySolid"),
        (!surface.closed && !surface.ground, "open"),
        (surface.detailed && surface.alpha == AlphaMode::Opaque && !surface.normal_mapped, "textured"),
        (surface.normal_mapped, "normalMapped"),
        (surface.layers.specular, "specular"),
        (surface.layers.iridescence, "iridescent"),
        (surface.layers.sheen, "sheen"),
        (surface.layers.clearcoat, "clearcoat"),
        (surface.flat_shaded, "flat"),
        (surface.double_sided, "doubleSided"),
        (surface.mirrored, "mirrored"),
        (surface.unlit, "unlit"),
        (surface.topology == Topology::Lines, "lines"),
        (surface.topology == Topology::Points, "points"),
    ];
    words.into_iter().filter(|(applies, _)| *applies).map(|(_, word)| word).collect()
}
