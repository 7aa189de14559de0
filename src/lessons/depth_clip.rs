//! Clamping depth where it would be clipped. `unclippedDepth` edits the shadow volumes where there are any, and else
//! the scene's own pipelines, all in the forward pass.

use glam::{Quat, Vec2, Vec3, dvec3, vec2, vec3};
use wgpu::{
    BlendComponent, BlendFactor, BlendState, ColorTargetState, ColorWrites, CompareFunction, StencilFaceState,
    StencilOperation, TextureFormat, VertexStepMode, vertex_attr_array,
};

use super::annotations::side_view_captions;
use super::{Chapter, Experiment, Feature, Lesson};
use crate::base::names::choices;
use crate::base::settings::common::*;
use crate::base::settings::declarations;
use crate::base::settings::{Setting, Settings};
use crate::passes::SOLID;
use crate::passes::shared::{camera_depth, draw_state, frame_group, fullscreen_state, one_triangle};
use crate::passes::{forward, lit_frame};
use crate::plan::Context;
use crate::plan::pipeline::fields::UNCLIPPED_DEPTH;
use crate::plan::pipeline::layout::VertexBuffer;
use crate::plan::pipeline::shaders::{FRAME, FULLSCREEN, Shader, wgsl};
use crate::plan::pipeline::{FragmentBlock, Stage, depth_test, samples};
use crate::plan::{Buffer, BufferData, Call, Draw, DrawState, FramePlan};
use crate::scene::courtyard::STONE;
use crate::scene::{Batch, Material, Scene, SceneBuilder, posed, shapes};

static SHADER: Shader = Shader::new("volumes", &[FRAME, FULLSCREEN, wgsl!("lessons/depth_clip")]);

choices! {
    pub enum SceneKind { Near = "near", Volumes = "volumes", Order = "order" }
}

const SCENE: Setting<SceneKind> = scene_choice();

const WITH_STENCIL: TextureFormat = TextureFormat::Depth24PlusStencil8;

pub static LESSON: Lesson = Lesson {
    id: "depth-clip",
    chapter: Chapter::Output,
    text: include_str!("text/depth-clip.json"),
    settings: || {
        declarations![
            SCENE,
            UNCLIPPED_DEPTH,
            NEAR.with_default(0.75),
            FAR.with_default(1.5),
            SIDE_VIEW,
            LIGHT_FROM.with_default(dvec3(-0.3, 0.3, 0.9)),
            ROWS,
            SAMPLE_COUNT,
            BACKGROUND.with_default(Some([0x1d, 0x23, 0x2e])),
            FOV,
            EYE.with_default(dvec3(0.0, 0.0, 8.0)),
            TARGET,
        ]
    },
    featured: &[SCENE.key, UNCLIPPED_DEPTH.key, NEAR.key, FAR.key, SIDE_VIEW.key],
    scene,
    plan,
    experiments: &[
        Experiment::new("whole", || vec![UNCLIPPED_DEPTH.to(true)])
            .seen_from_its_camera()
            .inviting(&[UNCLIPPED_DEPTH.key])
            .needing(Feature::UnclippedDepth),
        Experiment::new("volumes", || vec![SCENE.to(SceneKind::Volumes)]).inviting(&[UNCLIPPED_DEPTH.key]),
        Experiment::new("order", || vec![SCENE.to(SceneKind::Order), UNCLIPPED_DEPTH.to(true), NEAR.to(1.2)])
            .seen_from_its_camera()
            .inviting(&[NEAR.key])
            .needing(Feature::UnclippedDepth),
    ],
    max_triangles: Some(200_000),
    labels: Some(side_view_captions),
    ..Lesson::DEFAULT
};

fn scene(settings: &Settings) -> Scene {
    let mut builder = SceneBuilder::default();
    let [cube, sphere, ring] =
        [shapes::cube(), shapes::sphere(48), shapes::torus(0.3, 32)].map(|shape| builder.mesh(&shape));
    let [stone, clay, blue, gold] = [STONE, [0.42, 0.12, 0.055], [0.03, 0.16, 0.45], [0.8, 0.5, 0.06]]
        .map(|color| builder.material(Material::plain(color, 0.0, 0.5)));
    let tilt = Quat::from_rotation_x(0.55) * Quat::from_rotation_y(0.7);
    match settings.get(SCENE) {
        SceneKind::Near => builder.place(cube, clay, posed(Vec3::splat(1.9), tilt, Vec3::Z * 1.3)),
        // The nearer is drawn first.
        SceneKind::Order => {
            builder.place(sphere, gold, posed(Vec3::splat(0.9), Quat::IDENTITY, vec3(-0.6, -0.2, 1.4)));
            builder.place(sphere, blue, posed(Vec3::splat(1.4), Quat::IDENTITY, vec3(0.7, 0.2, -1.0)));
        }
        SceneKind::Volumes => {
            let wall = builder.mesh(&shapes::sheet(vec2(10.0, 5.2), Vec2::ONE));
            builder.place(wall, stone, posed(Vec3::ONE, Quat::IDENTITY, Vec3::Z * -2.0));
            builder.place(cube, clay, posed(Vec3::ONE, tilt, vec3(-2.3, 0.6, 0.6)));
            builder.place(ring, gold, posed(Vec3::splat(0.7), Quat::from_rotation_x(1.3), vec3(-0.3, 0.5, 1.0)));
            builder.place(sphere, blue, posed(Vec3::splat(0.6), Quat::IDENTITY, vec3(1.7, 0.7, 0.4)));
        }
    }
    builder.finish()
}

