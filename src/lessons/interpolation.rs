//! How the rasteriser weights three vertices' values into one fragment's.

use glam::{Mat4, Quat, Vec2, Vec3, Vec4Swizzles, dvec3, vec2, vec3};

use super::annotations::{Label, Pointer, Reading, Row};
use super::queries::{PROBE, Query, probe_with};
use super::{Chapter, Experiment, Lesson, Page, flat};
use crate::base::message::Message;
use crate::base::names::Named;
use crate::base::names::choices;
use crate::base::settings::common::*;
use crate::base::settings::declarations;
use crate::base::settings::{Setting, Settings};
use crate::base::text::Text;
use crate::passes::forward;
use crate::passes::views::Legend;
use crate::plan::Context;
use crate::plan::FramePlan;
use crate::plan::pipeline::shaders::{DISPLAY, Shader, wgsl};
use crate::plan::pipeline::{FragmentBlock, Stage};
use crate::rules::{Fix, Rule, Test};
use crate::scene::patterns::Pattern;
use crate::scene::uniforms::FrameUniforms;
use crate::scene::{Material, Scene, SceneBuilder, Slot, posed, shapes};

static SHADER: Shader = Shader { counter: Some("count"), ..Shader::new("interpolation", &[DISPLAY]) };

choices! {
    pub enum Mode { Perspective = "perspective", Linear = "linear", Flat = "flat" }

    pub enum Varying { Texture = "texture", Weights = "weights", Integer = "integer" }
}

pub const MODE: Setting<Mode> = Setting::choice("interpolate");
pub const VALUE: Setting<Varying> = Setting::choice("varying");
pub const CORRECTED: Setting<bool> = Setting::new("correctFlat", true);

pub static LESSON: Lesson = Lesson {
    id: "interpolation",
    chapter: Chapter::Fragments,
    text: include_str!("text/interpolation.json"),
    page: Page { panels: &["pointer"], ..Page::DEFAULT },
    settings: || {
        declarations![
            MODE,
            VALUE,
            CORRECTED,
            SAMPLE_COUNT,
            BACKGROUND.with_default(Some([20, 23, 28])),
            FOV.with_default(50.0),
            EYE.with_default(dvec3(0.0, 1.15, 2.5)),
            TARGET.with_default(dvec3(0.0, -0.2, 0.2)),
        ]
    },
    featured: &[MODE.key, VALUE.key],
    scene,
    plan,
    experiments: &[
        Experiment::new("linear", || vec![MODE.to(Mode::Linear)]),
        Experiment::new("weights", || vec![VALUE.to(Varying::Weights)]),
        Experiment::new("integer", || vec![VALUE.to(Varying::Integer)]).inviting(&[MODE.key]),
        Experiment::new("provoking", || vec![VALUE.to(Varying::Integer), MODE.to(Mode::Flat), CORRECTED.to(false)]),
    ],
    rules: &[Rule {
        id: "integer-needs-flat",
        keys: &[VALUE.key, MODE.key],
        fix: Fix::Set(|| vec![MODE.to(Mode::Flat)]),
        spec: None,
        broken: Test::Settings(|it| it.settings.get(VALUE) == Varying::Integer && it.settings.get(MODE) != Mode::Flat),
    }],
    legend: |settings| match settings.get(VALUE) {
        Varying::Texture => None,
        Varying::Weights => Some(Legend::Weights),
        Varying::Integer => Some(Legend::Integer),
    },
    labels: Some(labels),
    queries: &[Query { name: PROBE, run: |bench, arguments| probe_with(reading, bench, arguments) }],
    max_triangles: Some(flat::MAX_TRIANGLES),
    ..Lesson::DEFAULT
};

/// Two triangles, lying almost flat, so that their far corners are more than twice as far as their near ones.
fn scene(_: &Settings) -> Scene {
    let mut builder = SceneBuilder::default();
    let maps = builder.pattern_maps(&[(Slot::BaseColor, Pattern::TestCard([512, 512]))]);
    let paint = builder.material(Material { maps, ..Material::plain([1.0; 3], 0.0, 1.0) });
    let card = builder.mesh(&shapes::sheet(vec2(2.2, 2.6), Vec2::ONE));
    builder.place(card, paint, posed(Vec3::ONE, Quat::from_rotation_x(-1.35), Vec3::ZERO));
    builder.finish()
}

