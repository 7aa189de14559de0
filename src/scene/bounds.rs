//! What culling needs to know of a model. It is worked out once, by the importer.

use bytemuck::{Pod, Zeroable};
use glam::{Mat3, Vec3};
use serde::{Deserialize, Serialize};

use super::sorting::sort_with_ties;
use super::{Batch, Instance, Scene};

/// In world space. Its twin is in `shaders/visibility/cull.wgsl`.
#[repr(C)]
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
pub struct BoundingSphere {
    pub center: Vec3,
    /// Negative for an instance that has an axis parallel to another's, and so may have a face in the same plane.
    /// Which of those is seen depends on the order of the draws, so it must not be left to the second round.
    pub signed_radius: f32,
}

#[derive(Debug, Default, Serialize, Deserialize)]
pub struct DepthComplexity {
    /// How many surfaces a ray through the model's box enters, on average.
    pub all: f32,
    /// Counting only the instances whose spheres have a positive radius.
    pub unaligned: f32,
    /// By batch: the mean radius, or 0 unless there are several and all are positive.
    pub free_radii: Vec<f32>,
}

pub fn bound_instances(scene: &Scene) -> (Vec<BoundingSphere>, DepthComplexity) {
    let (aligned, [x, y, z]) = (aligned(scene), scene.fit.half_size);
    let (mut spheres, mut depth_complexity) = (Vec::with_capacity(scene.instances.len()), DepthComplexity::default());
    let mut of_mesh = vec![None; scene.mesh_names.len()];
    for batch in &scene.batches {
        let measure = || (radius(scene, batch), area(&scene.positions, scene.indices_of(batch)));
        let (radius, area) = *of_mesh[batch.mesh as usize].get_or_insert_with(measure);
        for instance in batch.instances.clone() {
            let stretch = stretch(&scene.instances[instance as usize]);
            let is_aligned = aligned[instance as usize];
            let signed_radius = (radius * stretch).max(1e-12) * if is_aligned { -1.0 } else { 1.0 };
            spheres.push(BoundingSphere { center: scene.center_of(batch, instance).into(), signed_radius });
            if batch.surface.is_solid() {
                let layers = area * stretch * stretch / (8.0 * (x * y + y * z + z * x)).max(1e-6);
                depth_complexity.all += layers;
                depth_complexity.unaligned += if is_aligned { 0.0 } else { layers };
            }
        }
        let radii = spheres[batch.instances.start as usize..].iter().map(|sphere| sphere.signed_radius);
        let is_free = batch.instances.len() > 1 && radii.clone().all(|radius| radius > 0.0);
        depth_complexity.free_radii.push(if is_free { radii.sum::<f32>() / batch.instances.len() as f32 } else { 0.0 });
    }
    (spheres, depth_complexity)
}

/// No direction is stretched by more, even under a shear.
pub(super) fn stretch(instance: &Instance) -> f32 {
    let linear = Mat3::from(instance.world_from_object().matrix3);
    ((linear.transpose() * linear).abs() * Vec3::ONE).max_element().sqrt()
}

fn aligned(scene: &Scene) -> Vec<bool> {
    // Fine enough that axes at random seldom meet.
    const STEPS: f32 = 131_072.0;
    let mut axes = Vec::with_capacity(3 * scene.instances.len());
    for (index, instance) in scene.instances.iter().enumerate() {
        for axis in Mat3::from(instance.world_from_object().matrix3).to_cols_array_2d() {
            let steps = (Vec3::from(axis).normalize_or_zero() * STEPS).round().to_array().map(|step| step as i32);
            // An axis and its opposite are parallel.
            let [x, y, z] = steps.max(steps.map(|step| -step));
            axes.push(((x, y, z), index));
        }
    }
    sort_with_ties(&mut axes, |&((x, ..), _)| x, |&(direction, _)| direction);
    let mut aligned = vec![false; scene.instances.len()];
    for &(_, index) in axes.chunk_by(|a, b| a.0 == b.0).filter(|alike| alike.len() > 1).flatten() {
        aligned[index] = true;
    }
    aligned
}

/// Of the batch's mesh, about its centre and in its own space.
pub fn radius(scene: &Scene, batch: &Batch) -> f32 {
    let reach = |&index: &u32| Vec3::from(scene.positions[index as usize]).distance_squared(batch.center.into());
    scene.indices_of(batch).iter().map(reach).fold(0.0, f32::max).sqrt()
}

pub fn area(positions: &[[f32; 3]], indices: &[u32]) -> f32 {
    let doubled = indices.as_chunks::<3>().0.iter().map(|triangle| {
        let [a, b, c] = [0, 1, 2].map(|corner| Vec3::from(positions[triangle[corner] as usize]));
        f64::from((b - a).cross(c - a).length())
    });
    doubled.sum::<f64>() as f32 / 2.0
}