fn plan(context: Context) -> FramePlan {
    let unclipped = context.settings.get(UNCLIPPED_DEPTH);
    let mut plan = lit_frame(context);
    if context.settings.get(SCENE) != SceneKind::Volumes {
        plan.edit_surfaces(forward::NAME, |_, state| state.pipeline.primitive.unclipped_depth = unclipped);
        return plan;
    }
    for pass in &mut plan.passes {
        pass.depth.iter_mut().for_each(|depth| depth.target.format = WITH_STENCIL);
        for state in pass.draws.iter_mut().flat_map(Draw::states_mut) {
            state.pipeline.depth_stencil.iter_mut().for_each(|depth| depth.format = WITH_STENCIL);
        }
        // After the solid surfaces, whose depth they need.
        pass.insert_after(SOLID, [volumes(context, unclipped), darkening(context)]);
    }
    plan
}

/// Z-fail: count the faces of the volumes that lie behind the scene, backs up and fronts down. Inside one, that is not 0.
fn volumes(context: Context, unclipped: bool) -> Draw {
    let on_failure = |depth_fail_op| StencilFaceState { depth_fail_op, ..StencilFaceState::IGNORE };
    let mut state = draw_state("volumes", Stage::new(&SHADER, "volume"), vec![frame_group()], &[]);
    let attributes = vertex_attr_array![0 => Float32x3, 1 => Float32x3, 2 => Float32x3].to_vec();
    state.pipeline.vertex.buffers =
        vec![VertexBuffer { array_stride: 36, step_mode: VertexStepMode::Instance, attributes }];
    state.buffers = vec![Buffer::Data(BufferData::from_scene("casters", caster_triangles))];
    state.pipeline.primitive.unclipped_depth = unclipped;
    // The pass has a colour attachment, so the pipeline must name it, though it writes nothing there.
    let target = ColorTargetState { write_mask: ColorWrites::empty(), ..context.capabilities.canvas_format.into() };
    state.pipeline.fragment = Some(FragmentBlock { stage: Stage::new(&SHADER, "darken"), targets: vec![Some(target)] });
    let faces = [StencilOperation::DecrementWrap, StencilOperation::IncrementWrap].map(on_failure);
    test_stencil(context, &mut state, CompareFunction::LessEqual, faces);

    let triangles = casters(context.scene).map(|batch| batch.indices.len() / 3 * batch.instances.len()).sum::<usize>();
    Draw::direct(state, vec![Call::new(0..24, 0..triangles as u32)])
}

fn darkening(context: Context) -> Draw {
    let mut state = fullscreen_state(Stage::new(&SHADER, "darken"), vec![], context.capabilities.canvas_format);
    state.pipeline.label = "darkening".into();
    let multiply = BlendComponent { src_factor: BlendFactor::Dst, dst_factor: BlendFactor::Zero, ..Default::default() };
    for target in state.pipeline.fragment.iter_mut().flat_map(|block| &mut block.targets).flatten() {
        target.blend = Some(BlendState { color: multiply, alpha: multiply });
    }
    let in_shadow = StencilFaceState { compare: CompareFunction::NotEqual, ..StencilFaceState::IGNORE };
    test_stencil(context, &mut state, CompareFunction::Always, [in_shadow; 2]);
    one_triangle(state)
}

fn test_stencil(context: Context, state: &mut DrawState, depth: CompareFunction, [front, back]: [StencilFaceState; 2]) {
    let mut test = depth_test(WITH_STENCIL, depth, false);
    (test.stencil.front, test.stencil.back) = (front, back);
    state.pipeline.depth_stencil = Some(test);
    state.pipeline.multisample = samples(camera_depth(context.settings).samples);
}

/// Only a closed mesh has a closed volume.
fn casters(scene: &Scene) -> impl Iterator<Item = &Batch> {
    scene.batches.iter().filter(|batch| batch.surface.closed)
}

fn caster_triangles(scene: &Scene) -> Vec<u8> {
    let triangles = casters(scene).flat_map(|batch| scene.world_triangles(batch));
    let mut corners: Vec<[f32; 3]> = triangles.flat_map(|triangle| triangle.positions.map(Into::into)).collect();
    // A buffer cannot be bound if it is empty.
    corners.resize(corners.len().max(3), [0.0; 3]);
    bytemuck::cast_slice(&corners).to_vec()
}
