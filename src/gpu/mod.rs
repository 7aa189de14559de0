//! The renderer: it turns a frame plan into GPU objects and replays them. It knows nothing of lessons.

pub mod compile;
mod compute;
pub(crate) mod draws;
mod frame;
mod inset;
mod lists;
pub(crate) mod memory;
mod objects;
mod pipelines;
mod prepare;
pub(crate) mod readback;
mod restore;
mod scene;
mod upload_budget;
pub mod workarounds;

use std::cell::{Cell, RefCell};
use std::pin::Pin;
use std::rc::{Rc, Weak};

pub use frame::Frame;
pub(crate) use frame::Pass;
pub use inset::Inset;
pub use lists::GpuLevels;
pub use memory::PIECE_BYTES;
pub use readback::{capture, read_storage};
pub use scene::GpuScene;
pub use upload_budget::UploadBudget;
use workarounds::RawDevice;

use crate::base::capabilities::Capabilities;
use crate::plan::Target;
use memory::Texture;
use pipelines::Pipelines;

/// A target, its size in pixels, and its texture while any frame uses it.
type SharedTarget = (Target, [u32; 2], Weak<Texture>);

/// Time, and the page's event loop.
pub trait Clock {
    /// In milliseconds.
    fn now(&self) -> f64;
    /// Resolves on a later turn of the event loop, after a pause that suits polling.
    fn next_turn(&self) -> Pin<Box<dyn Future<Output = ()>>>;
    /// Lets the page handle its events, and resolves as soon as it has.
    fn yield_now(&self) -> Pin<Box<dyn Future<Output = ()>>>;
}

/// A device, and the objects that all figures on it share.
pub struct Gpu {
    pub device: wgpu::Device,
    pub queue: wgpu::Queue,
    pub capabilities: Capabilities,
    pub clock: Box<dyn Clock>,
    pub raw: RawDevice,
    pub(crate) pipelines: RefCell<Pipelines>,
    targets: RefCell<Vec<SharedTarget>>,
    nearest_sampler: wgpu::Sampler,
    /// While it stays the same, the targets hold what was last drawn.
    submissions: Cell<u32>,
}

impl Gpu {
    pub fn new(
        device: wgpu::Device,
        queue: wgpu::Queue,
        capabilities: Capabilities,
        clock: impl Clock + 'static,
        raw: RawDevice,
    ) -> Self {
        let nearest_sampler = device.create_sampler(&Default::default());
        let (pipelines, targets, submissions) = Default::default();
        Self {
            device,
            queue,
            capabilities,
            clock: Box::new(clock),
            raw,
            pipelines,
            targets,
            nearest_sampler,
            submissions,
        }
    }

    /// A target lives as long as a frame uses it.
    fn target(&self, target: &Target, output_size: [u32; 2]) -> Rc<Texture> {
        let size = target.size.given(output_size);
        let mut targets = self.targets.borrow_mut();
        targets.retain(|(.., texture)| texture.strong_count() > 0);
        let existing = targets.iter().find(|known| (&known.0, known.1) == (target, size));
        existing.and_then(|(.., texture)| texture.upgrade()).unwrap_or_else(|| {
            let texture = Rc::new(Texture::target(self, target, size));
            targets.push((target.clone(), size, Rc::downgrade(&texture)));
            texture
        })
    }

    pub(crate) fn submit(&self, record: impl FnOnce(&mut wgpu::CommandEncoder)) {
        let mut encoder = self.device.create_command_encoder(&Default::default());
        record(&mut encoder);
        self.queue.submit([encoder.finish()]);
        self.submissions.update(|count| count.wrapping_add(1));
    }
}
