//! Which passes a pixel's history is about.
//!
//! In a lesson, that is the forward pass wherever the picture shows its result, even by way of a later pass that turns
//! counts into colours. Where the picture shows something else, such as the shadow map or an inset, it is the pass that
//! shows that. A glass pass goes on with the forward pass's work, so the history is then about both.
//!
//! In a reader's frame, it is each pass that has drawn on the canvas since that was last cleared.

use wgpu::TextureFormat;

use super::redraw::SHADER;
use super::replay::Replayer;
use crate::base::message::{Message, Result};
use crate::passes::shared::{fullscreen_pass, fullscreen_state};
use crate::passes::{forward, glass};
use crate::plan::pipeline::Stage;
use crate::plan::{BindGroup, FramePlan, RenderPass, Resource, Texture};

pub struct Subject<'a> {
    pub pass: &'a RenderPass,
    /// Its place in the plan.
    pub index: usize,
    /// The places of the passes that have drawn into its depth buffer since that was cleared, and lastly its own.
    pub chain: Vec<usize>,
    /// Which of its colour attachments is on show.
    pub attachment: usize,
    pub sample_count: u32,
    /// In a reader's frame, the places of the later passes that carry its colour to the picture.
    pub carriers: Vec<usize>,
    /// The place of a later pass that is a subject too, and so has drawn nothing yet.
    pub sequel: Option<usize>,
}

impl<'a> Subject<'a> {
    /// In the order of the frame.
    pub async fn choose(replayer: &mut Replayer<'a>) -> Result<Vec<Self>> {
        let (plan, last) = (replayer.plan, replayer.plan.passes.len() - 1);
        if plan.passes[last].is_unlisted {
            return Self::of_canvas(plan);
        }
        let index =
            plan.passes.iter().rposition(|pass| pass.name == forward::NAME || pass.name == glass::NAME).unwrap_or(last);
        let colors = &plan.passes[index].colors;
        // A pass with no colour attachment is on show through its depth.
        if index == last || colors.is_empty() {
            return Ok(Self::ending_at(plan, index, 0));
        }
        for (attachment, color) in colors.iter().enumerate() {
            if is_on_show(replayer, color.resolved(), index + 1).await? {
                return Ok(Self::ending_at(plan, index, attachment));
            }
        }
        Ok(vec![Self::new(plan, last, 0)])
    }

    /// The pass at `index`, after the forward pass if it is the glass pass.
    fn ending_at(plan: &'a FramePlan, index: usize, attachment: usize) -> Vec<Self> {
        let last = Self::new(plan, index, attachment);
        match plan.passes.iter().rposition(|pass| pass.name == forward::NAME && last.pass.name == glass::NAME) {
            Some(forward) => vec![Self { sequel: Some(index), ..Self::new(plan, forward, 0) }, last],
            None => vec![last],
        }
    }

    /// Follows the picture back from the last pass, through resolves and loads.
    fn of_canvas(plan: &'a FramePlan) -> Result<Vec<Self>> {
        let mut subjects: Vec<Self> = Vec::new();
        let mut shown = plan.passes.last().into_iter().flat_map(RenderPass::states).flat_map(|it| &it.groups);
        let Some([Resource::Texture(canvas), ..]) = shown.next().map(BindGroup::resources) else { return Ok(subjects) };
        if canvas.target().is_some_and(|it| it.extra_usage.contains(wgpu::TextureUsages::STORAGE_BINDING)) {
            return Err(Message::new("history.byStorage"));
        }
        let mut wanted = canvas;
        for (index, pass) in plan.passes.iter().enumerate().rev() {
            let is_it = |texture: &Texture| texture.target() == wanted.target();
            let Some(attachment) = pass.colors.iter().position(|it| is_it(&it.texture) || is_it(it.resolved())) else {
                continue;
            };
            let carriers = subjects.iter().map(|later| later.index).collect();
            subjects.insert(0, Self { carriers, ..Self::new(plan, index, attachment) });
            if pass.colors[attachment].clear.is_some() {
                break;
            }
            wanted = &pass.colors[attachment].texture;
        }
        Ok(subjects)
    }

    fn new(plan: &'a FramePlan, index: usize, attachment: usize) -> Self {
        let pass = &plan.passes[index];
        let depth_of =
            |other: usize| plan.passes[other].depth.as_ref().filter(|it| Some(&it.target) == pass.depth_target());
        let mut chain: Vec<_> = (0..index).filter(|&other| depth_of(other).is_some()).chain([index]).collect();
        let start = chain.iter().rposition(|&other| depth_of(other).is_some_and(|it| !it.is_loaded()));
        chain.drain(..start.unwrap_or(0));
        let sample_count = pass.targets().next().map_or(1, |target| target.samples);
        Self { pass, index, chain, attachment, sample_count, carriers: Vec::new(), sequel: None }
    }

    pub fn is_readers(&self) -> bool {
        self.pass.origin.is_some()
    }

    /// Whether it may read other pixels of the earlier passes, so that those must run whole.
    pub fn reads_other_pixels(&self) -> bool {
        self.is_readers() || self.pass.name == glass::NAME
    }

    /// In which a fragment's own colour is read. A reader's canvas is shown as it is, and a lesson's is encoded.
    pub fn color_format(&self) -> TextureFormat {
        if self.is_readers() { TextureFormat::Rgba8Unorm } else { TextureFormat::Rgba8UnormSrgb }
    }
}

/// Whether the pixel on show changes when that pixel of `texture` does, just before the pass at `next`.
async fn is_on_show(replayer: &mut Replayer<'_>, texture: &Texture, next: usize) -> Result<bool> {
    let format = match texture {
        Texture::Target(target) => target.format,
        _ => replayer.gpu.capabilities.canvas_format,
    };
    let white = fullscreen_state(Stage::new(&SHADER, "white"), vec![], format);
    let painted = fullscreen_pass("history", white, texture.clone());
    let blank = RenderPass { draws: Vec::new(), ..painted.clone() };
    let pixels = replayer.pixel_following(&[blank, painted], next).await?;
    Ok(pixels[0] != pixels[1])
}
