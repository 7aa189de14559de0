//! Every pipeline that a lesson can ask for compiles, for both back ends, with no GPU.

mod support;

use naga::valid::{Capabilities, ModuleInfo, ValidationFlags, Validator};
use naga::{Module, ShaderStage, TypeInner};
use pipeline_lab::lessons::LESSONS;
use pipeline_lab::plan::pipeline::shaders::{self, Shader};
use pipeline_lab::scene::uniforms::FrameUniforms;

fn compile(shader: &Shader) -> (Module, ModuleInfo) {
    let source = shader.source();
    let module =
        naga::front::wgsl::parse_str(&source).unwrap_or_else(|error| panic!("{}", error.emit_to_string(&source)));
    let info = Validator::new(ValidationFlags::all(), Capabilities::empty()).validate(&module);
    let info = info.unwrap_or_else(|error| panic!("{}", error.emit_to_string(&source)));
    (module, info)
}

#[test]
fn every_stage_translates_to_glsl_es() {
    let mut stages = Vec::new();
    for plan in LESSONS.iter().flat_map(|lesson| support::plans_one_change_away(lesson)) {
        for pipeline in plan.all_passes().flat_map(|pass| pass.states()).map(|state| &state.pipeline) {
            support::stages::collect(&mut stages, pipeline);
        }
    }
    assert!(stages.len() > 40);

    for (kind, stage) in stages {
        support::stages::assert_translates_to_glsl_es(kind, &stage);
    }
}

#[test]
fn the_frame_struct_is_laid_out_as_in_rust() {
    let (module, _) = compile(&shaders::SKY);
    let (_, frame) = module.types.iter().find(|(_, ty)| ty.name.as_deref() == Some("Frame")).unwrap();
    let TypeInner::Struct { members, span } = &frame.inner else { panic!("not a struct") };
    assert_eq!(*span as usize, size_of::<FrameUniforms>());

    macro_rules! offsets {
        ($($field:ident)*) => { [$((stringify!($field), std::mem::offset_of!(FrameUniforms, $field))),*] };
    }
    let in_rust = offsets!(
        clip_from_world light_clip_from_world light_clip_from_world_normal ray_from_ndc eye exposure toward_sun
        shadow_lift background near_far model_depths viewport shadow_texel ground_radius shadow_used
        max_shadow_slope crop
    );
    let in_wgsl: Vec<_> =
        members.iter().map(|member| (member.name.as_deref().unwrap(), member.offset as usize)).collect();
    assert_eq!(in_wgsl, in_rust);
}

#[test]
fn the_inputs_that_the_rules_know_of_are_the_shaders_own() {
    let shader = &pipeline_lab::lessons::descriptor::SHADER;
    for entry in compile(shader).0.entry_points.iter().filter(|entry| entry.stage == ShaderStage::Vertex) {
        let locations = entry.function.arguments.iter().filter_map(|argument| match argument.binding {
            Some(naga::Binding::Location { location, .. }) => Some(location),
            _ => None,
        });
        let declared =
            shader.float_inputs.iter().find(|(name, _)| *name == entry.name).map_or(&[][..], |(_, inputs)| inputs);
        assert_eq!(locations.collect::<Vec<_>>(), declared);
    }
}
