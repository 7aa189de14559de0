//! Makes each mesh's levels of detail with meshoptimizer's algorithms. It runs in the worker, after the first frame.

use bytemuck::cast_slice;
use glam::{Vec2, Vec3};
use optimesh::indexgenerator::{Stream, generate_shadow_index_buffer_multi};
use optimesh::simplifier::{
    Attributes, SIMPLIFY_ERROR_ABSOLUTE, SIMPLIFY_LOCK_BORDER, SimplifyTarget, VertexData, simplify_with_attributes,
};
use optimesh::vcacheoptimizer::optimize_vertex_cache;

use super::bounds::{area, indices_of, radius};
use super::is_plain;
use super::levels::{Chain, LEVELS};
use crate::scene::{AlphaMode, Batch, Detail, Scene};

/// About how many triangles the last level aims for.
const FEWEST: f32 = 24.0;
/// Errors add up along a chain, so once a level has no more indices than this, all the rest are made from it.
const CHEAP_SOURCE: usize = 60_000;
/// A wire that is thinner than the error would shrink to nothing, so a level must keep this much of the surface.
const MIN_AREA: f32 = 0.75;
/// A turn of the normal by 1 over a patch counts as this share of the patch's width.
const NORMAL_WEIGHT: f32 = 0.5;
/// A normal, two sets of texture coordinates and a colour.
const CHANNELS: usize = 11;

pub struct Levels {
    /// By mesh.
    pub chains: Vec<Chain>,
    pub indices: Vec<u32>,
}

pub fn levels(scene: &Scene) -> Levels {
    // Blended batches must keep the order of their triangles, and draw from the scene's own indices.
    let mut batch_of = vec![None; scene.mesh_names.len()];
    for batch in scene.batches.iter().filter(|batch| batch.surface.alpha != AlphaMode::Blend) {
        batch_of[batch.mesh as usize] = Some(batch);
    }
    let mut levels = Levels { chains: Vec::new(), indices: Vec::new() };
    for batch in batch_of {
        let made = match batch {
            Some(batch) if is_plain(batch) && !batch.surface.ground => Mesh::of(scene, batch).levels(),
            Some(batch) => vec![(indices_of(scene, batch).to_vec(), 0.0)],
            None => Vec::new(),
        };
        let mut chain = Chain { errors: [f32::MAX; LEVELS], starts: [levels.indices.len() as u32; LEVELS + 1] };
        for (level, (indices, error)) in made.into_iter().enumerate() {
            levels.indices.extend(indices);
            chain.errors[level] = error;
            chain.starts[level + 1..].fill(levels.indices.len() as u32);
        }
        levels.chains.push(chain);
    }
    levels
}

struct Mesh {
    first_vertex: u32,
    /// From `first_vertex`. Vertices that are alike in all ways have become one.
    indices: Vec<u32>,
    /// In a sphere of radius 1.
    positions: Vec<[f32; 3]>,
    attributes: Vec<[f32; CHANNELS]>,
}

impl Mesh {
    fn of(scene: &Scene, batch: &Batch) -> Self {
        let absolute = indices_of(scene, batch);
        let (first, last) = absolute.iter().fold((u32::MAX, 0), |(first, last), &it| (first.min(it), last.max(it)));
        let vertices = first as usize..last as usize + 1;
        let detail = |vertex: usize| scene.details.get(vertex).copied().unwrap_or_default();
        let details: Vec<Detail> = vertices.clone().map(detail).collect();
        let (positions, normals) = (&scene.positions[vertices.clone()], &scene.normals[vertices.clone()]);

        let stream = |data, size| Stream { data, size, stride: size };
        let streams = [
            stream(cast_slice(positions), 12),
            stream(cast_slice(normals), 8),
            stream(cast_slice(&details), size_of::<Detail>()),
        ];
        let relative: Vec<_> = absolute.iter().map(|index| index - first).collect();
        let mut indices = vec![0; relative.len()];
        generate_shadow_index_buffer_multi(&mut indices, &relative, vertices.len(), &streams);

        let channels = |(normal, detail): (&[i16; 4], &Detail)| {
            let ([x, y, z, _], [u, v, s, t]) = (normal.map(|it| f32::from(it) / 32767.0), detail.uvs);
            let [red, green, blue, alpha] = detail.color.map(|it| f32::from(it) / 65535.0);
            [x, y, z, u, v, s, t, red, green, blue, alpha]
        };
        let (center, radius) = (Vec3::from(batch.center), radius(scene, batch).max(f32::MIN_POSITIVE));
        Self {
            first_vertex: first,
            indices,
            positions: positions.iter().map(|&position| ((Vec3::from(position) - center) / radius).into()).collect(),
            attributes: normals.iter().zip(&details).map(channels).collect(),
        }
    }

    /// A channel that never changes has none, which saves its share of the work.
    fn weights(&self) -> [f32; CHANNELS] {
        // A texture that slips by the width of a triangle is as bad as it gets.
        let per_triangle = |u: usize| {
            let doubled = self.indices.chunks_exact(3).map(|triangle| {
                let [a, b, c] =
                    [0, 1, 2].map(|corner| Vec2::from_slice(&self.attributes[triangle[corner] as usize][u..]));
                (b - a).perp_dot(c - a).abs()
            });
            (self.indices.len() as f32 / 3.0 / doubled.sum::<f32>()).sqrt().min(1000.0)
        };
        let sets = [per_triangle(3), per_triangle(5)];
        std::array::from_fn(|channel| match channel {
            _ if self.attributes.iter().all(|vertex| vertex[channel] == self.attributes[0][channel]) => 0.0,
            0..3 => NORMAL_WEIGHT,
            3..7 => sets[(channel - 3) / 2],
            _ => 1.0,
        })
    }

    /// The indices and the error of each.
    fn levels(self) -> Vec<(Vec<u32>, f32)> {
        let ratio = (FEWEST * 3.0 / self.indices.len() as f32).powf(1.0 / (LEVELS - 1) as f32).clamp(0.35, 0.75);
        let (weights, whole_area) = (self.weights(), area(&self.positions, &self.indices));
        let vertices = VertexData { positions: cast_slice(&self.positions), count: self.positions.len(), stride: 12 };
        let attributes =
            Attributes { data: cast_slice(&self.attributes), stride: 4 * CHANNELS, weights: &weights, count: CHANNELS };

        let (mut levels, mut source) = (vec![(self.indices, 0.0)], 0);
        while let Some((last, last_error)) = levels.last().filter(|_| levels.len() < LEVELS) {
            let (from, error_so_far) = &levels[source];
            let target = SimplifyTarget {
                target_index_count: (last.len() as f32 / 3.0 * ratio) as usize * 3,
                target_error: 0.5,
                // Another mesh may go on where this one ends.
                options: SIMPLIFY_LOCK_BORDER | SIMPLIFY_ERROR_ABSOLUTE,
            };
            let mut indices = vec![0; from.len()];
            let (count, error) = simplify_with_attributes(&mut indices, from, &vertices, &attributes, None, &target);
            indices.truncate(count);
            if count * 10 > last.len() * 9 || area(&self.positions, &indices) <= MIN_AREA * whole_area {
                break;
            }
            let error = (error_so_far + error).max(*last_error);
            if from.len() > CHEAP_SOURCE {
                source = levels.len();
            }
            levels.push((indices, error));
        }
        for (indices, _) in &mut levels {
            let scattered = indices.clone();
            optimize_vertex_cache(indices, &scattered, self.positions.len());
            indices.iter_mut().for_each(|index| *index += self.first_vertex);
        }
        levels
    }
}
