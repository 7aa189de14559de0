//! Tells a model from the specks that exporters and scanners leave around it. Framing those too would leave nothing
//! large enough to see.

use glam::{DVec3, Vec3};

use super::Bounds;
use super::bounds::area;

/// Specks together have less than this share of the area of the rest.
pub const SPECK_AREA: f64 = 1e-3;
/// With less than this share of the mean object's area, an object covers no pixel. Animations hide a mesh that way.
pub const UNSEEN_AREA: f64 = 1e-6;
/// A speck is a stray beyond so many radii of the rest. Nearer ones may be a part of the model, such as stars or sparks.
pub const STRAY_RADII: f64 = 10.0;

/// Enough corners to tell where most of a mesh is.
const SAMPLES: usize = 64;

/// The box around a mesh's triangles less its own far specks, if it has any. `whole` is the box around them all.
pub fn bulk_of(positions: &[[f32; 3]], indices: &[u32], whole: Bounds) -> Option<Bounds> {
    let at = |index: &u32| Vec3::from(positions[*index as usize]).as_dvec3();
    let samples: Vec<_> = indices.iter().step_by(indices.len().div_ceil(SAMPLES).max(1)).map(at).collect();
    let median = |measure: &dyn Fn(&DVec3) -> f64| {
        let mut values: Vec<_> = samples.iter().map(measure).collect();
        values.sort_by(f64::total_cmp);
        values.get(values.len() / 2).copied().unwrap_or_default()
    };
    let center = DVec3::from([0, 1, 2].map(|axis| median(&|sample| sample[axis])));
    let reach = STRAY_RADII * median(&|sample| sample.distance(center));
    // Nearly every mesh ends here, without a pass over its triangles.
    if whole.half_size().length() <= reach {
        return None;
    }
    let (mut bulk, mut near_area, mut far_area) = (Bounds::EMPTY, 0.0, 0.0);
    for triangle in indices.as_chunks::<3>().0 {
        let corners = triangle.each_ref().map(at);
        if corners.iter().all(|corner| corner.distance(center) > reach) {
            far_area += f64::from(area(positions, triangle));
        } else {
            near_area += f64::from(area(positions, triangle));
            bulk = corners.iter().fold(bulk, |all, &corner| all.union(Bounds::around(corner, DVec3::ZERO)));
        }
    }
    (far_area < SPECK_AREA * near_area).then_some(bulk)
}

/// Shrinks each triangle that lies outside `bulk` to a point inside it. The other indices stay where they are.
pub fn collapse_outside(positions: &[[f32; 3]], indices: &mut [u32], bulk: Bounds) {
    let is_inside = |index: &u32| {
        let point = Vec3::from(positions[*index as usize]).as_dvec3();
        point.clamp(bulk.min, bulk.max) == point
    };
    let Some(inner) = indices.iter().copied().find(is_inside) else { return };
    for triangle in indices.as_chunks_mut::<3>().0.iter_mut().filter(|triangle| !triangle.iter().all(is_inside)) {
        *triangle = [inner; 3];
    }
}
