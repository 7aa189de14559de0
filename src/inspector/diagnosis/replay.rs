//! Draws the frame again, with some of its draws left out or changed.
//!
//! Figures share their targets, and several replays are under way at once. So nothing that is drawn here is expected to
//! outlast an `await`.

use std::cell::RefCell;
use std::rc::Rc;

use super::Host;
use super::redraw::Redrawn;
use crate::base::message::{Message, Result};
use crate::base::settings::Settings;
use crate::gpu::memory::Texture;
use crate::gpu::readback::read_pixels;
use crate::gpu::{Frame, Gpu, GpuScene, Pass};
use crate::inspector::history::search::{DrawCall, calls_of};
use crate::plan::pipeline::Stage;
use crate::plan::{Draw, FramePlan};
use crate::scene::uniforms::FrameUniforms;
use crate::wgsl::instrument::Request;

/// Of a draw in the plan. They sort in the order of the frame.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub struct Place {
    pub pass: usize,
    pub draw: usize,
}

impl Place {
    /// A draw of the scene that has no surface to draw is left out, as the renderer leaves it out.
    pub fn all(plan: &FramePlan) -> impl Iterator<Item = Self> {
        (0..plan.passes.len()).flat_map(|pass| Self::in_pass(plan, pass))
    }

    pub fn in_pass(plan: &FramePlan, pass: usize) -> impl Iterator<Item = Self> {
        let places = (0..plan.passes[pass].draws.len()).map(move |draw| Self { pass, draw });
        places.filter(|place| !place.draw_in(plan).states().is_empty())
    }

    pub fn draw_in(self, plan: &FramePlan) -> &Draw {
        &plan.passes[self.pass].draws[self.draw]
    }
}

/// What becomes of one draw.
#[derive(Clone, Copy)]
pub enum Action<'a> {
    Keep,
    Skip,
    /// All of it lies at this depth, in a viewport of this size.
    Flatten(f32, [u32; 2]),
    Replace(&'a Redrawn),
}

impl Action<'_> {
    /// The other draws are kept.
    pub fn at(self, place: Place) -> impl Fn(Place) -> Self {
        move |other| if other == place { self } else { Self::Keep }
    }
}

pub type Actions<'f, 'a> = &'f dyn Fn(Place) -> Action<'a>;

/// RGBA.
pub struct Picture(Vec<u8>);

impl PartialEq for Picture {
    /// The page shows no alpha. Comparing whole pixels is several times as quick in wasm as comparing bytes.
    fn eq(&self, other: &Self) -> bool {
        let color = |pixel: &[u8; 4]| u32::from_le_bytes(*pixel) & 0x00ff_ffff;
        let (ours, theirs) = (self.0.as_chunks().0, other.0.as_chunks().0);
        ours.len() == theirs.len() && ours.iter().zip(theirs).all(|(a, b)| color(a) == color(b))
    }
}

pub struct Replayer<'a> {
    pub(super) gpu: &'a Rc<Gpu>,
    pub(super) scene: &'a GpuScene,
    pub(super) plan: &'a FramePlan,
    pub(super) host: &'a dyn Host,
    pub(super) frame: RefCell<Frame>,
    /// What naga has answered so far.
    pub(super) instrumented: RefCell<Vec<(Request, Option<Stage>)>>,
    settings: &'a Settings,
}

impl<'a> Replayer<'a> {
    pub fn new(
        gpu: &'a Rc<Gpu>,
        scene: &'a Rc<GpuScene>,
        plan: &'a FramePlan,
        settings: &'a Settings,
        size: [u32; 2],
        host: &'a dyn Host,
    ) -> Self {
        let frame = RefCell::new(Frame::new(gpu, scene, plan, size));
        Self { gpu, scene, plan, host, frame, instrumented: RefCell::default(), settings }
    }

    pub(super) fn size(&self) -> [u32; 2] {
        self.frame.borrow().size
    }

    pub(super) fn check_wanted(&self) -> Result<()> {
        if self.host.is_stale() { Err(Message::new("diagnose.stale")) } else { self.gpu.check_usable() }
    }

    /// Stands in for the canvas.
    pub(super) fn output(&self) -> Rc<Texture> {
        self.frame.borrow_mut().output(self.gpu, self.gpu.capabilities.canvas_format)
    }

    pub(super) async fn picture(&self, actions: Actions<'_, '_>) -> Result<Picture> {
        self.check_wanted()?;
        self.run(self.plan.passes.len(), actions);
        read_pixels(self.gpu, self.output()).await.map(Picture)
    }

    /// Those that the draw made in the last replay.
    pub(super) async fn calls(&mut self, place: Place) -> Result<Vec<DrawCall<'a>>> {
        let (scene, draw) = (&*self.scene.data, place.draw_in(self.plan));
        let eye = FrameUniforms::new(self.settings, &scene.fit, self.size()).eye;
        calls_of(self.gpu, self.frame.get_mut(), scene, eye.into(), place.pass, draw).await
    }

    /// Runs the frame up to where the render pass at `end` would begin.
    pub(super) fn run(&self, end: usize, actions: Actions) {
        // Occlusion culling goes by the frame before, so it takes two ordinary frames to forget one that was changed.
        if self.plan.visibility.as_ref().is_some_and(|visibility| visibility.occludes) {
            (0..2).for_each(|_| self.submit(self.plan.passes.len(), &|_| Action::Keep));
        }
        self.submit(end, actions);
    }

    fn submit(&self, end: usize, actions: Actions) {
        let output = self.output();
        self.frame.borrow_mut().update(self.gpu, self.settings, &output.view);
        let frame = self.frame.borrow();
        self.gpu.submit(|encoder| {
            let mut index = 0;
            for pass in &frame.passes {
                if pass.dispatch.is_some() {
                    frame.encode(encoder, std::slice::from_ref(pass), None, None);
                    continue;
                }
                pass.restores.iter().for_each(|restoring| restoring.encode(encoder));
                if index == end {
                    break;
                }
                self.record(&mut pass.begin(encoder, Some(&output.view), None), index, actions);
                index += 1;
            }
        });
    }

    /// The draws of the plan's pass at `index`.
    pub(super) fn record(&self, pass: &mut wgpu::RenderPass, index: usize, actions: Actions) {
        let frame = self.frame.borrow();
        let prepared = frame.passes.iter().filter(|pass| pass.dispatch.is_none()).nth(index);
        let commands = prepared.into_iter().flat_map(|pass: &Pass| &pass.commands);
        for (commands, place) in commands.zip(Place::in_pass(self.plan, index)) {
            match actions(place) {
                Action::Keep => _ = commands.encode(pass, &self.scene.data),
                Action::Skip => {}
                Action::Flatten(depth, size) => {
                    let [width, height] = size.map(|side| side as f32);
                    pass.set_viewport(0.0, 0.0, width, height, depth, depth);
                    commands.encode(pass, &self.scene.data);
                    pass.set_viewport(0.0, 0.0, width, height, 0.0, 1.0);
                }
                Action::Replace(redrawn) => redrawn.record(pass),
            }
        }
    }
}
