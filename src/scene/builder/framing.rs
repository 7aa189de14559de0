//! Finds the box around what the reader came to see. The camera, the ground and the sun's box are all fitted to it.
//!
//! Exporters and scanners leave specks far from a model. Framing those too would leave nothing large enough to see.

use std::collections::BTreeSet;
use std::ops::Range;

use glam::{DVec3, Vec3};

use super::{Mesh, Object, SceneBuilder};
use crate::scene::bounds::area;
use crate::scene::{Bounds, Topology};

/// Specks together have less than this share of the area of the rest.
const SPECK_AREA: f64 = 1e-3;
/// A speck that is less than this share of the rest across covers about a pixel. Animations hide a mesh that way.
const UNSEEN_SIZE: f64 = 0.002;
/// A speck is a stray beyond so many radii of the rest. Nearer ones may be a part of the model, such as stars or sparks.
const STRAY_RADII: f64 = 10.0;

/// Enough corners to tell where most of a mesh is.
const SAMPLES: usize = 64;
/// How many corners may be visited to make the box tight. They take a few tens of milliseconds.
const MAX_CORNERS: usize = 2_000_000;

impl SceneBuilder {
    /// Removes the specks that lie far from all else, be they whole objects or triangles of a larger mesh. Gives their
    /// meshes' names.
    pub fn leave_out_strays(&mut self) -> Vec<String> {
        let Self { scene, meshes, objects, .. } = self;
        let bulk_of_mesh = |mesh: &Mesh| bulk_of(&scene.positions, &scene.indices[mesh.range()], mesh);
        let bulks: Vec<_> = meshes.iter().map(bulk_of_mesh).collect();
        let mesh_of = |it: &Object| it.mesh as usize;
        let whole = |it: &Object| meshes[mesh_of(it)].bounds.transformed(&it.model_from_object);
        let bulk =
            |it: &Object| bulks[mesh_of(it)].map_or_else(|| whole(it), |own| own.transformed(&it.model_from_object));
        let (body, _) = body_of(objects.iter().map(bulk));
        let reach = STRAY_RADII * body.half_size().length();

        let is_far = |it: &mut Object| bulk(it).center().distance(body.center()) > reach;
        let mut strays: BTreeSet<_> = objects.extract_if(.., is_far).map(|it| mesh_of(&it)).collect();
        // What is far from the rest of its own mesh may still lie within the model, as a screw does in a car.
        let reaches_far = |it: &&Object| 2.0 * whole(it).half_size().length() > reach;
        let far_reaching: BTreeSet<_> = objects.iter().filter(reaches_far).map(mesh_of).collect();
        for (index, bulk) in far_reaching.into_iter().filter_map(|index| Some((index, bulks[index]?))) {
            let mesh = &meshes[index];
            collapse_outside(&scene.positions, &mut scene.indices[mesh.range()], mesh.surface.topology, bulk);
            meshes[index].bounds = bulk;
            strays.insert(index);
        }
        strays.into_iter().map(|mesh| scene.mesh_names[mesh].clone()).collect()
    }

    /// Shrinks the bounds to the objects that are large enough to see. The box of a turned mesh overstates it, which
    /// would leave the model small and floating above the ground, so such a mesh is measured by its corners.
    pub fn tighten_bounds(&mut self) {
        let Self { scene, meshes, objects, .. } = &*self;
        let mesh_of = |it: &Object| &meshes[it.mesh as usize];
        let loose = |it: &Object| mesh_of(it).bounds.transformed(&it.model_from_object);
        let (body, speck_area) = body_of(objects.iter().map(loose));
        let least_area = speck_area.min(UNSEEN_SIZE * UNSEEN_SIZE * box_area(body));
        // A point or a line is a pixel wide, however small it is.
        let seen = objects.iter().filter(|it| !(mesh_of(it).has_triangles() && box_area(loose(it)) < least_area));
        let around = |it: &Object, corners: &[u32]| {
            let points = corners.iter().map(|&corner| position(&scene.positions, corner));
            box_around(points.map(|point| it.model_from_object.transform_point3(point)))
        };
        let corners = |it: &Object| &scene.indices[mesh_of(it).range()];

        // Starting from one corner of each, only the objects at the edge of the model can add to the box.
        let mut bounds = seen
            .clone()
            .map(|it| around(it, corners(it).get(..1).unwrap_or_default()))
            .fold(Bounds::EMPTY, Bounds::union);
        let mut budget = MAX_CORNERS;
        for object in seen {
            let (grown, corners) = (bounds.union(loose(object)), corners(object));
            if grown != bounds && is_turned(object) && corners.len() <= budget {
                budget -= corners.len();
                bounds = bounds.union(around(object, corners));
            } else {
                bounds = grown;
            }
        }
        self.bounds = bounds;
    }
}

