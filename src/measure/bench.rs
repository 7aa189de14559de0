//! A figure as it is at one moment, for work that goes on while the figure changes.

use std::rc::Rc;

use super::offscreen::Offscreen;
use crate::base::message::{Message, Result};
use crate::base::settings::common::SHOW_PYRAMID;
use crate::base::settings::{Change, Settings};
use crate::gpu::{Frame, Gpu, GpuScene};
use crate::passes::{side_view, views, visibility};
use crate::plan::reflection::Reflection;
use crate::plan::{Context, FramePlan, Image};

#[derive(Clone)]
pub struct Bench {
    pub gpu: Rc<Gpu>,
    pub scene: Rc<GpuScene>,
    /// Of the picture, in pixels.
    pub size: [u32; 2],
    /// The lesson's.
    pub plan: fn(Context) -> FramePlan,
    pub settings: Settings,
    pub has_model: bool,
    pub reflection: Option<Rc<Reflection>>,
    pub images: Vec<Image>,
}

impl Bench {
    pub fn context(&self) -> Context<'_> {
        Context {
            settings: &self.settings,
            scene: &self.scene.data,
            has_model: self.has_model,
            capabilities: &self.gpu.capabilities,
            reflection: self.reflection.as_deref(),
            images: &self.images,
            size: self.size,
        }
    }

    /// The changes must break no rule, and keep the scene.
    pub fn with(&self, changes: &[Change]) -> Self {
        let mut changed = self.clone();
        changed.settings.apply(changes);
        changed
    }

    /// Before any debug view or culling is applied to it.
    pub fn lesson_plan(&self) -> FramePlan {
        (self.plan)(self.context())
    }

    /// The plan of the picture on show.
    pub fn shown_plan(&self) -> FramePlan {
        let plan = views::apply(self.context(), self.lesson_plan());
        let plan = match self.scene.levels.get() {
            Some(_) => visibility::apply(self.context(), plan, self.settings.get(SHOW_PYRAMID)),
            None => plan,
        };
        side_view::apply(self.context(), plan)
    }

    /// The picture, ready to be timed. Nothing is culled or simplified, since the back ends do that differently.
    pub async fn workload(&self) -> Result<Offscreen> {
        Offscreen::new(self, &views::apply(self.context(), self.lesson_plan())).await
    }

    /// Draws the picture off screen. Its targets, such as the shadow map, last as long as the frame is kept.
    pub fn draw(&self) -> Result<Frame> {
        self.gpu.check_usable()?;
        let mut frame = Frame::new(&self.gpu, &self.scene, &self.shown_plan(), self.size);
        let output = frame.output(&self.gpu, self.gpu.capabilities.canvas_format);
        frame.draw(&self.gpu, &self.settings, &output.view);
        Ok(frame)
    }

    /// The pixel that holds a point, if that is inside the picture.
    pub fn pixel(&self, x: f64, y: f64) -> Result<[u32; 2]> {
        let [width, height] = self.size.map(f64::from);
        if !(0.0..width).contains(&x) || !(0.0..height).contains(&y) {
            return Err(Message::new("history.outside").number("width", width).number("height", height));
        }
        Ok([x as u32, y as u32])
    }
}
