//! Walks the tree of nodes, with no recursion, so that its depth does not matter.

use glam::{DAffine3, DMat4, DQuat, DVec3, DVec4};

use super::json::{Node, Root};
use super::lookup;
use crate::message::Result;

/// One use of a mesh in the model's scene.
pub struct Placed {
    pub node: usize,
    pub mesh: usize,
    pub model_from_object: DAffine3,
}

pub fn placed_meshes(root: &Root) -> Result<Vec<Placed>> {
    let mut pending: Vec<_> = top_nodes(root)?.into_iter().rev().map(|node| (node, DAffine3::IDENTITY)).collect();
    let mut visited = vec![false; root.nodes.len()];
    let mut placed = Vec::new();
    while let Some((index, model_from_parent)) = pending.pop() {
        let (node, place) = lookup(&root.nodes, "nodes", index)?;
        if std::mem::replace(&mut visited[index], true) {
            return Err(place.error("model.cycle"));
        }
        let model_from_node = model_from_parent * parent_from_node(node);
        if !model_from_node.is_finite() {
            return Err(place.error("model.notFinite"));
        }
        placed.extend(node.mesh.map(|mesh| Placed { node: index, mesh, model_from_object: model_from_node }));
        pending.extend(node.children.iter().rev().map(|&child| (child, model_from_node)));
    }
    Ok(placed)
}

/// Of the default scene, or else the first. With no scenes, every node that has no parent.
fn top_nodes(root: &Root) -> Result<Vec<usize>> {
    if root.scenes.is_empty() {
        let mut is_child = vec![false; root.nodes.len()];
        for &child in root.nodes.iter().flat_map(|node| &node.children) {
            lookup(&root.nodes, "nodes", child)?;
            is_child[child] = true;
        }
        return Ok((0..is_child.len()).filter(|&index| !is_child[index]).collect());
    }
    Ok(lookup(&root.scenes, "scenes", root.scene)?.0.nodes.clone())
}

fn parent_from_node(node: &Node) -> DAffine3 {
    if let Some(matrix) = &node.matrix {
        return DAffine3::from_mat4(DMat4::from_cols_array(matrix));
    }
    let rotation = DVec4::from(node.rotation).try_normalize().map_or(DQuat::IDENTITY, DQuat::from_vec4);
    DAffine3::from_scale_rotation_translation(
        node.scale.map_or(DVec3::ONE, DVec3::from),
        rotation,
        node.translation.into(),
    )
}
