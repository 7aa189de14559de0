//! A pipeline with no fragment stage, and what it takes to keep its shadows clean. Descriptor keys edit the shadow pass.

use glam::{Quat, Vec2, Vec3, dvec3, vec2, vec3};
use wgpu::{CompareFunction, PrimitiveTopology, TextureFormat};

use super::annotations::{Facts, side_view_captions};
use super::measurements::{COMPARISON, Measurement};
use super::{Chapter, Experiment, Lesson, Page};
use crate::base::message::Message;
use crate::base::settings::common::*;
use crate::base::settings::declarations;
use crate::base::settings::{Setting, Settings, Widget};
use crate::measure::comparison::Comparison;
use crate::passes::shared::{draw_state, frame_group};
use crate::passes::{forward, lit_frame, shadow};
use crate::plan::Context;
use crate::plan::diagram::Diagram;
use crate::plan::pipeline::fields::{DEPTH_BIAS, SLOPE_SCALE, depth_bias};
use crate::plan::pipeline::shaders::{CASTING, CUT_OUT, FRAME, INSTANCE, MATERIAL, Shader, wgsl};
use crate::plan::pipeline::{FragmentBlock, Stage};
use crate::plan::{Call, ColorAttachment, Draw, FramePlan, Target, Texture};
use crate::scene::courtyard::STONE;
use crate::scene::{AlphaMode, Material, Scene, SceneBuilder, SurfaceKind, posed, shapes};

static SHADER: Shader =
    Shader::new("shadows", &[FRAME, INSTANCE, MATERIAL, CUT_OUT, CASTING, wgsl!("lessons/shadows")]);

const ALPHA_TEST: Setting<bool> = Setting::new("shadow.alphaTest", true);
const DEPTH_ONLY: Setting<bool> = Setting::new("shadow.depthOnly", true);
const LIGHT_BOX: Setting<bool> = Setting::new("shadow.lightBox", false);

/// The view from the side cuts the scene open through it.
const BALL: Vec3 = vec3(-0.1, 0.55, 1.5);

pub static LESSON: Lesson = Lesson {
    id: "shadows",
    chapter: Chapter::Frames,
    text: include_str!("text/shadows.json"),
    page: Page { panels: &[COMPARISON], main_pass: shadow::NAME, ..Page::DEFAULT },
    settings: || {
        declarations![
            VIEW.among(&[View::Final, View::ShadowMap]),
            CULL_MODE
                .among(&[CullMode::Auto, CullMode::Front, CullMode::Back, CullMode::None])
                .with_default(CullMode::Auto),
            // Its unit differs 256 times between the two formats, so no even slider could serve both.
            DEPTH_BIAS.range(0.0, f64::from(1 << 23)).shown_as(Widget::Doubling),
            RECEIVER_BIAS,
            SHADOW_SAMPLES,
            SIDE_VIEW,
            LIGHT_BOX,
            SHADOW_SIZE.with_default(1024),
            SLOPE_SCALE.range(0.0, 20.0),
            SHADOW_FORMAT.with_default(TextureFormat::Depth32Float),
            ALPHA_TEST,
            DEPTH_ONLY,
            LIGHT_FROM.with_default(dvec3(-0.35, 0.62, 0.7)),
            SHADOWS.with_default(true),
            PREPASS.with_default(true),
            GROUND.with_default(true),
            BACKGROUND,
            FOV,
            EYE.with_default(dvec3(3.0, 4.6, 6.2)),
            TARGET.with_default(dvec3(0.0, 0.3, 0.2)),
        ]
    },
    featured: &[
        VIEW.key,
        CULL_MODE.key,
        DEPTH_BIAS.key,
        RECEIVER_BIAS.key,
        SHADOW_SAMPLES.key,
        SIDE_VIEW.key,
        LIGHT_BOX.key,
    ],
    scene,
    plan,
    experiments: &[
        Experiment::new("acne", || vec![CULL_MODE.to(CullMode::None), RECEIVER_BIAS.to(0.0), SHADOW_SAMPLES.to(1)])
            .inviting(&[DEPTH_BIAS.key, CULL_MODE.key]),
        Experiment::new("detached", || {
            vec![
                CULL_MODE.to(CullMode::None),
                RECEIVER_BIAS.to(0.0),
                DEPTH_BIAS.to(1 << 21),
                EYE.to(dvec3(4.6, 4.2, 3.4)),
            ]
        })
        .inviting(&[DEPTH_BIAS.key, SHADOW_FORMAT.key]),
        Experiment::new("oneRecipe", || vec![CULL_MODE.to(CullMode::Front), ALPHA_TEST.to(false)]),
        Experiment::new("lightBox", || vec![LIGHT_BOX.to(true), SHADOW_SIZE.to(256), EYE.to(dvec3(14.0, 7.0, 12.0))])
            .inviting(&[LIGHT_FROM.key, SHADOW_SAMPLES.key]),
    ],
    measurements: &[Measurement {
        name: COMPARISON,
        run: |request| {
            request.compare(Comparison {
                sides: |_| [true, false].map(|on| vec![DEPTH_ONLY.to(on)]),
                passes: &[shadow::NAME],
            })
        },
    }],
    facts,
    labels: Some(side_view_captions),
    ..Lesson::DEFAULT
};

