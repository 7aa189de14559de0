//! Reads one primitive as a list of triangles, of lines or of points.

use glam::Vec3;
use gltf::json::mesh::Mode;

use super::accessor::Accessor;
use super::json::Primitive;
use super::nodes::Tree;
use super::pose::Pose;
use super::uv_sets::{self, UvSet};
use super::{Place, Source};
use crate::base::message::Result;
use crate::scene::{Detail, Geometry, Topology, renumber, snorm16};

/// All that decides a primitive's geometry, with its accessors by index. Equal shapes become one mesh, to be instanced.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Shape {
    /// glTF's number for the mode.
    mode: u32,
    positions: usize,
    indices: Option<usize>,
    normals: Option<usize>,
    tangents: Option<usize>,
    uvs: [Option<(usize, UvSet)>; 2],
    colors: Option<usize>,
    pub pose: Pose,
}

const LINE_LOOP: u32 = 2;
const LINE_STRIP: u32 = 3;
const TRIANGLE_STRIP: u32 = 5;
const TRIANGLE_FAN: u32 = 6;

impl Shape {
    /// `None` where there are no positions, which glTF allows and says to skip.
    pub fn of(source: &Source, primitive: &Primitive, place: Place, pose: Pose) -> Result<Option<Self>> {
        let mode: Mode = place.valid("mode", &primitive.mode)?;
        // Draco's decoder gives a list, whatever it was made from.
        let is_decoded = |index| source.import.decoded_accessors.get(index).is_some_and(Option::is_some);
        let is_list = mode == Mode::TriangleStrip && primitive.indices.is_some_and(is_decoded);
        let mode = if is_list { Mode::Triangles } else { mode };
        let attribute = |semantic: &str| primitive.attributes.get(semantic).copied();
        let sets = uv_sets::for_material(primitive.material.and_then(|index| source.root.materials.get(index)));
        Ok(attribute("POSITION").map(|positions| Self {
            mode: mode.as_gl_enum(),
            positions,
            indices: primitive.indices,
            normals: attribute("NORMAL"),
            tangents: attribute("TANGENT"),
            uvs: sets.map(|set| Some((attribute(&format!("TEXCOORD_{}", set.source))?, set))),
            colors: attribute("COLOR_0"),
            pose,
        }))
    }

    fn topology(&self) -> Topology {
        match self.mode {
            0 => Topology::Points,
            1..=LINE_STRIP => Topology::Lines,
            _ => Topology::Triangles,
        }
    }

    /// From the JSON alone.
    pub fn primitive_count(&self, source: &Source) -> Result<usize> {
        let corners = match self.indices {
            Some(indices) => Accessor::open(source, indices, &[1])?.count,
            None => Accessor::open(source, self.positions, &[3])?.count,
        };
        Ok(match self.mode {
            LINE_LOOP if corners > 1 => corners,
            LINE_LOOP | LINE_STRIP => corners.saturating_sub(1),
            TRIANGLE_STRIP | TRIANGLE_FAN => corners.saturating_sub(2),
            _ => corners / self.topology().corners(),
        })
    }

    fn read_indices(&self, source: &Source, vertex_count: usize) -> Result<Vec<u32>> {
        let accessor = self.indices.map(|index| Accessor::open(source, index, &[1])).transpose()?;
        let (count, each) = (self.primitive_count(source)?, self.topology().corners());
        let mut indices = accessor.as_ref().map_or_else(|| (0..vertex_count as u32).collect(), Accessor::indices);
        if matches!(self.mode, LINE_LOOP | LINE_STRIP | TRIANGLE_STRIP | TRIANGLE_FAN) {
            let given = std::mem::replace(&mut indices, Vec::with_capacity(count * each));
            for n in 0..count {
                let corners = match self.mode {
                    LINE_LOOP => [n, (n + 1) % count, 0],
                    LINE_STRIP => [n, n + 1, 0],
                    // Every other triangle of a strip is turned over, so that all wind the same way.
                    TRIANGLE_STRIP => [n, n + 1 + n % 2, n + 2 - n % 2],
                    _ => [n + 1, n + 2, 0],
                };
                indices.extend_from_slice(&corners.map(|corner| given[corner])[..each]);
            }
        }
        indices.truncate(count * each);
        match (accessor, indices.iter().find(|&&index| index as usize >= vertex_count)) {
            (Some(accessor), Some(&index)) => Err(accessor
                .place
                .error("model.badIndex")
                .number("index", index.into())
                .number("count", vertex_count as f64)),
            _ => Ok(indices),
        }
    }

