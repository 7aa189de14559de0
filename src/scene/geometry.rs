//! One mesh, before it joins a scene.

use bytemuck::{Pod, Zeroable};
use glam::{DAffine3, DVec3, Vec3};

#[derive(Clone, Debug, Default)]
pub struct Geometry {
    pub name: String,
    pub positions: Vec<[f32; 3]>,
    /// Empty for flat shading.
    pub normals: Vec<[i16; 4]>,
    /// Empty where the mesh has no texture coordinates or colours.
    pub details: Vec<Detail>,
    pub indices: Vec<u32>,
    pub topology: super::Topology,
    pub has_colors: bool,
}

/// The part of a vertex that only textured or vertex-coloured surfaces read.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
pub struct Detail {
    /// Two sets of texture coordinates.
    pub uvs: [f32; 4],
    /// Zero where the shader must derive it.
    pub tangent: [i16; 4],
    pub color: [u16; 4],
}

impl Default for Detail {
    fn default() -> Self {
        Self { color: [u16::MAX; 4], ..Self::zeroed() }
    }
}

pub fn snorm16(direction: Vec3, w: f32) -> [i16; 4] {
    let Vec3 { x, y, z } = direction;
    let scale = 32767.0 / (x * x + y * y + z * z).sqrt();
    let scale = if scale.is_finite() { scale } else { 0.0 };
    // Unlike `round`, this is one instruction.
    let rounded = |component: f32| component.round_ties_even() as i16;
    [rounded(x * scale), rounded(y * scale), rounded(z * scale), rounded(w * 32767.0)]
}

impl Geometry {
    /// Whether every edge is walked once in each direction.
    ///
    /// Each edge adds a hash of its ends and subtracts the hash of its reverse, so a closed mesh sums to zero with no
    /// table of edges. Ends are compared by position, since seams split vertices.
    pub fn is_closed(&self) -> bool {
        let scramble = |bits: u64| {
            let product = (bits ^ (bits >> 31)).wrapping_mul(0x9e37_79b9_7f4a_7c15);
            product ^ (product >> 29)
        };
        // Adding zero turns -0.0 into 0.0.
        let hash =
            |position: &[f32; 3]| position.iter().fold(1, |sum, x| scramble(sum ^ u64::from((x + 0.0).to_bits())));
        let corners: Vec<u64> = self.positions.iter().map(hash).collect();
        let edge = |from: u64, to: u64| scramble(from ^ scramble(to)).wrapping_sub(scramble(to ^ scramble(from)));
        let balance = self.indices.as_chunks::<3>().0.iter().fold(0u64, |sum, triangle| {
            let [a, b, c] = [0, 1, 2].map(|corner| corners[triangle[corner] as usize]);
            sum.wrapping_add(edge(a, b)).wrapping_add(edge(b, c)).wrapping_add(edge(c, a))
        });
        balance == 0 && self.topology == super::Topology::Triangles
    }

    /// Whether all its vertices lie in one plane, so that no two of its triangles overlap from any side.
    pub fn is_planar(&self) -> bool {
        let point = |index: u32| Vec3::from(self.positions[index as usize]);
        let plane = self.indices.as_chunks::<3>().0.iter().find_map(|triangle| {
            let [a, b, c] = triangle.map(point);
            Some((a, (b - a).cross(c - a).try_normalize()?))
        });
        plane.is_none_or(|(origin, normal)| {
            let mut offsets = self.positions.iter().map(|&position| Vec3::from(position) - origin);
            offsets.all(|offset| offset.dot(normal).abs() <= 1e-4 * offset.length())
        })
    }

    /// Whether a vertex colour has less than full alpha.
    pub fn fades(&self) -> bool {
        self.has_colors && self.details.iter().any(|it| f32::from(it.color[3]) < super::FULL_ALPHA * 65535.0)
    }

    /// A normal of no length becomes the mean of the triangles around its vertex, weighted by their areas.
    pub fn derive_missing_normals(&mut self) {
        if self.topology != super::Topology::Triangles || !self.normals.contains(&[0; 4]) {
            return;
        }
        let mut sums = vec![Vec3::ZERO; self.positions.len()];
        for triangle in self.indices.as_chunks::<3>().0 {
            let [a, b, c] = triangle.map(|corner| Vec3::from(self.positions[corner as usize]));
            triangle.iter().for_each(|&corner| sums[corner as usize] += (b - a).cross(c - a));
        }
        for (normal, sum) in self.normals.iter_mut().zip(sums).filter(|(normal, _)| **normal == [0; 4]) {
            *normal = snorm16(sum, 0.0);
        }
    }

    /// Of all its vertices. The importer keeps only those that indices name.
    pub fn bounds(&self) -> Bounds {
        let points = self.positions.iter().map(|&position| Vec3::from(position));
        let (min, max) = points.fold((Vec3::MAX, Vec3::MIN), |(min, max), point| (min.min(point), max.max(point)));
        Bounds { min: min.into(), max: max.into() }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bounds {
    pub min: DVec3,
    pub max: DVec3,
}

impl Bounds {
    pub const EMPTY: Self = Self { min: DVec3::INFINITY, max: DVec3::NEG_INFINITY };

    pub fn around(center: DVec3, half_size: DVec3) -> Self {
        Self { min: center - half_size, max: center + half_size }
    }

    pub fn center(&self) -> DVec3 {
        (self.min + self.max) / 2.0
    }

    pub fn half_size(&self) -> DVec3 {
        (self.max - self.min) / 2.0
    }

    pub fn union(self, other: Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    pub fn transformed(&self, transform: &DAffine3) -> Self {
        Self::around(transform.transform_point3(self.center()), transform.matrix3.abs() * self.half_size())
    }
}

/// Numbers the vertices in order of first use, and returns their old numbers. Many primitives may share one long
/// array of vertices, and each then keeps only its own.
pub fn renumber(indices: &mut [u32]) -> Vec<usize> {
    let (first, last) = indices.iter().fold((u32::MAX, 0), |(first, last), &index| (first.min(index), last.max(index)));
    // A table with a place for every vertex between would cost more than sorting the few that are used.
    let mut scattered = Vec::new();
    if last.saturating_sub(first) as usize / 64 > indices.len() {
        scattered.extend_from_slice(indices);
        scattered.sort_unstable();
    }
    // Each holds the new number plus one, or zero until the vertex is met.
    let mut numbers =
        vec![0; if scattered.is_empty() { last.saturating_sub(first) as usize + 1 } else { indices.len() }];
    let mut used = Vec::new();
    for index in indices {
        let place = match scattered.is_empty() {
            true => (*index - first) as usize,
            false => scattered.partition_point(|&other| other < *index),
        };
        if numbers[place] == 0 {
            used.push(*index as usize);
            numbers[place] = used.len() as u32;
        }
        *index = numbers[place] - 1;
    }
    used
}
