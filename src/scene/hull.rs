//! A convex shape with few corners that holds the whole model. The crop is the rectangle around it on screen.
//!
//! The model's box would do, but its corners stick out, which makes that rectangle a third larger. So this is the box with its
//! edges and corners cut off as far as the model allows. Such a shape is called a k-DOP, or discrete oriented polytope.

use glam::{DMat3, DVec3, Vec3};

use super::bounds::stretch;
use super::{Batch, Instance, LayerFactors, Scene};

/// A model with more gets no hull, and so no crop. Each new size of crop records the draws again, and a zoom would stutter.
const MAX_OBJECTS: usize = 2000;
/// How many indices may be visited, besides as many as the scene stores. A model that needs more is given its box.
const SPARE_INDICES: usize = 1_000_000;
/// In world units. Each plane moves out by so much, to allow for rounding, and nearer points than that are one corner.
const TOLERANCE: f32 = 1e-5;
/// Its twin is in `shaders/glass.wgsl`.
const WIDEST_BLUR: f32 = 0.4;
/// In radii of the model. A file may give its glass any thickness, and the sums must stay finite.
const MAX_REACH: f32 = 10.0;

/// The hull's corners, in world space. The scene must have its spheres.
pub fn corners(scene: &Scene) -> Vec<[f32; 3]> {
    if scene.instances.len() > MAX_OBJECTS {
        return Vec::new();
    }
    // A flat model's box has no thickness to divide by.
    let half_size = Vec3::from(scene.fit.half_size).max(Vec3::splat(0.01));
    // The cuts follow the box's proportions, so that a long model loses as much as a squat one.
    let mut slabs = Vec::from_iter(directions().map(|direction| Slab::empty(direction / half_size)));
    let mut budget = scene.indices.len() + SPARE_INDICES;
    // The last instance to visit each vertex. Several triangles share a vertex, and one visit is enough.
    let mut visitors = vec![u32::MAX; scene.positions.len()];

    for batch in scene.batches.iter().filter(|batch| !batch.surface.ground) {
        for index in batch.instances.clone() {
            let (instance, sphere) = (&scene.instances[index as usize], &scene.spheres[index as usize]);
            let (radius, margin) = (sphere.signed_radius.abs(), reach_of_glass(scene, batch, instance));
            // What lies outside the box is a speck that is too small to see.
            let is_unseen = (sphere.center.abs() - half_size).max_element() > radius + TOLERANCE;
            if is_unseen || slabs.iter().all(|slab| slab.holds(sphere.center, radius + margin)) {
                continue;
            }
            let mut add = |point| slabs.iter_mut().for_each(|slab| slab.add(point, margin));
            if batch.indices.len() > budget {
                scene.fit.corners().for_each(add);
                continue;
            }
            budget -= batch.indices.len();
            let world_from_object = instance.world_from_object();
            for &vertex in scene.indices_of(batch) {
                if std::mem::replace(&mut visitors[vertex as usize], index) != index {
                    add(world_from_object.transform_point3(scene.positions[vertex as usize].into()));
                }
            }
        }
    }
    where_planes_meet(&slabs)
}

/// From a cube's middle to its faces, edges and corners: 13, since a direction and its opposite make one slab.
fn directions() -> impl Iterator<Item = Vec3> {
    (14u8..27).map(|cell| Vec3::from([cell % 3, cell / 3 % 3, cell / 9].map(f32::from)) - 1.0)
}

/// Rough or thick glass shows what lies a little to its side, so the crop must hold that too.
fn reach_of_glass(scene: &Scene, batch: &Batch, instance: &Instance) -> f32 {
    if !batch.surface.layers.transmission {
        return 0.0;
    }
    let factors = &scene.factors[instance.material as usize];
    let layers = &scene.layer_factors[(factors.layers as usize - scene.factors.len()) / LayerFactors::TABLE_ENTRIES];
    (WIDEST_BLUR * factors.roughness * factors.roughness + layers.thickness * stretch(instance)).min(MAX_REACH)
}

/// The space between two parallel planes.
struct Slab {
    /// Of length 1.
    normal: Vec3,
    low: f32,
    high: f32,
}

impl Slab {
    fn empty(direction: Vec3) -> Self {
        Self { normal: direction.normalize(), low: f32::INFINITY, high: f32::NEG_INFINITY }
    }

    fn holds(&self, center: Vec3, radius: f32) -> bool {
        (self.low + radius..=self.high - radius).contains(&self.normal.dot(center))
    }

    fn add(&mut self, center: Vec3, radius: f32) {
        let middle = self.normal.dot(center);
        if middle - radius < self.low {
            self.low = middle - radius;
        }
        if middle + radius > self.high {
            self.high = middle + radius;
        }
    }
}

/// Three planes meet in a point, which is a corner if no other plane cuts it off.
fn where_planes_meet(slabs: &[Slab]) -> Vec<[f32; 3]> {
    let sides = slabs.iter().flat_map(|slab| [(slab.normal, slab.high), (-slab.normal, -slab.low)]);
    let planes = Vec::from_iter(sides.map(|(normal, offset)| (normal.as_dvec3(), f64::from(offset + TOLERANCE))));
    let mut corners = Vec::<DVec3>::new();
    for (i, a) in planes.iter().enumerate() {
        for (j, b) in planes[..i].iter().enumerate() {
            for c in &planes[..j] {
                // Parallel planes give no number, and so fail the test.
                let point = DMat3::from_cols(a.0, b.0, c.0).transpose().inverse() * DVec3::new(a.1, b.1, c.1);
                let is_inside = planes.iter().all(|(normal, offset)| normal.dot(point) <= offset + 1e-9);
                if is_inside && !corners.iter().any(|corner| corner.abs_diff_eq(point, TOLERANCE.into())) {
                    corners.push(point);
                }
            }
        }
    }
    corners.iter().map(|corner| corner.as_vec3().into()).collect()
}
