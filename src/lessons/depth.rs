//! The depth test, and how finely a depth buffer tells distances apart. Descriptor keys edit the forward pass.

use glam::{DVec3, Quat, Vec3, dvec3, vec3};
use wgpu::CompareFunction::{self, Always, Greater, Less};
use wgpu::TextureFormat::{Depth16Unorm, Depth24Plus, Depth32Float};

use super::annotations::{Cell, Facts, Row, side_view_captions};
use super::{Chapter, Experiment, Lesson};
use crate::base::message::Message;
use crate::base::settings::common::*;
use crate::base::settings::{Setting, Settings, Widget, declarations};
use crate::passes::{forward, lit_frame};
use crate::plan::diagram::Diagram;
use crate::plan::pipeline::Stage;
use crate::plan::pipeline::depth_test;
use crate::plan::pipeline::fields::{DEPTH_COMPARE, DEPTH_FORMAT, DEPTH_STENCIL, DEPTH_WRITE};
use crate::plan::pipeline::shaders::{DAYLIGHT, FRAME, INSTANCE, LIGHTING, MATERIAL, SUNLIT, SURFACE, Shader, wgsl};
use crate::plan::{Context, FramePlan};
use crate::scene::camera::Camera;
use crate::scene::courtyard::STONE;
use crate::scene::{AlphaMode, Material, Scene, SceneBuilder, posed, shapes};

static SHADER: Shader = Shader {
    writes_depth: true,
    ..Shader::new("depth", &[FRAME, INSTANCE, MATERIAL, SURFACE, DAYLIGHT, SUNLIT, LIGHTING, wgsl!("lessons/depth")])
};

const COMPARE: Setting<CompareFunction> = DEPTH_COMPARE.retyped(Less);
const WRITES: Setting<bool> = DEPTH_WRITE.retyped(true);
const CLEAR: Setting<f64> =
    Setting::new("pass.depthClearValue", 1.0).range(0.0, 1.0).only_if(|settings| settings.get(DEPTH_STENCIL));

/// The tiles stand 1 cm out from the wall, if a unit is a metre.
const MIDDLE_TILE: DVec3 = dvec3(0.0, 0.0, -2.49);
const WALL_Z: f64 = -2.5;
/// So close that the tiles and the wall are less than one step of 24 bits apart.
const TOO_NEAR: f64 = 0.00005;

pub static LESSON: Lesson = Lesson {
    id: "depth",
    chapter: Chapter::Output,
    text: include_str!("text/depth.json"),
    settings: || {
        declarations![
            DEPTH_STENCIL,
            COMPARE,
            NEAR.range(0.00001, 1.3).with_default(0.4).shown_as(Widget::Doubling),
            DEPTH_FORMAT.among(&[Depth24Plus, Depth32Float, Depth16Unorm]),
            REVERSED_DEPTH,
            CLEAR,
            SIDE_VIEW.with_default(true),
            WRITES,
            FAR.with_default(1.5),
            VIEW.among(&[View::Final, View::Depth]),
            LIGHT_FROM.with_default(dvec3(-0.45, 0.55, 0.7)),
            SAMPLE_COUNT,
            BACKGROUND.with_default(Some([0x1d, 0x23, 0x2e])),
            FOV,
            EYE.with_default(dvec3(-0.9, 0.7, 7.9)),
            TARGET,
        ]
    },
    featured: &[
        DEPTH_STENCIL.key,
        COMPARE.key,
        NEAR.key,
        DEPTH_FORMAT.key,
        REVERSED_DEPTH.key,
        CLEAR.key,
        SIDE_VIEW.key,
    ],
    scene,
    plan,
    experiments: &[
        Experiment::new("untested", || vec![DEPTH_STENCIL.to(false)]).seen_from_its_camera(),
        Experiment::new("farthest", || vec![COMPARE.to(Greater), CLEAR.to(0.0)])
            .seen_from_its_camera()
            .inviting(&[COMPARE.key, CLEAR.key]),
        Experiment::new("fight", || vec![NEAR.to(TOO_NEAR)])
            .seen_from_its_camera()
            .inviting(&[NEAR.key, DEPTH_FORMAT.key]),
        Experiment::new("reversed", || {
            vec![
                NEAR.to(TOO_NEAR),
                DEPTH_FORMAT.to(Depth32Float),
                REVERSED_DEPTH.to(true),
                COMPARE.to(Greater),
                CLEAR.to(0.0),
            ]
        })
        .inviting(&[DEPTH_FORMAT.key]),
    ],
    labels: Some(side_view_captions),
    facts,
    ..Lesson::DEFAULT
};

