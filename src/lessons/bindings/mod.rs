//! How buffers, textures and samplers reach a shader's variables: bind groups, and the layouts that they must fit.
//!
//! Its plan is written in Rust, since a frame would bind by name and pad its uniforms by itself.

mod planets;
mod wiring;

use glam::dvec3;
use wgpu::{CompareFunction, Face, FilterMode, PrimitiveTopology};

use super::annotations::{Cell, Facts, Row};
use super::descriptor::{BIND_GROUP, GroupSource, LAYOUT, Layout};
use super::{Chapter, Experiment, Lesson, Page};
use crate::base::message::Message;
use crate::base::settings::common::{BACKGROUND, EYE, FOV, TARGET};
use crate::base::settings::{Invalidates, Setting, declarations};
use crate::passes::forward;
use crate::passes::shared::{camera_depth, draw_state};
use crate::plan::pipeline::layout::{Binding, GroupLayout};
use crate::plan::pipeline::shaders::{Shader, wgsl};
use crate::plan::pipeline::{FragmentBlock, Stage};
use crate::plan::uniforms::{Feed, Uniforms, Word};
use crate::plan::{BindGroup, Buffer, Call, Context, DepthAttachment, Draw, DrawState, FramePlan, RenderPass};
use crate::plan::{Resource, triangles};
use crate::rules::{Fix, Rule, Test};
use crate::sandbox::Mesh;
use planets::{PLANETS, Packing, Pattern, Planet};

static SHADER: Shader = Shader { counter: Some("count"), ..Shader::new("bindings", &[wgsl!("lessons/bindings")]) };
const CAMERA: GroupLayout = GroupLayout::new("camera", &[Binding::Uniforms]);
const PLANET: GroupLayout = GroupLayout::new("planet", &[Binding::Uniforms, Binding::Texture, Binding::Sampler]);
const STARS: u32 = 1500;

const RADIUS: Setting<f64> = Setting::new("planet.radius", 0.5).range(0.1, 0.85).invalidating(Invalidates::Uniforms);
const TEXTURE: Setting<Pattern> = Setting::choice("planet.texture");
const FILTER: Setting<FilterMode> = Setting::new("planet.filter", FilterMode::Linear);
const GROUP_EACH: Setting<bool> = Setting::new("groupEach", true);
const SWAPPED: Setting<bool> = Setting::new("swapEntries", false);
const PACKING: Setting<Packing> = Setting::choice("packing");

pub static LESSON: Lesson = Lesson {
    id: "bindings",
    chapter: Chapter::Vertices,
    text: include_str!("../text/bindings.json"),
    page: Page { panels: &["wiring"], ..Page::DEFAULT },
    settings: || {
        declarations![
            RADIUS,
            TEXTURE,
            FILTER,
            GROUP_EACH,
            SWAPPED,
            PACKING,
            // These two are about the stars' pipeline, and its camera group.
            LAYOUT,
            BIND_GROUP.with_default(GroupSource::Shared),
            BACKGROUND.with_default(Some([13, 15, 28])),
            FOV.with_default(25.0),
            EYE.with_default(dvec3(0.0, 0.9, 4.7)),
            TARGET,
        ]
    },
    featured: &[RADIUS.key, TEXTURE.key, GROUP_EACH.key, PACKING.key],
    scene: super::sandbox::scene,
    plan,
    experiments: &[
        Experiment::new("oneGroup", || vec![GROUP_EACH.to(false)]),
        Experiment::new("tight", || vec![PACKING.to(Packing::Tight)]),
        Experiment::new("auto", || vec![LAYOUT.to(Layout::Auto), BIND_GROUP.to(GroupSource::Own)])
            .inviting(&[BIND_GROUP.key]),
    ],
    rules: &[Rule {
        id: "entry-does-not-fit",
        keys: &[SWAPPED.key],
        fix: Fix::Reset(&[SWAPPED.key]),
        spec: Some("dom-gpudevice-createbindgroup"),
        broken: Test::Settings(|it| it.settings.get(SWAPPED)),
    }],
    facts,
    queries: &[wiring::QUERY],
    max_triangles: Some(0),
    ..Lesson::DEFAULT
};

fn plan(context: Context) -> FramePlan {
    let source_of = |planet| if context.settings.get(GROUP_EACH) { planet } else { &PLANETS[0] };
    let planets = PLANETS.iter().map(|planet| draw_planet(context, source_of(planet)));
    let pass = RenderPass {
        name: forward::NAME.into(),
        colors: vec![forward::color_attachment(context)],
        depth: Some(DepthAttachment::cleared(camera_depth(context.settings))),
        draws: planets.chain([draw_stars(context)]).collect(),
        ..Default::default()
    };
    FramePlan { passes: vec![pass], ..Default::default() }
}

fn facts(_: Context, plan: &FramePlan) -> Facts {
    let groups: Vec<_> = plan.passes.iter().flat_map(RenderPass::states).flat_map(|state| &state.groups).collect();
    let distinct = groups.iter().enumerate().filter(|(index, group)| !groups[..*index].contains(group)).count();
    let row = Row { name: Message::new("facts.thisFrame"), cells: vec![Cell::Known(distinct as u32)], current: true };
    Facts { columns: &["facts.bindGroups"], rows: vec![row], notes: Vec::new() }
}

fn camera_group() -> BindGroup {
    let matrix =
        Uniforms { name: "camera".into(), bytes: vec![0; 64], feeds: vec![(0, Feed::Word(Word::ClipFromWorld))] };
    BindGroup::of(CAMERA, &[Resource::Uniforms(matrix)])
}

fn state(context: Context, label: &'static str, entry_points: [&'static str; 2], groups: Vec<BindGroup>) -> DrawState {
    let [vertex, fragment] = entry_points.map(|name| Stage::new(&SHADER, name));
    let mut state = draw_state(label, vertex, groups, &[]);
    let targets = vec![Some(context.capabilities.canvas_format.into())];
    state.pipeline.fragment = Some(FragmentBlock { stage: fragment, targets });
    state.test_depth(context.settings, CompareFunction::Less, true);
    state
}

fn draw_planet(context: Context, planet: &Planet) -> Draw {
    let own = BindGroup { name: planet.name.into(), ..BindGroup::of(PLANET, &planet.resources(context.settings)) };
    let mut state = state(context, "planets", ["place_planet", "shade_planet"], vec![camera_group(), own]);
    let (sphere, vertices) = Mesh::Sphere.buffer(context.scene);
    state.buffers = vec![Buffer::Data(sphere)];
    state.pipeline.vertex.buffers = vec![triangles::layout()];
    state.pipeline.primitive.cull_mode = Some(Face::Back);
    Draw::direct(state, vec![Call::once(0..vertices)])
}

fn draw_stars(context: Context) -> Draw {
    let mut state = state(context, "stars", ["place_star", "shade_star"], vec![camera_group()]);
    state.pipeline.primitive.topology = PrimitiveTopology::TriangleStrip;
    if context.settings.get(LAYOUT) == Layout::Auto {
        state.pipeline.layout = None;
    }
    if context.settings.get(BIND_GROUP) == GroupSource::Own {
        state.groups[0].layout = None;
    }
    Draw::direct(state, vec![Call::new(0..4, 0..STARS)])
}
