//! Every figure has a scene. This is the cheapest, for lessons that draw only from buffers of their own.

use glam::DAffine3;

use crate::base::settings::Settings;
use crate::scene::{Material, Scene, SceneBuilder, shapes};

pub fn scene(_: &Settings) -> Scene {
    let mut builder = SceneBuilder::default();
    let (cube, paint) = (builder.mesh(&shapes::cube()), builder.material(Material::default()));
    builder.place(cube, paint, DAffine3::IDENTITY);
    builder.finish()
}
