//! Puts instances in order of depth, keeping neighbours of one batch together as one draw.

use std::ops::Range;

use glam::Vec3A;

use super::{Instance, Scene};

/// Sorts by `key`, and equal ones by `tie_break`. Ties are mostly rare, so this is quicker than comparing pairs of keys.
pub fn sort_with_ties<T, K: Ord, B: Ord>(
    items: &mut [T],
    key: impl Fn(&T) -> K + Copy,
    tie_break: impl Fn(&T) -> B + Copy,
) {
    items.sort_unstable_by_key(key);
    for tied in items.chunk_by_mut(|a, b| key(a) == key(b)) {
        tied.sort_unstable_by_key(tie_break);
    }
}

/// Objects whose backs come before their fronts take two draws each. With more objects than this, that would be slow, so
/// neighbours share the two draws.
const MOST_DRAWN_APART: usize = 1024;

/// One draw: a batch's mesh, for some instances of a list.
#[derive(Clone, Debug, PartialEq)]
pub struct Run {
    pub batch: u32,
    pub instances: Range<u32>,
}

struct Entry {
    /// Rises along the order.
    rank: u32,
    instance: u32,
    batch: u32,
}

/// Some batches' instances, in order of distance. Sorting again allocates nothing.
pub struct DepthOrder {
    entries: Vec<Entry>,
    nearest_first: bool,
    eye: Option<Vec3A>,
    pub instances: Vec<Instance>,
    pub runs: Vec<Run>,
}

impl DepthOrder {
    pub fn new(scene: &Scene, batches: &[Run], nearest_first: bool) -> Self {
        let mut entries = Vec::new();
        for run in batches {
            entries.extend(run.instances.clone().map(|instance| Entry { rank: 0, instance, batch: run.batch }));
        }
        let instances = entries.iter().map(|entry| scene.instances[entry.instance as usize]).collect();
        Self { runs: Vec::with_capacity(entries.len()), instances, entries, nearest_first, eye: None }
    }

    /// Each instance in turn, by its place in the scene's own list.
    pub fn one_by_one(&self) -> impl Iterator<Item = Run> {
        self.entries.iter().map(|&Entry { instance, batch, .. }| Run { batch, instances: instance..instance + 1 })
    }

    /// Returns whether `instances` changed.
    pub fn sort(&mut self, scene: &Scene, eye: Vec3A) -> bool {
        if self.eye.replace(eye) == Some(eye) {
            return false;
        }
        for entry in &mut self.entries {
            let center = scene.center_of(&scene.batches[entry.batch as usize], entry.instance);
            // The bits of a positive float sort as it does.
            let distance = center.distance_squared(eye).to_bits();
            entry.rank = if self.nearest_first { distance } else { !distance };
        }
        sort_with_ties(&mut self.entries, |entry| entry.rank, |entry| entry.instance);

        self.runs.clear();
        let can_share =
            |batch: u32| !scene.batches[batch as usize].surface.backs_first || self.entries.len() > MOST_DRAWN_APART;
        for (&Entry { instance, batch, .. }, slot) in self.entries.iter().zip(0..) {
            self.instances[slot as usize] = scene.instances[instance as usize];
            match self.runs.last_mut() {
                Some(run) if run.batch == batch && can_share(batch) => run.instances.end += 1,
                _ => self.runs.push(Run { batch, instances: slot..slot + 1 }),
            }
        }
        true
    }
}