/// It is drawn in this order: the wall, its tiles, and then three solids from near to far.
fn scene(_: &Settings) -> Scene {
    let mut builder = SceneBuilder::default();
    let [slab, sphere, cube, ring] =
        [shapes::cube(), shapes::sphere(48), shapes::cube(), shapes::torus(0.3, 48)].map(|shape| builder.mesh(&shape));
    let [stone, blue, gold, clay, green] =
        [STONE, [0.015, 0.1, 0.3], [0.8, 0.5, 0.06], [0.42, 0.12, 0.055], [0.05, 0.4, 0.3]]
            .map(|color| builder.material(Material::plain(color, 0.0, 0.6)));
    let slab_facing_at = |face: Vec3, size: Vec3| posed(size, Quat::IDENTITY, face - Vec3::Z * size.z / 2.0);

    builder.place(slab, stone, slab_facing_at(Vec3::Z * WALL_Z as f32, vec3(7.6, 5.6, 0.2)));
    for tile in 0..35 {
        let face = MIDDLE_TILE.as_vec3() + vec3((tile % 7 - 3) as f32, (tile / 7 - 2) as f32, 0.0);
        builder.place(slab, blue, slab_facing_at(face, vec3(0.92, 0.92, 0.002)));
    }
    let tilt = Quat::from_rotation_x(0.5) * Quat::from_rotation_y(0.6);
    builder.place(sphere, gold, posed(Vec3::splat(0.6), Quat::IDENTITY, vec3(-0.55, 0.05, 2.6)));
    builder.place(cube, clay, posed(Vec3::splat(1.3), tilt, vec3(0.2, 0.45, 0.8)));
    builder.place(ring, green, posed(Vec3::splat(1.1), Quat::from_rotation_x(1.3), vec3(1.0, -0.65, -1.0)));
    builder.finish()
}

fn plan(context: Context) -> FramePlan {
    let settings = context.settings;
    let (is_tested, format) = (settings.get(DEPTH_STENCIL), settings.get(DEPTH_FORMAT));
    let mut plan = FramePlan { diagram: Diagram::Depths, ..lit_frame(context) };
    for pass in &mut plan.passes {
        pass.depth = pass.depth.take().filter(|_| is_tested);
        if let Some(depth) = &mut pass.depth {
            (depth.target.format, depth.clear) = (format, Some(settings.get(CLEAR) as f32));
        }
        // The sky goes first and untested, so that it stays behind whatever the test is.
        pass.draws.sort_by_key(|draw| draw.as_direct().is_none());
        for state in pass.draws.iter_mut().flat_map(|draw| draw.states_mut()) {
            state.pipeline.depth_stencil = is_tested.then(|| depth_test(format, Always, false));
        }
    }
    let writes_own_depth = is_tested && settings.get(REVERSED_DEPTH) && context.capabilities.glsl;
    plan.edit_surfaces(forward::NAME, |surface, state| {
        let writes = settings.get(WRITES) && surface.alpha != AlphaMode::Blend;
        state.pipeline.depth_stencil = is_tested.then(|| depth_test(format, settings.get(COMPARE), writes));
        if let Some(block) = state.pipeline.fragment.as_mut().filter(|_| writes_own_depth) {
            block.stage = forward::lighting_stage(settings, surface, Stage::new(&SHADER, "shade_with_depth"));
        }
    });
    plan
}

/// How many of the format's steps lie between the middle of the tiles and the wall that it hides.
fn facts(Context { settings, has_model, .. }: Context, _: &FramePlan) -> Facts {
    let camera = Camera::of(settings);
    let [near, far] = [NEAR, FAR].map(|plane| settings.get(plane) * camera.eye.distance(camera.target));
    let to_tile = (camera.eye - MIDDLE_TILE).dot(camera.axes().z_axis);
    let distances = [to_tile, to_tile * (camera.eye.z - WALL_Z) / (camera.eye.z - MIDDLE_TILE.z)];
    let table = Facts { columns: &["facts.depthSteps"], ..Facts::NONE };
    if has_model || !settings.get(DEPTH_STENCIL) || distances.iter().any(|it| !(near..far).contains(it)) {
        return table;
    }

    let [at_zero, at_one] = if settings.get(REVERSED_DEPTH) { [far, near] } else { [near, far] };
    let [tile, wall] = distances.map(|distance| at_one * (distance - at_zero) / (distance * (at_one - at_zero)));
    let steps_per_unit = match settings.get(DEPTH_FORMAT) {
        Depth16Unorm => f64::from(u16::MAX),
        // A float has 2²³ values between one power of two and the next.
        Depth32Float => (23.0 - tile.log2().floor()).exp2(),
        _ => f64::from((1 << 24) - 1),
    };
    let cells = vec![Cell::Known(((wall - tile).abs() * steps_per_unit) as u32)];
    let row = Row { name: Message::new("facts.tileToWall"), cells, current: true };
    Facts { rows: vec![row], ..table }
}
