//! Many pipelines, or one that branches? The same objects are drawn both ways, and in between.

pub mod adviser;
mod flags;
mod measurements;

use bytemuck::cast_slice;
use flags::{Declarations, FLAGS, FOG as FOG_FLAG, Level};
use glam::{Quat, Vec2, Vec3, dvec3, vec3};
use wgpu::util::DrawIndexedIndirectArgs;

use super::annotations::Facts;
use super::queries::{Query, answer, parse};
use super::{Chapter, Experiment, Lesson, Page};
use crate::base::message::Message;
use crate::base::names::choices;
use crate::base::settings::common::*;
use crate::base::settings::declarations;
use crate::base::settings::{Invalidates, Setting, Settings};
use crate::passes::shared::{camera_depth, draw_state, one_triangle};
use crate::passes::{forward, mipmap, shadow};
use crate::plan::DrawKind;
use crate::plan::objects::{Objects, Sort};
use crate::plan::pipeline::layout::{Binding, GroupLayout};
use crate::plan::pipeline::shaders::{DAYLIGHT, FRAME, INSTANCE, SUNLIT, Shader, wgsl};
use crate::plan::pipeline::{FragmentBlock, Stage};
use crate::plan::{
    BindGroup, BufferData, Call, ComputePass, DepthAttachment, Draw, DrawState, FramePlan, RenderPass, Resource,
    Stream, Texture, Workgroups,
};
use crate::plan::{Context, uniforms};
use crate::scene::{Material, Scene, SceneBuilder, posed, shapes};

static SHADER: Shader = Shader {
    counter: Some("count"),
    ..Shader::new("variants", &[FRAME, INSTANCE, DAYLIGHT, SUNLIT, wgsl!("lessons/variants")])
};
static FILL: Shader = Shader::new("indirect", &[wgsl!("lessons/indirect")]);

/// The same for any number of variants, so that a sweep changes the pipelines and nothing else.
const MATERIALS: usize = 320;

const MATERIAL: GroupLayout = GroupLayout::new("material", &[Binding::Uniforms]);

choices! {
    pub enum Strategy {
        Override = "override",
        Uniform = "uniform",
        Hybrid = "hybrid",
        Indirect = "indirect",
        Instanced = "instanced",
    }
}

pub const OBJECTS: Setting<u32> = Setting::new("objects", 5000).range(1.0, 20000.0).invalidating(Invalidates::Scene);
const VARIANTS: Setting<u32> = Setting::new("variants", 40).range(1.0, 64.0);
pub const STRATEGY: Setting<Strategy> = Setting::new("strategy", Strategy::Hybrid);
const SORT: Setting<Sort> = Setting::choice("sort");
pub const BUNDLE: Setting<bool> = Setting::new("bundle", false);

const FOG: Setting<bool> = Setting::new("fog", false);
const FOG_LEVEL: Setting<Level> = Setting::choice("fog.level");

/// The query that takes a random number, and gives the milliseconds to compile the objects' pipelines.
pub const COMPILE_TIME: &str = "compileTime";

pub static LESSON: Lesson = Lesson {
    id: "variants",
    chapter: Chapter::Beyond,
    text: include_str!("../text/variants.json"),
    page: Page { panels: &["sweep", "switches", "change", "compiles", "adviser"], ..Page::DEFAULT },
    settings: || {
        declarations![
            STRATEGY,
            SORT,
            OBJECTS,
            VARIANTS,
            BUNDLE,
            SHADER_WEIGHT.among(&[1, 8, 32]),
            FOG,
            FOG_LEVEL,
            VIEW.among(&[View::Final, View::Overdraw]),
            SHADOWS.with_default(true),
            SHADOW_SIZE.with_default(1024),
            SAMPLE_COUNT,
            BACKGROUND.with_default(Some([20, 23, 28])),
            FOV,
            EYE.with_default(dvec3(0.0, 4.6, 8.6)),
            TARGET.with_default(dvec3(0.0, -0.5, 0.3)),
            adviser::CHANGES,
            adviser::SHAPES_CODE,
            adviser::FLAGS,
            adviser::SHARED_BY,
        ]
    },
    featured: &[
        STRATEGY.key,
        SORT.key,
        OBJECTS.key,
        VARIANTS.key,
        BUNDLE.key,
        SHADER_WEIGHT.key,
        FOG.key,
        FOG_LEVEL.key,
    ],
    scene,
    plan: |context| plan(context, None),
    experiments: &[
        Experiment::new("small", || vec![STRATEGY.to(Strategy::Override), SORT.to(Sort::Depth)]).inviting(&[SORT.key]),
        Experiment::new("large", || {
            vec![STRATEGY.to(Strategy::Override), OBJECTS.to(64), SHADER_WEIGHT.to(32), EYE.to(dvec3(0.0, 5.4, 4.6))]
        }),
        Experiment::new("indirect", || vec![STRATEGY.to(Strategy::Indirect)]),
        Experiment::new("fog", || vec![STRATEGY.to(Strategy::Uniform), FOG.to(true), FOG_LEVEL.to(Level::Const)])
            .inviting(&[FOG_LEVEL.key]),
    ],
    facts,
    max_triangles: Some(usize::MAX),
    queries: &[
        Query { name: "advice", run: |bench, _| answer(async move { Ok(adviser::advice(&bench.settings)) }) },
        Query {
            name: COMPILE_TIME,
            run: |bench, random| {
                answer(async move { measurements::time_compiles(&bench, parse(random)?, false).await })
            },
        },
    ],
    measurements: measurements::MEASUREMENTS,
    compiles_ahead: true,
    ..Lesson::DEFAULT
};