/// Closed shapes, an open sheet and a cut-out, on a slab that casts as well as receives.
fn scene(_: &Settings) -> Scene {
    let mut builder = SceneBuilder::default();
    let sheet = shapes::sheet(Vec2::ONE, vec2(2.0, 3.0));
    let [cube, sphere, ring, sheet] =
        [shapes::cube(), shapes::sphere(48), shapes::torus(0.3, 48), sheet].map(|it| builder.mesh(&it));
    let [stone, clay, blue, gold] = [STONE, [0.42, 0.12, 0.055], [0.03, 0.16, 0.45], [0.8, 0.5, 0.06]]
        .map(|color| builder.material(Material::plain(color, 0.0, 0.6)));
    let lattice = builder.lattice();
    let turned = Quat::from_rotation_y;

    builder.place(cube, stone, posed(vec3(7.0, 0.3, 5.0), Quat::IDENTITY, vec3(0.0, -0.15, 0.0)));
    builder.place(cube, clay, posed(vec3(0.3, 1.5, 0.3), turned(0.5), vec3(1.7, 0.74, 1.4)));
    builder.place(sphere, blue, posed(Vec3::splat(0.55), Quat::IDENTITY, BALL));
    builder.place(
        ring,
        gold,
        posed(Vec3::splat(0.5), turned(-0.3) * Quat::from_rotation_x(1.57), vec3(1.5, 0.65, -0.6)),
    );
    builder.place(sheet, clay, posed(vec3(1.0, 1.3, 1.0), turned(0.1), vec3(-2.2, 0.65, 1.3)));
    // It shows the sun its back, so that culling front faces does not lose its shadow too.
    builder.place(sheet, lattice, posed(vec3(1.2, 1.8, 1.0), turned(3.0), vec3(-1.2, 0.9, -0.6)));
    builder.finish()
}

fn plan(context: Context) -> FramePlan {
    let settings = context.settings;
    let cut_through =
        if context.has_model { Vec3::ZERO } else { context.scene.fit.world_from_model(BALL.into()).as_vec3() };
    let mut plan = FramePlan { diagram: Diagram::Sun(cut_through), ..lit_frame(context) };
    let color = Target { name: "shadow color".into(), format: TextureFormat::Rgba8Unorm, ..shadow::map(settings) };

    plan.edit_surfaces(shadow::NAME, |surface, state| {
        if !settings.get(ALPHA_TEST) {
            *state = shadow::caster(context, SurfaceKind { alpha: AlphaMode::Opaque, ..surface });
        }
        let pipeline = &mut state.pipeline;
        if let Some(depth) = &mut pipeline.depth_stencil {
            depth.bias = depth_bias(settings);
        }
        if !settings.get(DEPTH_ONLY) {
            let entry_point = if pipeline.fragment.is_some() { "holed_depth_as_color" } else { "depth_as_color" };
            pipeline.fragment = Some(FragmentBlock {
                stage: Stage::new(&SHADER, entry_point),
                targets: vec![Some(color.format.into())],
            });
        }
    });
    plan.edit_culling(shadow::NAME, settings);

    for pass in &mut plan.passes {
        if pass.name == shadow::NAME && !settings.get(DEPTH_ONLY) {
            pass.colors = vec![ColorAttachment::new(Texture::Target(color.clone()), Some(wgpu::Color::BLACK))];
        }
        if pass.name == forward::NAME && settings.get(LIGHT_BOX) {
            pass.draws.push(light_box(context));
        }
    }
    plan
}

/// `depthBias` counts the smallest steps of the map's format. A float's are those between 0.5 and 1, or smaller.
fn facts(Context { settings, .. }: Context, _: &FramePlan) -> Facts {
    let (key, steps) = match settings.get(SHADOW_FORMAT) {
        TextureFormat::Depth32Float => ("facts.floatBias", f64::from(1 << 24)),
        _ => ("facts.unormBias", f64::from(1 << 16)),
    };
    let bias = f64::from(settings.get(DEPTH_BIAS));
    let note = Message::new(key).number("steps", steps).number("bias", bias).number("percent", 100.0 * bias / steps);
    Facts { notes: Vec::from_iter(settings.get(SHADOWS).then_some(note)), ..Facts::NONE }
}

fn light_box(context: Context) -> Draw {
    let mut state = draw_state("light box", Stage::new(&SHADER, "box_edge"), vec![frame_group()], &[]);
    state.pipeline.primitive.topology = PrimitiveTopology::LineList;
    state.test_depth(context.settings, CompareFunction::Always, false);
    let targets = vec![Some(context.capabilities.canvas_format.into())];
    state.pipeline.fragment = Some(FragmentBlock { stage: Stage::new(&SHADER, "box_color"), targets });
    Draw::direct(state, vec![Call::once(0..24)])
}
