//! The built-in scene: an armillary sphere in a colonnade.
//!
//! It gives each pass something to do. The lattices cast cut-out shadows, the columns and rings hide one another, and
//! the paving runs off into the distance.

use std::f32::consts::{FRAC_PI_2, TAU};

use glam::{DAffine3, Quat, Vec3, vec2, vec3};

use super::patterns::Pattern;
use super::{AlphaMode, Material, Scene, SceneBuilder, Slot, posed, shapes};

const STEP_HEIGHT: f32 = 0.24;
const COLUMN_HEIGHT: f32 = 2.7;
const COLONNADE_RADIUS: f32 = 3.7;
pub const STONE: [f32; 3] = [0.78, 0.70, 0.58];

pub fn scene() -> Scene {
    let mut builder = SceneBuilder::default();
    colonnade(&mut builder);
    armillary(&mut builder);
    spheres(&mut builder);
    builder.finish()
}

/// Stands on a circle about the middle, at `angle` from +Z, and faces outward.
fn on_circle(scale: Vec3, angle: f32, radius: f32, height: f32) -> DAffine3 {
    let turn = Quat::from_rotation_y(angle);
    posed(scale, turn, turn * vec3(0.0, height, radius))
}

fn colonnade(builder: &mut SceneBuilder) {
    const COLUMNS: u32 = 9;
    const SPACING: f32 = TAU / 15.0;
    let stone = builder.material(Material::plain(STONE, 0.0, 0.7));
    let maps = builder.pattern_maps(&[(Slot::Normal, Pattern::Fluting)]);
    let fluted = builder.material(Material { maps, ..Material::plain(STONE, 0.0, 0.7) });
    let lattice = builder.lattice();

    let top = COLUMN_HEIGHT - 0.1;
    let shaft = builder.mesh(&shapes::lathe(&[[0.0, 0.1], [0.2, 0.1], [0.2, 0.9], [0.16, top], [0.0, top]], 24));
    let collar = builder.mesh(&shapes::torus(0.26, 24));
    let block = builder.mesh(&shapes::cube());
    let span = 2.0 * COLONNADE_RADIUS * (SPACING / 2.0).sin();
    let screen = builder.mesh(&shapes::sheet(vec2(span, COLUMN_HEIGHT), vec2(3.0, 5.0)));
    let chord_radius = COLONNADE_RADIUS * (SPACING / 2.0).cos();

    for column in 0..COLUMNS {
        let angle = 1.85 + SPACING * column as f32;
        let at = |scale, height| on_circle(scale, angle, COLONNADE_RADIUS, height);
        builder.place(shaft, fluted, at(Vec3::ONE, 0.0));
        builder.place(block, stone, at(vec3(0.58, 0.14, 0.58), 0.07));
        builder.place(collar, stone, at(Vec3::splat(0.21), 0.18));
        builder.place(collar, stone, at(Vec3::splat(0.18), COLUMN_HEIGHT - 0.16));
        builder.place(block, stone, at(vec3(0.5, 0.14, 0.5), COLUMN_HEIGHT - 0.06));
        builder.place(block, stone, at(vec3(0.38, 0.3, 0.42), COLUMN_HEIGHT + 0.15));
        if column + 1 < COLUMNS {
            let between = |scale, height| on_circle(scale, angle + SPACING / 2.0, chord_radius, height);
            builder.place(block, stone, between(vec3(span - 0.1, 0.24, 0.3), COLUMN_HEIGHT + 0.12));
            if !(2..6).contains(&column) {
                builder.place(screen, lattice, between(Vec3::ONE, COLUMN_HEIGHT / 2.0 + 0.01));
            }
        }
    }
}

fn armillary(builder: &mut SceneBuilder) {
    let (low, high) = (STEP_HEIGHT / 2.0, STEP_HEIGHT);
    let steps = [[0.0, 0.0], [2.5, 0.0], [2.5, low], [2.2, low], [2.2, high], [0.0, high]];
    let steps = builder.mesh(&shapes::lathe(&steps, 72));
    let terracotta = builder.material(Material::plain([0.42, 0.12, 0.055], 0.0, 0.6));
    builder.place(steps, terracotta, DAffine3::IDENTITY);

    let pedestal = [
        [0.0, 0.2],
        [0.55, 0.2],
        [0.55, 0.33],
        [0.36, 0.38],
        [0.22, 0.47],
        [0.14, 0.6],
        [0.12, 0.72],
        [0.17, 0.84],
        [0.24, 0.9],
        [0.0, 0.9],
    ];
    let pedestal = builder.mesh(&shapes::lathe(&pedestal, 36));
    let slate = builder.material(Material::plain([0.03, 0.04, 0.05], 0.0, 0.3));
    builder.place(pedestal, slate, DAffine3::IDENTITY);

    let center = vec3(0.0, 1.95, 0.0);
    let brass = builder.material(Material::plain([0.95, 0.6, 0.18], 1.0, 0.32));
    let ring = builder.mesh(&shapes::torus(0.05, 64));
    // Each speed goes a whole number of times into a minute, so the motion loops.
    let turns_a_minute = [(1.05, Vec3::Y * 2.0), (0.92, Vec3::X * 3.0), (0.8, Vec3::Y * -4.0), (0.68, Vec3::Z * 5.0)];
    for (index, (radius, turns)) in turns_a_minute.into_iter().enumerate() {
        let tilt = Quat::from_rotation_y(index as f32 * 1.1) * Quat::from_rotation_x(FRAC_PI_2 - index as f32 * 0.45);
        builder.place_spinning(ring, brass, posed(Vec3::splat(radius), tilt, center), turns * TAU / 60.0);
    }
}

fn spheres(builder: &mut SceneBuilder) {
    let sphere = builder.mesh(&shapes::sphere(36));
    let mut sun = Material::plain([0.9, 0.25, 0.03], 0.0, 0.4);
    sun.factors.emissive = [0.9, 0.2, 0.015];
    let mut glass = Material { alpha: AlphaMode::Blend, ..Material::plain([0.05, 0.42, 0.45], 0.0, 0.08) };
    glass.factors.alpha = 0.55;

    // The material, its size, and where it rests: angle, distance from the middle, height.
    let balls = [
        (sun, 0.3, 0.0, 0.0, 1.65),
        (Material::plain([0.02, 0.12, 0.42], 0.0, 0.2), 0.36, -0.75, 1.5, STEP_HEIGHT),
        (Material::plain([0.85, 0.83, 0.78], 0.0, 0.35), 0.2, 0.05, 1.65, STEP_HEIGHT),
        (Material::plain([0.9, 0.9, 0.92], 1.0, 0.12), 0.33, 1.45, 1.55, STEP_HEIGHT),
        (Material::plain([0.8, 0.5, 0.05], 0.0, 0.5), 0.24, 3.7, 1.6, STEP_HEIGHT),
        (glass, 0.4, 1.05, 3.05, 0.0),
    ];
    for (material, radius, angle, distance, floor) in balls {
        let material = builder.material(material);
        builder.place(sphere, material, on_circle(Vec3::splat(radius), angle, distance, floor + radius));
    }
}
