//! Reads primitives as lists of triangles. Primitives that name the same accessors become one mesh, to be instanced.

use std::collections::BTreeMap;

use glam::Vec3;
use gltf::json::mesh::{Mode, Primitive, Semantic};
use gltf::json::validation::Checked;

use super::accessor::Accessor;
use super::nodes::Placed;
use super::{Place, Source, limits, lookup};
use crate::message::Result;
use crate::scene::{Detail, Geometry, MeshId, SceneBuilder, snorm16};

/// All that decides a primitive's geometry: its mode, and its accessors by index.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Shape {
    assembly: Assembly,
    positions: usize,
    indices: Option<usize>,
    normals: Option<usize>,
    tangents: Option<usize>,
    uvs: [Option<usize>; 2],
    colors: Option<usize>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Assembly {
    List,
    Strip,
    Fan,
    PointsOrLines,
}

impl Shape {
    /// `None` where there are no positions, which glTF allows and says to skip.
    fn of(primitive: &Primitive, place: Place) -> Result<Option<Self>> {
        let assembly = match place.valid("mode", &primitive.mode)? {
            Mode::Triangles => Assembly::List,
            Mode::TriangleStrip => Assembly::Strip,
            Mode::TriangleFan => Assembly::Fan,
            _ => Assembly::PointsOrLines,
        };
        let attribute = |semantic| primitive.attributes.get(&Checked::Valid(semantic)).map(|index| index.value());
        Ok(attribute(Semantic::Positions).map(|positions| Self {
            assembly,
            positions,
            indices: primitive.indices.map(|index| index.value()),
            normals: attribute(Semantic::Normals),
            tangents: attribute(Semantic::Tangents),
            uvs: [0, 1].map(|set| attribute(Semantic::TexCoords(set))),
            colors: attribute(Semantic::Colors(0)),
        }))
    }

    fn triangle_count(&self, source: &Source) -> Result<usize> {
        let corners = match self.indices {
            Some(indices) => Accessor::open(source, indices, &[1])?.count,
            None => Accessor::open(source, self.positions, &[3])?.count,
        };
        Ok(match self.assembly {
            Assembly::List => corners / 3,
            Assembly::Strip | Assembly::Fan => corners.saturating_sub(2),
            Assembly::PointsOrLines => 0,
        })
    }

    fn read_indices(&self, source: &Source, vertex_count: usize) -> Result<Vec<u32>> {
        let accessor = self.indices.map(|index| Accessor::open(source, index, &[1])).transpose()?;
        let count = self.triangle_count(source)?;
        let mut indices = Vec::with_capacity(count * 3);
        for n in 0..count {
            let corners = match self.assembly {
                // Every other triangle of a strip is turned over, so that all wind the same way.
                Assembly::Strip => [n, n + 1 + n % 2, n + 2 - n % 2],
                Assembly::Fan => [n + 1, n + 2, 0],
                _ => [3 * n, 3 * n + 1, 3 * n + 2],
            };
            indices.extend(corners.map(|corner| accessor.as_ref().map_or(corner as u32, |it| it.index(corner))));
        }
        match (accessor, indices.iter().find(|&&index| index as usize >= vertex_count)) {
            (Some(accessor), Some(&index)) => Err(accessor
                .place
                .error("model.badIndex")
                .number("index", index.into())
                .number("count", vertex_count as f64)),
            _ => Ok(indices),
        }
    }

    fn read(&self, source: &Source) -> Result<Geometry> {
        let positions = Accessor::open(source, self.positions, &[3])?;
        let attribute =
            |index: Option<usize>, widths: &[usize]| match index.map(|it| Accessor::open(source, it, widths)) {
                Some(Ok(accessor)) if accessor.count < positions.count => Err(accessor.place.invalid("count")),
                opened => opened.transpose(),
            };
        let (normals, tangents) = (attribute(self.normals, &[3])?, attribute(self.tangents, &[4])?);
        let uvs = [attribute(self.uvs[0], &[2])?, attribute(self.uvs[1], &[2])?];
        let colors = attribute(self.colors, &[3, 4])?;
        let has_details = colors.is_some() || uvs.iter().any(Option::is_some);

        let indices = self.read_indices(source, positions.count)?;
        let mut geometry = Geometry { indices, has_colors: colors.is_some(), ..Default::default() };
        for vertex in renumber(&mut geometry.indices) {
            geometry.positions.push(positions.floats(vertex)?);
            if let Some(normals) = &normals {
                geometry.normals.push(snorm16(normals.floats(vertex)?.into(), 0.0));
            }
            if !has_details {
                continue;
            }
            let mut detail = Detail::default();
            for (uv, accessor) in detail.uvs.chunks_exact_mut(2).zip(&uvs) {
                if let Some(accessor) = accessor {
                    uv.copy_from_slice(&accessor.floats::<2>(vertex)?);
                }
            }
            // glTF says to ignore tangents that come without normals.
            if let (Some(tangents), Some(_)) = (&tangents, &normals) {
                let [x, y, z, handedness] = tangents.floats(vertex)?;
                detail.tangent = snorm16(Vec3::new(x, y, z), handedness.signum());
            }
            if let Some(colors) = &colors {
                detail.color = colors.floats(vertex)?.map(|channel| (channel * 65535.0).round() as u16);
            }
            geometry.details.push(detail);
        }
        Ok(geometry)
    }
}

