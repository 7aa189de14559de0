//! Culling and levels of detail, as data: which lists of instances a frame draws from, and who fills them.
//!
//! `passes/visibility/` explains the method, and adds the passes.

pub mod camera;
pub mod draw_list;

use super::Context;
use crate::base::settings::common::{CULLING, Culling, LOD, PREPASS};
use crate::scene::Scene;
use crate::scene::sorting::Run;

/// The names of the compute passes.
pub const CULL: &str = "cull";
pub const PYRAMID: &str = "pyramid";

/// The pyramid is kept tile by tile. These have twins in `shaders/visibility/tiles.wgsl`.
pub const TILE: u32 = 32;
pub const TILE_FLOATS: u32 = 341;

/// A model with fewer is drawn as it is.
pub const MIN_TRIANGLES: usize = 2000;
/// One workgroup gathers up to this many instances.
pub const GROUP_SIZE: u32 = 4096;
/// With fewer instances, the CPU is done before a compute pass has begun.
const MIN_FOR_GPU: usize = 2048;
/// The browser checks each indirect draw, so only so many batches get them.
const MAX_BATCHES_ON_GPU: usize = 256;
/// A list of more would not fit the smallest storage binding.
const MAX_FOR_GPU: usize = 2_000_000;
/// Under these, the pyramid costs more than it saves.
const MIN_TO_OCCLUDE: (usize, f32) = (500_000, 1.5);

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum List {
    /// For the camera: all that is in view or, with occlusion, the first round's guess.
    First,
    /// What the guess missed.
    Second,
    /// All that passed the pyramid's test, for the pass that follows a prepass.
    Seen,
    Shadow,
}

/// The buffers of the compute passes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum VisibilityBuffer {
    Camera,
    Spheres,
    Groups,
    /// The scene's own instances.
    Source,
    /// A word for each instance, kept from frame to frame.
    Choices,
    Pyramid,
    Instances(List),
    Arguments(List),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Visibility {
    /// The instances that compute passes choose for.
    pub groups: Vec<Run>,
    pub occludes: bool,
}

impl Visibility {
    /// `None` where all is drawn as it is: in a lesson's own scene, in a lesson that counts, and for a small model.
    pub fn of(context: Context) -> Option<Self> {
        let Context { settings, scene, capabilities, .. } = context;
        let triangles = scene.triangle_count();
        if !context.may_draw_less() || triangles < MIN_TRIANGLES {
            return None;
        }
        let (mode, count) = (settings.get(CULLING), scene.instances.len());
        let least = (count / MAX_BATCHES_ON_GPU).max(if mode == Culling::Occlusion { 1 } else { 32 });
        let mut groups = groups_of(scene, least);
        let is_idle = mode == Culling::Off && settings.get(LOD) == 0.0;
        let is_few =
            mode != Culling::Occlusion && groups.iter().map(|it| it.instances.len()).sum::<usize>() < MIN_FOR_GPU;
        if is_idle || is_few || !capabilities.indirect_draws || count > MAX_FOR_GPU {
            groups.clear();
        }
        let layers = if settings.get(PREPASS) { scene.depth_complexity.all } else { scene.depth_complexity.unaligned };
        let pays = triangles >= MIN_TO_OCCLUDE.0 && layers >= MIN_TO_OCCLUDE.1;
        Some(Self {
            occludes: !groups.is_empty() && (mode == Culling::Occlusion || mode == Culling::Auto && pays),
            groups,
        })
    }
}

/// Of the batches that have at least so many instances.
fn groups_of(scene: &Scene, least: usize) -> Vec<Run> {
    let mut groups = Vec::new();
    for (batch, index) in scene.batches.iter().zip(0..) {
        if batch.is_reorderable() && !batch.is_small() && batch.instances.len() >= least {
            for start in batch.instances.clone().step_by(GROUP_SIZE as usize) {
                groups.push(Run { batch: index, instances: start..batch.instances.end.min(start + GROUP_SIZE) });
            }
        }
    }
    groups
}
