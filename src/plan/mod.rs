//! A frame as plain data: which passes draw what, with which pipelines, into which textures.
//!
//! A plan is rebuilt when a setting changes its shape. An ordinary frame writes a few uniforms and replays it.

mod attachments;
mod compute;
mod context;
mod crop;
pub mod diagram;
pub mod formats;
pub mod objects;
pub mod pipeline;
pub mod reflection;
mod resources;
pub mod triangles;
pub mod uniforms;
mod viewing;
pub mod visibility;

use std::ops::Range;
use std::rc::Rc;

pub use attachments::{ColorAttachment, DepthAttachment, Store};
pub use compute::{ComputePass, Workgroups};
pub use context::{Context, Image};
pub use crop::Crop;
pub use resources::{
    BindGroup, Buffer, BufferContents, BufferData, Filtering, GroupContents, Resource, Restore, Size, Stream, Target,
    Texture,
};
pub use viewing::Viewing;

use crate::base::text::Text;
use crate::plan::pipeline::PipelineDescription;
use crate::plan::uniforms::{Feed, Word};
use crate::scene::SurfaceKind;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct FramePlan {
    /// Passes that run once, before the first frame.
    pub setup: Vec<RenderPass>,

    /// Passes that run in every frame.
    pub passes: Vec<RenderPass>,
    /// How the lists of visible instances are filled, where draws name any.
    pub visibility: Option<visibility::Visibility>,
    pub viewing: Viewing,
    /// What a view from the side would show of this frame.
    pub diagram: diagram::Diagram,
    /// In a picture with more, its targets would take too much memory, so that is drawn smaller.
    pub most_pixels: Option<f64>,
}

/// Neighbouring passes with one name are counted, timed and shown as one.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct RenderPass {
    pub name: Text,
    /// Its place among the `passes` of a reader's frame, if it comes from one.
    pub origin: Option<usize>,
    /// It only brings a finished picture to the canvas, so it is left out of listings and counts.
    pub is_unlisted: bool,
    /// They come first of all.
    pub restores: Vec<Restore>,
    /// Compute passes that run just before it, in order.
    pub compute: Vec<ComputePass>,
    pub colors: Vec<ColorAttachment>,
    pub depth: Option<DepthAttachment>,
    pub draws: Vec<Draw>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Draw {
    /// By which a lesson or a later step finds it in its pass.
    pub name: Text,
    pub kind: DrawKind,
}

#[derive(Clone, Debug, PartialEq)]
#[allow(clippy::large_enum_variant, reason = "a plan has few draws, and is built seldom")]
pub enum DrawKind {
    Direct {
        state: DrawState,
        calls: Vec<Call>,
    },
    /// Every instance of the scene whose surface is listed, drawn with the state beside it.
    Scene {
        states: Vec<(SurfaceKind, DrawState)>,
        order: Order,
    },
    /// Every instance in a draw of its own, with the state of its material, as a naive engine would have it.
    Objects(objects::Objects),
    /// The GPU reads its calls from `arguments`. `calls` are those that a compute pass puts there.
    Indirect {
        state: DrawState,
        arguments: BufferData,
        calls: Vec<Call>,
    },
}

/// A pipeline and what is bound for it.
#[derive(Clone, Debug, PartialEq)]
pub struct DrawState {
    pub pipeline: PipelineDescription,
    pub groups: Vec<BindGroup>,
    pub buffers: Vec<Buffer>,
    /// With it, calls are `drawIndexed`.
    pub indices: Option<(Buffer, wgpu::IndexFormat)>,
    pub dynamic: DynamicState,
}

/// What is set on the pass, and is no part of a pipeline. Each is `None` where the pipeline has no use for it.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct DynamicState {
    pub stencil_reference: Option<u32>,
    pub blend_constant: Option<wgpu::Color>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Call {
    /// Vertices, or indices.
    pub elements: Range<u32>,
    pub instances: Range<u32>,
    /// Added to each index.
    pub base_vertex: i32,
    /// The positions, in order, of the restart values that part the indices into strips.
    pub restarts: Option<Rc<[u32]>>,
}

impl Call {
    pub fn new(elements: Range<u32>, instances: Range<u32>) -> Self {
        Self { elements, instances, base_vertex: 0, restarts: None }
    }

    pub fn once(elements: Range<u32>) -> Self {
        Self::new(elements, 0..1)
    }

