//! Meshes made in code. Front faces wind counter-clockwise, as in glTF.

use std::f32::consts::{PI, TAU};

use glam::{Vec2, Vec3, vec2, vec3};

use super::{Detail, Geometry, snorm16};

impl Geometry {
    fn push_vertex(&mut self, position: Vec3, normal: Vec3, uv: Vec2) {
        self.positions.push(position.into());
        self.normals.push(snorm16(normal, 0.0));
        self.details.push(Detail { uvs: [uv.x, uv.y, 0.0, 0.0], ..Default::default() });
    }

    fn push_quad(&mut self, center: Vec3, right: Vec3, up: Vec3, repeats: Vec2) {
        let first = self.positions.len() as u32;
        for [x, y] in [[-1.0, -1.0], [1.0, -1.0], [1.0, 1.0], [-1.0, 1.0]] {
            self.push_vertex(center + right * x + up * y, right.cross(up), vec2(1.0 + x, 1.0 - y) / 2.0 * repeats);
        }
        self.indices.extend([0, 1, 2, 0, 2, 3].map(|corner| first + corner));
    }
}

/// The remainder makes a full turn land exactly where it began, which keeps a mesh closed.
fn around(step: u32, steps: u32) -> Vec2 {
    Vec2::from_angle(TAU * (step % steps) as f32 / steps as f32)
}

/// One open face in the XY plane, facing +Z, with its texture repeated.
pub fn sheet(size: Vec2, repeats: Vec2) -> Geometry {
    let mut geometry = Geometry::default();
    geometry.push_quad(Vec3::ZERO, Vec3::X * size.x / 2.0, Vec3::Y * size.y / 2.0, repeats);
    geometry
}

/// A sheet made of many quads.
pub fn grid(size: Vec2, [columns, rows]: [u32; 2]) -> Geometry {
    let mut geometry = Geometry::default();
    let cell = size / vec2(columns as f32, rows as f32);
    for index in 0..columns * rows {
        let center = (vec2((index % columns) as f32, (index / columns) as f32) + 0.5) * cell - size / 2.0;
        geometry.push_quad(center.extend(0.0), Vec3::X * cell.x / 2.0, Vec3::Y * cell.y / 2.0, Vec2::ONE);
    }
    geometry
}

/// A cube of side 1.
pub fn cube() -> Geometry {
    let mut geometry = Geometry::default();
    for (right, up) in [(Vec3::X, Vec3::Y), (Vec3::Y, Vec3::Z), (Vec3::Z, Vec3::X)] {
        for right in [right, -right] {
            geometry.push_quad(right.cross(up) / 2.0, right / 2.0, up / 2.0, Vec2::ONE);
        }
    }
    geometry
}

/// A flat disc that faces up, with its texture repeated `repeats` times a unit.
pub fn disc(radius: f32, repeats: f32) -> Geometry {
    // Rings keep the triangles small, and so the depth that is interpolated across them exact.
    let rings = [1.0, 0.5, 0.25, 0.0].map(|share| (vec2(radius * share, 0.0), Vec2::Y));
    let mut geometry = revolve(&rings, 24);
    for (detail, [x, _, z]) in geometry.details.iter_mut().zip(&geometry.positions) {
        *detail = Detail { uvs: [x * repeats, z * repeats, 0.0, 0.0], tangent: snorm16(Vec3::X, 1.0), ..*detail };
    }
    geometry
}

pub fn sphere(segments: u32) -> Geometry {
    let rings = segments / 2;
    let point = |ring| {
        let (sin, cos) = (PI * ring as f32 / rings as f32).sin_cos();
        let normal = vec2(if ring == rings { 0.0 } else { sin }, -cos);
        (normal, normal)
    };
    revolve(&(0..=rings).map(point).collect::<Vec<_>>(), segments)
}

/// A ring of radius 1 about the Y axis.
pub fn torus(tube_radius: f32, segments: u32) -> Geometry {
    let sides = (12.0 * (tube_radius / 0.2).max(1.0)) as u32;
    let point = |side| (Vec2::X + around(side, sides) * tube_radius, around(side, sides));
    revolve(&(0..=sides).map(point).collect::<Vec<_>>(), segments)
}

/// Turns an outline of `[radius, height]` points, from the bottom up, about the Y axis. Sharp corners stay sharp.
pub fn lathe(outline: &[[f32; 2]], segments: u32) -> Geometry {
    let normals: Vec<_> =
        outline.windows(2).map(|edge| (Vec2::from(edge[0]) - Vec2::from(edge[1])).perp().normalize()).collect();
    let mut profile = Vec::new();
    for (index, &point) in outline.iter().enumerate() {
        let (before, after) = (normals[index.saturating_sub(1)], normals[index.min(normals.len() - 1)]);
        if before.dot(after) > 0.8 {
            profile.push((point.into(), before + after));
        } else {
            profile.extend([(point.into(), before), (point.into(), after)]);
        }
    }
    revolve(&profile, segments)
}

/// `profile` holds points and their normals.
fn revolve(profile: &[(Vec2, Vec2)], segments: u32) -> Geometry {
    let mut geometry = Geometry::default();
    for (row, &(point, normal)) in profile.iter().enumerate() {
        let joins_last_row = row > 0 && profile[row - 1].0 != point;
        for step in 0..=segments {
            let here = geometry.positions.len() as u32;
            let turn = around(step, segments);
            let lift = |flat: Vec2| vec3(flat.x * turn.y, flat.y, flat.x * turn.x);
            geometry.push_vertex(lift(point), lift(normal), vec2(step as f32 / segments as f32, -point.y));
            if joins_last_row && step < segments {
                let below = here - segments - 1;
                // A row on the axis is a single point, so one triangle of the quad has no area.
                if profile[row - 1].0.x != 0.0 {
                    geometry.indices.extend([below, below + 1, here + 1]);
                }
                if point.x != 0.0 {
                    geometry.indices.extend([below, here + 1, here]);
                }
            }
        }
    }
    geometry
}
