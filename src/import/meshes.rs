//! From the nodes that have meshes to the scene's objects. All is counted before any vertex is read.

use std::collections::BTreeMap;

use glam::{DAffine3, DMat3};

use super::materials::Materials;
use super::nodes::{self, Tree};
use super::pose::Pose;
use super::shape::Shape;
use super::{Place, Source, limits, lookup};
use crate::base::message::Result;
use crate::scene::{Geometry, SceneBuilder};

/// A mesh as some nodes use it: its index, their skin, and the bits of their morph weights.
type Use = (usize, Option<usize>, Vec<u32>);

struct Part {
    shape: Shape,
    material: Option<usize>,
    primitives: u64,
}

fn parts(source: &Source, (mesh, skin, weights): &Use) -> Result<Vec<Part>> {
    let (mesh, place) = lookup(&source.root.meshes, "meshes", *mesh)?;
    let weights: Vec<_> = weights.iter().map(|&bits| f32::from_bits(bits)).collect();
    let mut parts = Vec::new();
    for primitive in &mesh.primitives {
        if let Some(shape) = Shape::of(source, primitive, place, Pose::of(primitive, &weights, *skin))? {
            parts.push(Part { primitives: shape.primitive_count(source)? as u64, shape, material: primitive.material });
        }
    }
    parts.retain(|part| part.primitives > 0);
    Ok(parts)
}

pub fn place_all(source: &Source, tree: &Tree, builder: &mut SceneBuilder, materials: &mut Materials) -> Result<()> {
    let (mut known, mut uses, mut placed) = (BTreeMap::new(), Vec::new(), Vec::new());
    let (mut objects, mut drawn) = (0u64, 0u64);
    for &(index, mesh) in &tree.with_meshes {
        let node = &source.root.nodes[index];
        let weights = node.weights.as_ref().unwrap_or(&lookup(&source.root.meshes, "meshes", mesh)?.0.weights);
        let key: Use = (mesh, node.skin, weights.iter().map(|weight| weight.to_bits()).collect());
        if !known.contains_key(&key) {
            uses.push((mesh, parts(source, &key)?));
            known.insert(key.clone(), uses.len() - 1);
        }
        let (used, copies) = (known[&key], nodes::Instances::of(source, node)?.count as u64);
        objects += copies * uses[used].1.len() as u64;
        limits::OBJECTS.check(objects)?;
        drawn += copies * uses[used].1.iter().map(|part| part.primitives).sum::<u64>();
        limits::DRAWN_TRIANGLES.check(drawn)?;
        placed.push((index, used));
    }
    let (mut by_shape, mut stored, mut posed, mut read) = (BTreeMap::new(), 0, 0, Vec::new());
    for part in uses.iter().flat_map(|(_, parts)| parts) {
        if by_shape.insert(&part.shape, None).is_none() {
            stored += part.primitives;
            posed += part.primitives * part.shape.pose.steps() as u64;
        }
    }
    limits::STORED_TRIANGLES.check(stored)?;
    limits::POSED_TRIANGLES.check(posed)?;

    for (mesh, parts) in &uses {
        let mut ids = Vec::new();
        for Part { shape, material, .. } in parts {
            let id = match by_shape[shape] {
                Some(id) => id,
                None => {
                    let name = Place("meshes", *mesh).or_named(&source.root.meshes[*mesh].name);
                    builder.mesh(&Geometry { name, ..shape.read(source, tree)? })
                }
            };
            by_shape.insert(shape, Some(id));
            ids.push((id, materials.get(source, builder, *material)?, shape.pose.skin.is_some()));
        }
        read.push(ids);
    }
    for (index, used) in placed.into_iter().filter(|&(_, used)| !read[used].is_empty()) {
        let instances = nodes::Instances::of(source, &source.root.nodes[index])?;
        for copy in 0..instances.count {
            let node_from_object = instances.transform(copy)?;
            for &(mesh, material, is_skinned) in &read[used] {
                // A skin's joints have placed it already.
                let model_from_node = if is_skinned { DAffine3::IDENTITY } else { tree.model_from_node[index] };
                let model_from_object = model_from_node * node_from_object;
                // A scale of 0 is how exporters hide a mesh. It must not count when the model is framed.
                if model_from_object.matrix3 != DMat3::ZERO {
                    builder.place(mesh, material, model_from_object);
                }
            }
        }
    }
    Ok(())
}