impl Mesh {
    fn range(&self) -> Range<usize> {
        self.indices.start as usize..self.indices.end as usize
    }

    fn has_triangles(&self) -> bool {
        self.surface.topology == Topology::Triangles
    }
}

/// Whether any of its axes lies along none of the model's.
fn is_turned(object: &Object) -> bool {
    let axes = object.model_from_object.matrix3.abs();
    (0..3).map(|axis| axes.col(axis)).any(|axis| axis.element_sum() > 1.001 * axis.max_element())
}

/// Up to a constant factor, and taking the box for a ball.
fn box_area(bounds: Bounds) -> f64 {
    bounds.half_size().length_squared()
}

/// The box around those that are not specks, and the area below which one is.
fn body_of(boxes: impl ExactSizeIterator<Item = Bounds> + Clone) -> (Bounds, f64) {
    let speck_area = SPECK_AREA * boxes.clone().map(box_area).sum::<f64>() / boxes.len() as f64;
    (boxes.filter(|&bounds| box_area(bounds) >= speck_area).fold(Bounds::EMPTY, Bounds::union), speck_area)
}

fn position(positions: &[[f32; 3]], index: u32) -> DVec3 {
    Vec3::from(positions[index as usize]).as_dvec3()
}

fn box_around(points: impl IntoIterator<Item = DVec3>) -> Bounds {
    points.into_iter().fold(Bounds::EMPTY, |all, point| all.union(Bounds { min: point, max: point }))
}

/// The box around a mesh less its own far specks, if it has any. Triangles count by their area, and points and lines by number.
fn bulk_of(positions: &[[f32; 3]], indices: &[u32], mesh: &Mesh) -> Option<Bounds> {
    let at = |index: &u32| position(positions, *index);
    let samples: Vec<_> = indices.iter().step_by(indices.len().div_ceil(SAMPLES).max(1)).map(at).collect();
    let median = |measure: &dyn Fn(&DVec3) -> f64| {
        let mut values: Vec<_> = samples.iter().map(measure).collect();
        values.sort_by(f64::total_cmp);
        values.get(values.len() / 2).copied().unwrap_or_default()
    };
    let center = DVec3::from([0, 1, 2].map(|axis| median(&|sample| sample[axis])));
    let reach = STRAY_RADII * median(&|sample| sample.distance(center));
    // Nearly every mesh ends here, without a pass over its triangles.
    if mesh.bounds.half_size().length() <= reach {
        return None;
    }
    let (mut bulk, mut near_area, mut far_area) = (Bounds::EMPTY, 0.0, 0.0);
    for primitive in indices.chunks_exact(mesh.surface.topology.corners()) {
        let corners = primitive.iter().map(at);
        let weight = if mesh.has_triangles() { f64::from(area(positions, primitive)) } else { 1.0 };
        if corners.clone().all(|corner| corner.distance(center) > reach) {
            far_area += weight;
        } else {
            near_area += weight;
            bulk = bulk.union(box_around(corners));
        }
    }
    (far_area < SPECK_AREA * near_area).then_some(bulk)
}

/// Shrinks each primitive that lies outside `bulk` to a point inside it. The other indices stay where they are.
fn collapse_outside(positions: &[[f32; 3]], indices: &mut [u32], topology: Topology, bulk: Bounds) {
    let is_inside = |index: &u32| {
        let point = position(positions, *index);
        point.clamp(bulk.min, bulk.max) == point
    };
    let Some(inner) = indices.iter().copied().find(is_inside) else { return };
    for primitive in indices.chunks_exact_mut(topology.corners()).filter(|it| !it.iter().all(is_inside)) {
        primitive.fill(inner);
    }
}