/// Spheres laid out as a sunflower's seeds, on a rippled disc. No two touch, so no order of drawing changes a pixel.
fn scene(settings: &Settings) -> Scene {
    let count = settings.get(OBJECTS) as usize;
    let mut builder = SceneBuilder::default();
    let sphere = builder.mesh(&shapes::sphere(if count > 500 { 8 } else { 32 }));
    let paint = |index| {
        let hue = Vec3::splat(index as f32 * 0.185) + vec3(3.6, 4.6, 5.9);
        builder.material(Material::plain(hue.to_array().map(|angle| 0.42 + 0.36 * angle.cos()), 0.0, 0.5))
    };
    let paints: Vec<_> = (0..count.min(MATERIALS)).map(paint).collect();
    let spacing = 4.4 / (count as f32 + 1.0).sqrt();
    for index in 0..count {
        let radius = spacing * (index as f32 + 0.5).sqrt();
        let turns = (index as f64 * 0.381_966_011_250_105).fract() as f32;
        let place = Vec2::from_angle(turns * std::f32::consts::TAU) * radius;
        let position = vec3(place.x, 0.5 * (radius * 2.4).cos() / (1.0 + radius * 0.3), place.y);
        builder.place(sphere, paints[index % MATERIALS], posed(Vec3::splat(spacing * 0.76), Quat::IDENTITY, position));
    }
    builder.finish()
}

/// `random`, a number below 1, makes pipelines that no cache has seen.
fn plan(context: Context, random: Option<f64>) -> FramePlan {
    let settings = context.settings;
    let mut plan =
        FramePlan { setup: mipmap::levels(context, mipmap::any_texture(context)).collect(), ..Default::default() };
    if settings.get(SHADOWS) {
        plan.passes.push(shadow::pass(context));
    }

    let mut compute = Vec::new();
    let whole_table = || state(context, 0..MATERIALS, random);
    let objects = match settings.get(STRATEGY) {
        Strategy::Indirect if context.capabilities.indirect_draws => {
            compute.push(fill_arguments(context.scene));
            DrawKind::Indirect { state: whole_table(), arguments: ARGUMENTS, calls: meshes(context.scene) }
        }
        Strategy::Indirect | Strategy::Instanced => {
            DrawKind::Direct { state: whole_table(), calls: meshes(context.scene) }
        }
        _ => {
            let states = (0..material_count(context.scene))
                .map(|material| state(context, material..material + 1, random))
                .collect();

            let (sort, bundled) = (settings.get(SORT), settings.get(BUNDLE));
            DrawKind::Objects(Objects { states, material_group: MATERIAL.label, sort, bundled })
        }
    };
    let mut draws = vec![Draw::new(SHADER.name, objects)];
    if settings.get(BACKGROUND).is_none() {
        draws.push(one_triangle(forward::sky(context)));
    }
    let depth = Some(DepthAttachment::cleared(camera_depth(settings)));
    plan.passes.push(RenderPass {
        name: forward::NAME.into(),
        colors: vec![forward::color_attachment(context)],
        depth,
        draws,
        ..Default::default()
    });
    let first = if settings.get(SHADOWS) { shadow::NAME } else { forward::NAME };
    plan.pass_mut(first).expect("it was just added").compute = compute;
    plan
}

/// Of the objects. A scene's last material is the ground's.
fn material_count(scene: &Scene) -> usize {
    (scene.factors.len() - 1).min(MATERIALS)
}

fn declarations(settings: &Settings, variant: u32, bound_materials: usize, random: Option<f64>) -> Declarations {
    let mut declarations = Declarations::default();
    for (bit, flag) in FLAGS.into_iter().enumerate() {
        let level = match settings.get(STRATEGY) {
            Strategy::Override => Level::Override,
            Strategy::Hybrid => flag.level,
            _ => Level::Uniform,
        };
        declarations.add(flag.at(level), variant >> bit & 1 == 1, &format!("(mask & {}u) != 0u", 1 << bit));
    }
    let fog_level = settings.get(FOG_LEVEL);
    declarations.add(FOG_FLAG.at(fog_level), settings.get(FOG), "fog_uniform.x != 0.0");

    let weight = settings.get(SHADER_WEIGHT);
    declarations.constant("rounds", 2 * weight);
    declarations.constant("lamp_parts", weight);
    declarations.constant("bound_materials", format_args!("{bound_materials}u"));
    if let Some(random) = random {
        declarations.constants.push(("salt".into(), random * 1e-4));
        // Changing a `const` makes a new module too.
        if fog_level == Level::Const {
            declarations.constant("edition", random);
        }
    }
    declarations
}

