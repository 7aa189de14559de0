//! A dispatch. It has no rasteriser before it and no attachment after it: only buffers.

use super::{Data, Resource};
use crate::pipeline::ComputeDescription;

#[derive(Clone, Debug, PartialEq)]
pub struct ComputePass {
    pub name: &'static str,
    pub pipeline: ComputeDescription,
    /// In the order of the layout's entries.
    pub resources: Vec<Resource>,
    pub workgroups: u32,
    /// Zeroed first, so that a frame shows nothing of the one before.
    pub output: Data,
}