    /// The same primitives, from calls that have no restart values.
    pub fn unbroken(&self) -> impl Iterator<Item = Self> {
        let restarts = || self.restarts.iter().flat_map(|all| all.iter().copied());
        let starts = [self.elements.start].into_iter().chain(restarts().map(|position| position + 1));
        let strips = starts.zip(restarts().chain([self.elements.end]));
        strips.map(|(start, end)| Self { elements: start..end, restarts: None, ..self.clone() })
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Order {
    /// The fewest draws and changes of state.
    Batched,
    /// The same, of those that one of the lists holds, each at its level of detail.
    Listed(visibility::List),
    BackToFront,
    FrontToBack,
}

impl FramePlan {
    pub fn all_passes(&self) -> impl Iterator<Item = &RenderPass> {
        self.setup.iter().chain(&self.passes)
    }

    pub fn compute_passes(&self) -> impl Iterator<Item = &ComputePass> {
        self.passes.iter().flat_map(|pass| &pass.compute)
    }

    /// The first of that name in an ordinary frame.
    pub fn pass(&self, name: &str) -> Option<&RenderPass> {
        self.passes.iter().find(|pass| pass.name == name)
    }

    pub fn pass_mut(&mut self, name: &str) -> Option<&mut RenderPass> {
        self.passes.iter_mut().find(|pass| pass.name == name)
    }

    pub fn draw(&self, pass: &str, name: &str) -> Option<&Draw> {
        self.pass(pass)?.draw(name)
    }

    /// Those of an ordinary frame, each once.
    pub fn pipelines(&self) -> Vec<&PipelineDescription> {
        let mut distinct = Vec::new();
        for state in self.passes.iter().flat_map(RenderPass::states) {
            if !distinct.contains(&&state.pipeline) {
                distinct.push(&state.pipeline);
            }
        }
        distinct
    }

    pub fn stages(&self) -> impl Iterator<Item = &crate::plan::pipeline::Stage> {
        let of_render = self
            .pipelines()
            .into_iter()
            .flat_map(|pipeline| pipeline.fragment.iter().map(|block| &block.stage).chain([&pipeline.vertex.stage]));
        self.compute_passes().map(|pass| &pass.pipeline.compute).chain(of_render)
    }

    /// Whether any uniform is fed the time.
    pub fn reads_time(&self) -> bool {
        let mut resources = self.passes.iter().flat_map(RenderPass::resources);
        resources.any(|it| matches!(it, Resource::Uniforms(own) if own.feeds.iter().any(|(_, feed)| *feed == Feed::Word(Word::Time))))
    }

    /// Drops the passes that follow the named one, and returns it.
    pub fn end_at(&mut self, name: &str) -> Option<&mut RenderPass> {
        let last = self.passes.iter().rposition(|pass| pass.name == name)?;
        self.passes.truncate(last + 1);
        Some(&mut self.passes[last])
    }

    /// The same frame at one sample a pixel.
    pub fn single_sampled(mut self) -> Self {
        for pass in &mut self.passes {
            for color in &mut pass.colors {
                if let Some(resolved) = color.resolve.take() {
                    color.texture = resolved;
                }
            }
            if let Some(depth) = &mut pass.depth {
                depth.target.samples = 1;
            }
            for state in pass.draws.iter_mut().flat_map(Draw::states_mut) {
                state.pipeline.multisample = Default::default();
            }
        }
        self
    }
}

impl DrawState {
    pub fn group_mut(&mut self, name: &str) -> Option<&mut BindGroup> {
        self.groups.iter_mut().find(|group| group.name == name)
    }
}

impl RenderPass {
    pub fn draw(&self, name: &str) -> Option<&Draw> {
        self.draws.iter().find(|draw| draw.name == name)
    }

    /// Does nothing unless the pass has a draw of the scene by that name.
    pub fn set_order(&mut self, name: &str, new_order: Order) {
        for draw in self.draws.iter_mut().filter(|draw| draw.name == name) {
            if let DrawKind::Scene { order, .. } = &mut draw.kind {
                *order = new_order;
            }
        }
    }

    /// They go last if the pass has no draw of that name.
    pub fn insert_after(&mut self, name: &str, draws: impl IntoIterator<Item = Draw>) {
        let at = self.draws.iter().position(|draw| draw.name == name).map_or(self.draws.len(), |index| index + 1);
        self.draws.splice(at..at, draws);
    }

    pub fn depth_target(&self) -> Option<&Target> {
        self.depth.as_ref().map(|depth| &depth.target)
    }

    pub fn states(&self) -> impl Iterator<Item = &DrawState> {
        self.draws.iter().flat_map(Draw::states)
    }

    /// The attachments that it draws into, other than the output.
    pub fn targets(&self) -> impl Iterator<Item = &Target> {
        self.colors.iter().filter_map(|color| color.texture.target()).chain(self.depth_target())
    }

    /// Whether the pass needs what was drawn into `texture` earlier.
    pub fn reads(&self, texture: &Texture) -> bool {
        let is_it = |other: &Texture| other == texture || other.target().is_some_and(|it| Some(it) == texture.target());
        let loads_color = self.colors.iter().any(|color| is_it(&color.texture) && color.clear.is_none());
        let loads_depth = self.depth.as_ref().is_some_and(|it| it.is_loaded() && texture.target() == Some(&it.target));
        loads_color || loads_depth || self.resources().any(|it| matches!(it, Resource::Texture(read) if is_it(read)))
    }

    /// All that is bound for its draws and its compute passes.
    pub fn resources(&self) -> impl Iterator<Item = &Resource> {
        let groups = self.states().map(|state| &state.groups).chain(self.compute.iter().map(|pass| &pass.groups));
        groups.flatten().flat_map(BindGroup::resources)
    }
}

impl Draw {
    pub fn new(name: impl Into<Text>, kind: DrawKind) -> Self {
        Self { name: name.into(), kind }
    }

    /// It is named after its pipeline.
    pub fn direct(state: DrawState, calls: Vec<Call>) -> Self {
        Self::new(state.pipeline.label.clone(), DrawKind::Direct { state, calls })
    }

    pub fn as_direct(&self) -> Option<(&DrawState, &[Call])> {
        if let DrawKind::Direct { state, calls } = &self.kind { Some((state, calls)) } else { None }
    }

    pub fn states(&self) -> Vec<&DrawState> {
        match &self.kind {
            DrawKind::Direct { state, .. } | DrawKind::Indirect { state, .. } => vec![state],
            DrawKind::Scene { states, .. } => states.iter().map(|(_, state)| state).collect(),
            DrawKind::Objects(objects) => objects.states.iter().collect(),
        }
    }

    pub fn states_mut(&mut self) -> Vec<&mut DrawState> {
        match &mut self.kind {
            DrawKind::Direct { state, .. } | DrawKind::Indirect { state, .. } => vec![state],
            DrawKind::Scene { states, .. } => states.iter_mut().map(|(_, state)| state).collect(),
            DrawKind::Objects(objects) => objects.states.iter_mut().collect(),
        }
    }
}
