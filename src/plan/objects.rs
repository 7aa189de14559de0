//! One draw for each instance, and the orders that they can come in.

use std::ops::Range;

use glam::Vec3A;

use super::DrawState;
use crate::base::names::choices;
use crate::base::text::Text;
use crate::scene::Scene;
use crate::scene::sorting::sort_with_ties;

#[derive(Clone, Debug, PartialEq)]
pub struct Objects {
    /// Material `m` has state `m % states.len()`. They differ only in their pipelines and in one bind group.
    pub states: Vec<DrawState>,
    /// The name of that group.
    pub material_group: Text,
    pub sort: Sort,
    /// Recorded once and replayed, where they would otherwise be encoded in every frame.
    pub bundled: bool,
}

choices! {
    pub enum Sort {
        /// And within one pipeline, by bind group.
        Pipeline = "pipeline",
        /// Nearest first.
        Depth = "depth",
        BindGroup = "bindGroup",
    }
}

#[derive(Clone)]
pub struct Object {
    pub state: u32,
    /// The first state that has the same pipeline.
    pub pipeline: u32,
    pub indices: Range<u32>,
    pub instance: u32,
    batch: u32,
    /// Rises along the order.
    rank: u32,
}

pub struct ObjectOrder {
    pub objects: Vec<Object>,
    sort: Sort,
    /// Where it was last sorted from.
    eye: Option<Vec3A>,
}

impl ObjectOrder {
    pub fn new(scene: &Scene, Objects { states, sort, .. }: &Objects) -> Self {
        let first_alike = |state: &DrawState| states.iter().position(|other| other.pipeline == state.pipeline);
        let pipelines: Vec<_> = states.iter().filter_map(first_alike).collect();
        let mut objects = Vec::new();
        for run in scene.runs(|batch| batch.surface.is_solid()) {
            objects.extend(run.instances.map(|instance| {
                let state = scene.instances[instance as usize].material % states.len() as u32;
                let indices = scene.batches[run.batch as usize].indices.clone();
                Object {
                    state,
                    pipeline: pipelines[state as usize] as u32,
                    indices,
                    instance,
                    batch: run.batch,
                    rank: 0,
                }
            }));
        }
        Self { objects, sort: *sort, eye: None }
    }

    /// Returns whether the order may have changed.
    pub fn sort(&mut self, scene: &Scene, eye: Vec3A) -> bool {
        if self.eye.replace(eye).is_some_and(|last| last == eye || self.sort != Sort::Depth) {
            return false;
        }
        for object in &mut self.objects {
            object.rank = match self.sort {
                Sort::Pipeline => object.pipeline,
                Sort::BindGroup => 0,
                // The bits of a positive float sort as it does.
                Sort::Depth => scene
                    .center_of(&scene.batches[object.batch as usize], object.instance)
                    .distance_squared(eye)
                    .to_bits(),
            };
        }
        sort_with_ties(&mut self.objects, |object| object.rank, |object| (object.state, object.instance));
        true
    }
}
