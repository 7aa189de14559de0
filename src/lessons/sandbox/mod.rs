//! Any pipeline of the reader's own: a shader, and a frame in WebGPU's field names. `src/sandbox/` makes its plan.

mod examples;

use glam::{Quat, Vec3, dvec3};

use super::framed::{self, texts};
use super::{Chapter, Lesson, Page};
use crate::base::settings::Settings;
use crate::scene::{Material, Scene, SceneBuilder, posed, shapes};

pub static LESSON: Lesson = Lesson {
    id: "sandbox",
    chapter: Chapter::Beyond,
    text: include_str!("../text/sandbox.json"),
    page: Page { panels: &["signatures"], ..Page::DEFAULT },
    settings: || framed::settings(texts!("sandbox/start"), dvec3(1.2, 1.1, 2.2)),
    experiments: examples::EXAMPLES,
    // The editors stand beside it.
    aspect: 4.0 / 3.0,
    // The frame is the reader's.
    is_written_as_frame: false,
    ..framed::DEFAULT
};

/// What the mesh `model` is until the reader opens one.
pub(super) fn scene(_: &Settings) -> Scene {
    let mut builder = SceneBuilder::default();
    let ring = builder.mesh(&shapes::torus(0.16, 48));
    let turns = [Quat::IDENTITY, Quat::from_rotation_x(1.57), Quat::from_rotation_z(1.57)];
    let colors = [[0.85, 0.22, 0.1], [1.0, 0.66, 0.12], [0.08, 0.36, 0.8]];
    for ((turn, color), size) in turns.into_iter().zip(colors).zip([1.0, 0.72, 0.5]) {
        let material = builder.material(Material::plain(color, 0.0, 1.0));
        builder.place(ring, material, posed(Vec3::splat(size), turn, Vec3::ZERO));
    }
    let mut scene = builder.finish();
    // The camera's settings are then in the same units as the shader's world.
    (scene.fit.center, scene.fit.radius) = ([0.0; 3], 1.0);
    scene
}