fn plan(context: Context) -> FramePlan {
    let settings = context.settings;
    let emulated = settings.get(MODE) == Mode::Linear && context.capabilities.glsl;
    let mode = if emulated { Mode::Perspective } else { settings.get(MODE) };
    let attribute = format!("@interpolate({})", mode.name());
    let text = Text::from(wgsl!("lessons/interpolation").replace("@interpolate(perspective)", &attribute));
    let stage = |entry_point| Stage { text: Some(text.clone()), ..Stage::new(&SHADER, entry_point) };

    let vertex = stage("place").with("undo_perspective", emulated);
    let mut state = flat::state(context, SHADER.name, vertex, settings.get(CORRECTED));
    let entry_point = match settings.get(VALUE) {
        Varying::Texture => "show_texture",
        Varying::Weights => "show_weights",
        Varying::Integer => "show_integer",
    };
    state.pipeline.fragment = Some(FragmentBlock {
        stage: stage(entry_point),
        targets: vec![Some(context.capabilities.canvas_format.into())],
    });
    flat::plan(context, state, vec![forward::color_attachment(context)])
}

/// Each a little inside its own triangle, since the two share corners.
fn labels(context: Context, _: &FramePlan) -> Vec<Label> {
    let corners = flat::triangles(context.scene).take(if context.has_model { 0 } else { 2 }).flat_map(|triangle| {
        let corners = triangle.map(|vertex| Vec3::from(vertex.position));
        corners.map(|corner| corner.lerp(corners.iter().sum::<Vec3>() / 3.0, 0.16))
    });
    corners.zip(0..).map(|(corner, number)| Label::Vertex(corner, number)).collect()
}

/// Where the ray through a pixel meets a triangle.
struct Hit {
    depth: f32,
    /// The weights of the point in space, which are those of `perspective`.
    in_space: Vec3,
    w: Vec3,
}

/// Working in clip space serves a triangle with a vertex behind the eye too.
fn hit(clip_from_world: Mat4, triangle: &[flat::Vertex; 3], ndc: Vec2) -> Option<Hit> {
    let clip = triangle.map(|vertex| clip_from_world * Vec3::from(vertex.position).extend(1.0));
    let [a, b, c] = clip.map(|corner| corner.xy() - ndc * corner.w);
    let areas = vec3(b.perp_dot(c), c.perp_dot(a), a.perp_dot(b));
    let (in_space, w) = (areas / areas.element_sum(), Vec3::from(clip.map(|corner| corner.w)));
    let depth = in_space.dot(w);
    (in_space.min_element() >= 0.0 && depth > 0.0).then_some(Hit { depth, in_space, w })
}

fn reading(context: Context, pointer: Pointer) -> Reading {
    let settings = context.settings;
    let camera = FrameUniforms::new(settings, &context.scene.fit, pointer.size).clip_from_world;
    let hits = flat::triangles(context.scene)
        .zip(0u32..)
        .filter_map(|(it, index)| Some((hit(camera, &it, pointer.ndc())?, it, index)));
    let Some((hit, triangle, index)) = hits.min_by(|a, b| a.0.depth.total_cmp(&b.0.depth)) else {
        return Reading { notes: vec![Message::new("reading.nothing")], ..Reading::NONE };
    };
    let takes_last = context.capabilities.glsl && !settings.get(CORRECTED);
    let modes = [
        (Mode::Perspective, hit.in_space),
        (Mode::Linear, hit.in_space * hit.w / hit.depth),
        (Mode::Flat, if takes_last { Vec3::Z } else { Vec3::X }),
    ];
    let row = |(mode, weights): (Mode, Vec3)| {
        let [u, v] = [0, 1].map(|axis| weights.dot(triangle.map(|vertex| vertex.uv[axis]).into()));
        let row = Row::of("reading.code", &[weights.x, weights.y, weights.z, u, v]);
        Row { name: row.name.text("code", mode.name()), current: mode == settings.get(MODE), ..row }
    };
    let vertices =
        Message::new("reading.triangle").number("first", (3 * index).into()).number("last", (3 * index + 2).into());
    Reading {
        columns: &["reading.first", "reading.second", "reading.third", "u", "v"],
        rows: modes.map(row).into(),
        notes: vec![vertices],
    }
}