/// What draws these materials: one, or the whole table.
fn state(context: Context, materials: std::ops::Range<usize>, random: Option<f64>) -> DrawState {
    use Binding::{Sampler, Texture as Sampled, Uniforms, VertexTexture};
    const SHARED: GroupLayout = GroupLayout::new("shared", &[Uniforms, Uniforms, Sampled, Sampler, VertexTexture]);

    let (settings, factors) = (context.settings, &context.scene.factors);
    let variant = |material: usize| material as u32 % settings.get(VARIANTS);
    let row = |material: usize| {
        let [red, green, blue] = factors[material.min(factors.len() - 1)].base_color.map(f32::to_bits);
        [red, green, blue, variant(material)]
    };
    let pattern = Resource::Texture(Texture::Scene { index: mipmap::any_texture(context), level: None });
    let groups = vec![
        BindGroup::of(
            SHARED,
            &[
                Resource::FrameUniforms,
                Resource::Uniforms(uniforms::Uniforms::of_setting(FOG.key)),
                pattern,
                Resource::LinearSampler,
                Resource::InstanceTable,
            ],
        ),
        BindGroup::of(MATERIAL, &[Resource::Bytes(cast_slice(&materials.clone().map(row).collect::<Vec<_>>()).into())]),
        forward::shadow_group(shadow::map(settings)),
    ];

    let declarations = declarations(settings, variant(materials.start), materials.len(), random);
    let vertex = Stage { text: Some(declarations.wgsl().into()), ..Stage::new(&SHADER, "place") };
    let fragment = Stage { entry_point: Some("shade".into()), constants: declarations.constants, ..vertex.clone() };
    let mut state = draw_state(SHADER.name, vertex, groups, &[Stream::Positions, Stream::Normals]);
    state.test_depth(settings, wgpu::CompareFunction::Less, true);
    let pipeline = &mut state.pipeline;
    // A model may have open or mirrored meshes, and its flags alone should decide its pipelines.
    pipeline.primitive.cull_mode = (!context.has_model).then_some(wgpu::Face::Back);
    pipeline.fragment =
        Some(FragmentBlock { stage: fragment, targets: vec![Some(context.capabilities.canvas_format.into())] });
    state
}

fn meshes(scene: &Scene) -> Vec<Call> {
    let batches = scene.batches.iter().filter(|batch| batch.surface.is_solid());
    batches.map(|batch| Call::new(batch.indices.clone(), batch.instances.clone())).collect()
}

const ARGUMENTS: BufferData =
    BufferData::from_scene("arguments", |scene| vec![0; meshes(scene).len() * size_of::<DrawIndexedIndirectArgs>()]);

fn fill_arguments(scene: &Scene) -> ComputePass {
    const LAYOUT: GroupLayout = GroupLayout::new("fill", &[Binding::Storage; 2]);
    const MESHES: BufferData = BufferData::from_scene("meshes", |scene| {
        let row = |call: Call| {
            [call.elements.start, call.elements.len() as u32, call.instances.start, call.instances.len() as u32]
        };
        meshes(scene).into_iter().flat_map(row).flat_map(u32::to_le_bytes).collect()
    });
    let groups = vec![BindGroup::of(LAYOUT, &[Resource::Storage(MESHES), Resource::Storage(ARGUMENTS)])];
    let workgroups = Workgroups::Grid([meshes(scene).len().div_ceil(64) as u32, 1, 1]);
    ComputePass::new("arguments".into(), FILL.name.into(), Stage::new(&FILL, "fill"), groups, workgroups)
}

/// The pipelines that draw the objects.
fn own_pipelines(plan: &FramePlan) -> Vec<&crate::plan::pipeline::PipelineDescription> {
    plan.pipelines().into_iter().filter(|pipeline| *pipeline.vertex.stage.module == SHADER).collect()
}

fn facts(context: Context, _: &FramePlan) -> Facts {
    let strategy = context.settings.get(STRATEGY);
    let why_not_indirect = if context.capabilities.glsl { "facts.noIndirect" } else { "facts.noFirstInstance" };
    let notes = [
        (strategy == Strategy::Indirect && !context.capabilities.indirect_draws, why_not_indirect),
        (strategy == Strategy::Indirect || strategy == Strategy::Instanced, "facts.oneDraw"),
        (context.settings.get(BUNDLE) && context.capabilities.glsl, "facts.noBundles"),
    ];
    Facts {
        notes: notes.into_iter().filter(|(applies, _)| *applies).map(|(_, key)| Message::new(key)).collect(),
        ..Facts::NONE
    }
}
