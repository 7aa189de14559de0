//! A list as the CPU makes it. The compute passes make the same choices, for the batches that are left to them.

use std::ops::Range;

use super::is_small;
use super::levels::{Chain, LEVELS};
use super::view::View;
use crate::scene::sorting::Run;
use crate::scene::{AlphaMode, Instance, Scene};

const HIDDEN: u8 = LEVELS as u8;

#[derive(Clone, Debug, PartialEq)]
pub struct Pick {
    pub batch: u32,
    pub call: PickCall,
}

#[derive(Clone, Debug, PartialEq)]
pub enum PickCall {
    Direct {
        indices: Range<u32>,
        instances: Range<u32>,
    },
    /// The index of its arguments: one for each level of each group.
    Indirect(u32),
}

#[derive(Default)]
pub struct Picks {
    /// In the order of the scene's batches.
    pub draws: Vec<Pick>,
    /// Each batch's instances stay in its own range, in order of level.
    pub instances: Vec<Instance>,
    /// By instance.
    levels: Vec<u8>,
    view: Option<View>,
}

impl Picks {
    /// Gives the instances that have changed. `groups` are left to the GPU, and with no `view`, only they are drawn.
    pub fn follow(&mut self, scene: &Scene, chains: &[Chain], groups: &[Run], view: Option<&View>) -> Range<usize> {
        if !self.draws.is_empty() && self.view.as_ref() == view {
            return 0..0;
        }
        self.view = view.copied();
        self.draws.clear();
        let (mut groups, mut changed) = (groups.iter().zip(0..).peekable(), usize::MAX..0);
        for (batch, index) in scene.batches.iter().zip(0..).filter(|(it, _)| it.surface.alpha != AlphaMode::Blend) {
            let (chain, before) = (&chains[batch.mesh as usize], self.draws.len());
            while let Some((_, group)) = groups.next_if(|(group, _)| group.batch == index) {
                for level in (0..LEVELS).filter(|&level| !chain.indices(level).is_empty()) {
                    self.draws.push(Pick { batch: index, call: PickCall::Indirect((group * LEVELS + level) as u32) });
                }
            }
            let Some(view) = view.filter(|_| self.draws.len() == before) else { continue };
            let range = batch.instances.start as usize..batch.instances.end as usize;
            let mut counts = [0; LEVELS + 1];
            if is_small(batch) || range.len() == 1 {
                let judged = scene.spheres[range.clone()].iter().map(|sphere| view.judge(sphere));
                let (allowed, is_seen) = judged.fold((f32::MAX, false), |all, one| (all.0.min(one.0), all.1 | one.1));
                counts[usize::from(if is_seen { chain.level_for(allowed) } else { HIDDEN })] = range.len();
            } else if self.sort(scene, chain, view, range.clone(), &mut counts) {
                changed = changed.start.min(range.start)..range.end;
            }
            let mut start = batch.instances.start;
            for level in (0..LEVELS).filter(|&level| counts[level] > 0) {
                let instances = start..start + counts[level] as u32;
                start = instances.end;
                self.draws
                    .push(Pick { batch: index, call: PickCall::Direct { indices: chain.indices(level), instances } });
            }
        }
        changed.start.min(changed.end)..changed.end
    }

    /// Counts one batch's instances by level, and if any level has changed, puts them in order and says so.
    fn sort(
        &mut self,
        scene: &Scene,
        chain: &Chain,
        view: &View,
        range: Range<usize>,
        counts: &mut [usize; LEVELS + 1],
    ) -> bool {
        if self.levels.is_empty() {
            (self.levels, self.instances) = (vec![0; scene.instances.len()], scene.instances.clone());
        }
        let mut has_changed = false;
        for (kept, sphere) in self.levels[range.clone()].iter_mut().zip(&scene.spheres[range.clone()]) {
            let (allowed, is_seen) = view.judge(sphere);
            let level = if is_seen { chain.level_for(allowed) } else { HIDDEN };
            has_changed |= std::mem::replace(kept, level) != level;
            counts[usize::from(level)] += 1;
        }
        let mut next = [range.start; LEVELS];
        for level in 1..LEVELS {
            next[level] = next[level - 1] + counts[level - 1];
        }
        for instance in if has_changed { range } else { 0..0 } {
            if let Some(slot) = next.get_mut(usize::from(self.levels[instance])) {
                self.instances[*slot] = scene.instances[instance];
                *slot += 1;
            }
        }
        has_changed
    }
}
