//! A pipeline's shader stages, as WebGL2 will get them.

use pipeline_lab::plan::pipeline::{PipelineDescription, Stage};
use pipeline_lab::plan::reflection::StageKind;
use pipeline_lab::wgsl::tools::glsl;

/// Adds those that `stages` does not have yet.
pub fn collect(stages: &mut Vec<(StageKind, Stage)>, pipeline: &PipelineDescription) {
    let fragment = pipeline.fragment.as_ref().map(|block| (StageKind::Fragment, block.stage.clone()));
    for stage in fragment.into_iter().chain([(StageKind::Vertex, pipeline.vertex.stage.clone())]) {
        if !stages.contains(&stage) {
            stages.push(stage);
        }
    }
}

pub fn assert_translates_to_glsl_es(kind: StageKind, stage: &Stage) {
    let constants: Vec<_> = stage.constants.iter().map(|(name, value)| (name.to_string(), *value)).collect();
    let text = glsl::of_stage(&stage.source(), kind, stage.entry_point.as_deref(), &constants);
    assert!(text.as_ref().is_ok_and(|text| text.starts_with("#version 300 es")), "{:?}: {text:?}", stage.entry_point);
}