    pub fn read(&self, source: &Source, tree: &Tree) -> Result<Geometry> {
        let positions = Accessor::open(source, self.positions, &[3])?;
        let attribute = |index: Option<usize>, widths: &[usize]| {
            index.map(|it| Accessor::per_vertex(source, it, widths, positions.count)).transpose()
        };
        // Both can be derived, so bad ones are no reason to refuse a model. glTF says to ignore tangents without normals.
        let normals = attribute(self.normals, &[3]).ok().flatten();
        let tangents = attribute(normals.as_ref().and(self.tangents), &[4]).ok().flatten();
        let uvs = [attribute(self.uvs[0].map(|it| it.0), &[2])?, attribute(self.uvs[1].map(|it| it.0), &[2])?];
        let colors = attribute(self.colors, &[3, 4])?;
        let has_details = colors.is_some() || uvs.iter().any(Option::is_some);
        let deformer =
            (self.pose != Pose::default()).then(|| self.pose.open(source, tree, positions.count)).transpose()?;

        let mut indices = self.read_indices(source, positions.count)?;
        let mirrored = self.topology() == Topology::Triangles && deformer.as_ref().is_some_and(|it| it.mirrors());
        if mirrored {
            indices.as_chunks_mut::<3>().0.iter_mut().for_each(|triangle| triangle.swap(1, 2));
        }
        let mut geometry =
            Geometry { indices, topology: self.topology(), has_colors: colors.is_some(), ..Default::default() };
        let used = renumber(&mut geometry.indices);
        geometry.positions.reserve_exact(used.len());
        geometry.normals.reserve_exact(if normals.is_some() { used.len() } else { 0 });
        geometry.details.reserve_exact(if has_details { used.len() } else { 0 });
        for vertex in used {
            let normal = normals.as_ref().and_then(|it| it.floats(vertex).ok()).unwrap_or([0.0; 3]);
            let [tangent @ .., handedness] =
                tangents.as_ref().and_then(|it| it.floats(vertex).ok()).unwrap_or([0.0; 4]);
            let at_rest = [positions.floats(vertex)?, normal, tangent].map(Vec3::from);
            let [position, normal, tangent] = deformer.as_ref().map_or(Ok(at_rest), |it| it.apply(vertex, at_rest))?;
            if !position.is_finite() {
                return Err(positions.place.error("model.notFinite"));
            }
            geometry.positions.push(position.into());
            if normals.is_some() {
                geometry.normals.push(snorm16(normal, 0.0));
            }
            if !has_details {
                continue;
            }
            let mut detail = Detail::default();
            for (uv, pair) in detail.uvs.as_chunks_mut::<2>().0.iter_mut().zip(uvs.iter().zip(&self.uvs)) {
                if let (Some(accessor), Some((_, set))) = pair {
                    uv.copy_from_slice(&set.apply(accessor.floats(vertex)?));
                }
            }
            // The shader derives one that is left at zero. One that lies along the normal is as bad as none.
            if tangent.cross(normal).length_squared() > 1e-4 * tangent.length_squared() * normal.length_squared() {
                detail.tangent = snorm16(tangent, handedness.signum() * if mirrored { -1.0 } else { 1.0 });
            }
            if let Some(colors) = &colors {
                detail.color = colors.floats(vertex)?.map(|channel| (channel * 65535.0).round() as u16);
            }
            geometry.details.push(detail);
        }
        geometry.derive_missing_normals();
        Ok(geometry)
    }
}