/// Numbers the vertices in order of first use, and returns their old numbers. Many primitives may share one long
/// array of vertices, and each then keeps only its own.
fn renumber(indices: &mut [u32]) -> Vec<usize> {
    let (first, last) = indices.iter().fold((u32::MAX, 0), |(first, last), &index| (first.min(index), last.max(index)));
    // Each holds the new number plus one, or zero until the vertex is met.
    let mut numbers = vec![0; last.saturating_sub(first) as usize + 1];
    let mut used = Vec::new();
    for index in indices {
        let number = &mut numbers[(*index - first) as usize];
        if *number == 0 {
            used.push(*index as usize);
            *number = used.len() as u32;
        }
        *index = *number - 1;
    }
    used
}

/// A mesh's primitives: the shape of each, and the index of its material.
fn primitives(source: &Source, mesh: usize) -> Result<Vec<(Shape, Option<usize>)>> {
    let (mesh, place) = lookup(&source.root.meshes, "meshes", mesh)?;
    let mut shapes = Vec::new();
    for primitive in &mesh.primitives {
        shapes.extend(Shape::of(primitive, place)?.map(|shape| (shape, primitive.material.map(|index| index.value()))));
    }
    Ok(shapes)
}

/// Counts triangles from the JSON alone.
pub fn check_limits(source: &Source, placed: &[Placed]) -> Result<()> {
    let mut uses = vec![0u64; source.root.meshes.len()];
    for &Placed { mesh, .. } in placed {
        lookup(&uses, "meshes", mesh)?;
        uses[mesh] += 1;
    }
    let mut stored = BTreeMap::new();
    let mut drawn = 0u64;
    for (mesh, &uses) in uses.iter().enumerate().filter(|(_, uses)| **uses > 0) {
        for (shape, _) in primitives(source, mesh)? {
            let count = shape.triangle_count(source)?;
            stored.insert(shape, count);
            drawn = drawn.saturating_add(count as u64 * uses);
        }
    }
    limits::STORED_TRIANGLES.check(stored.values().map(|&count| count as u64).sum())?;
    limits::DRAWN_TRIANGLES.check(drawn)
}

/// A primitive that has been read, and the index of its material.
type Part = (MeshId, Option<usize>);

#[derive(Default)]
pub struct Meshes {
    by_shape: BTreeMap<Shape, MeshId>,
    by_mesh: Vec<Option<Vec<Part>>>,
    pub skipped_points_or_lines: bool,
}

impl Meshes {
    /// `mesh` has passed [`check_limits`].
    pub fn parts(&mut self, source: &Source, builder: &mut SceneBuilder, mesh: usize) -> Result<&[Part]> {
        self.by_mesh.resize(source.root.meshes.len(), None);
        if self.by_mesh[mesh].is_none() {
            let mut parts = Vec::new();
            for (shape, material) in primitives(source, mesh)? {
                self.skipped_points_or_lines |= shape.assembly == Assembly::PointsOrLines;
                if !self.by_shape.contains_key(&shape) && shape.triangle_count(source)? > 0 {
                    let name = Place("meshes", mesh).or_named(&source.root.meshes[mesh].name);
                    self.by_shape.insert(shape, builder.mesh(&Geometry { name, ..shape.read(source)? }));
                }
                parts.extend(self.by_shape.get(&shape).map(|&id| (id, material)));
            }
            self.by_mesh[mesh] = Some(parts);
        }
        Ok(self.by_mesh[mesh].as_deref().unwrap_or_default())
    }
}
