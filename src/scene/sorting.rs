//! Puts instances in order of depth, keeping neighbours of one batch together as one draw.

use std::ops::Range;

use glam::Vec3A;

use super::{Instance, Scene};

/// All sorting goes through one type of key, because each further type adds its own copy of the sort to the download.
pub fn sort_keys(keys: &mut [u128]) {
    keys.sort_unstable();
}

/// One draw: a batch's mesh, for some instances of a list.
#[derive(Clone, Debug, PartialEq)]
pub struct Run {
    pub batch: u32,
    pub instances: Range<u32>,
}

/// Some batches' instances, in order of distance. Sorting again allocates nothing.
pub struct DepthOrder {
    /// From the high bits down: place in the order, batch, instance.
    keys: Vec<u128>,
    nearest_first: bool,
    eye: Option<Vec3A>,
    pub instances: Vec<Instance>,
    pub runs: Vec<Run>,
}

impl DepthOrder {
    pub fn new(scene: &Scene, batches: &[Run], nearest_first: bool) -> Self {
        let keys_of = |run: &Run| {
            let batch = u128::from(run.batch) << 32;
            run.instances.clone().map(move |instance| batch | u128::from(instance))
        };
        let keys: Vec<_> = batches.iter().flat_map(keys_of).collect();
        let instances = keys.iter().map(|&key| scene.instances[key as u32 as usize]).collect();
        Self { runs: Vec::with_capacity(keys.len()), instances, keys, nearest_first, eye: None }
    }

    /// Each instance in turn, by its place in the scene's own list.
    pub fn one_by_one(&self) -> impl Iterator<Item = Run> {
        self.keys.iter().map(|&key| Run { batch: (key >> 32) as u32, instances: key as u32..key as u32 + 1 })
    }

    /// Returns whether `instances` changed.
    pub fn sort(&mut self, scene: &Scene, eye: Vec3A) -> bool {
        if self.eye.replace(eye) == Some(eye) {
            return false;
        }
        for key in &mut self.keys {
            let center = scene.center_of(&scene.batches[(*key >> 32) as u32 as usize], *key as u32);
            // The bits of a positive float sort as it does.
            let distance = center.distance_squared(eye).to_bits();
            *key = u128::from(if self.nearest_first { distance } else { !distance }) << 64 | u128::from(*key as u64);
        }
        sort_keys(&mut self.keys);

        self.runs.clear();
        for (&key, slot) in self.keys.iter().zip(0..) {
            self.instances[slot as usize] = scene.instances[key as u32 as usize];
            let batch = (key >> 32) as u32;
            match self.runs.last_mut() {
                Some(run) if run.batch == batch => run.instances.end += 1,
                _ => self.runs.push(Run { batch, instances: slot..slot + 1 }),
            }
        }
        true
    }
}
