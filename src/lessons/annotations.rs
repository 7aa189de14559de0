//! What a lesson can add around its picture: labels on it, and a table of facts under it. Both become page text.

use glam::{Mat4, Vec2, Vec3, Vec4Swizzles};
use serde::Serialize;

use crate::base::message::Message;
use crate::plan::diagram::Drawing;
use crate::plan::{Context, FramePlan};
use crate::scene::uniforms::FrameUniforms;

/// Positions are in world space.
pub enum Label {
    Vertex(Vec3, u32),
    /// Its number, with an arrow for the way that its corners wind on screen.
    Triangle([Vec3; 3], u32),
    /// A key of the locale files.
    Caption(Vec3, &'static str),
    /// The same, at a fixed share of the picture from its top left.
    Overlay([f32; 2], &'static str),
}

#[derive(Debug, PartialEq, Serialize)]
pub struct PlacedLabel {
    /// From the top left, as shares of the picture.
    pub at: [f32; 2],
    pub number: Option<u32>,
    pub clockwise: Option<bool>,
    pub key: Option<&'static str>,
}

impl Label {
    /// `None` where it is off the picture, or behind the eye.
    pub fn place(&self, clip_from_world: Mat4) -> Option<PlacedLabel> {
        let project = |point: Vec3| {
            Some(clip_from_world * point.extend(1.0)).filter(|clip| clip.w > 0.0).map(|clip| clip.xy() / clip.w)
        };
        let (ndc, number, clockwise, key) = match *self {
            Self::Vertex(point, number) => (project(point)?, Some(number), None, None),
            Self::Caption(point, key) => (project(point)?, None, None, Some(key)),
            Self::Overlay(at, key) => return Some(PlacedLabel { at, number: None, clockwise: None, key: Some(key) }),
            Self::Triangle([a, b, c], number) => {
                let [a, b, c] = [project(a)?, project(b)?, project(c)?];
                ((a + b + c) / 3.0, Some(number), Some((b - a).perp_dot(c - a) < 0.0), None)
            }
        };
        (ndc.abs().max_element() <= 1.0).then_some(PlacedLabel {
            at: [0.5 + ndc.x / 2.0, 0.5 - ndc.y / 2.0],
            number,
            clockwise,
            key,
        })
    }
}

/// The `labels` of a lesson that offers the view from the side.
pub fn side_view_captions(Context { settings, scene, size, .. }: Context, plan: &FramePlan) -> Vec<Label> {
    if !plan.viewing.has_side_view {
        return Vec::new();
    }
    let camera = FrameUniforms::new(settings, &scene.fit, size).in_left_half_if(true);
    let captions = Drawing::new(plan.diagram, settings, &scene.fit, &camera).captions;
    captions.into_iter().map(|(at, key)| Label::Overlay(at, key)).collect()
}

#[derive(Serialize)]
pub struct Facts<C = Cell> {
    /// Keys of the locale files.
    pub columns: &'static [&'static str],
    pub rows: Vec<Row<C>>,
    pub notes: Vec<Message>,
}

impl<C> Facts<C> {
    pub const NONE: Self = Self { columns: &[], rows: Vec::new(), notes: Vec::new() };
}

#[derive(Serialize)]
pub struct Row<C = Cell> {
    pub name: Message,
    pub cells: Vec<C>,
    /// It describes the picture on show.
    pub current: bool,
}

pub enum Cell {
    Known(u32),
    /// The fragments that the forward pass of this plan shades, counted on the device.
    Counted(FramePlan),
}

/// A pixel of a picture of this size.
#[derive(Clone, Copy)]
pub struct Pointer {
    pub pixel: [u32; 2],
    pub size: [u32; 2],
}

impl Pointer {
    pub fn center(self) -> Vec2 {
        Vec2::from(self.pixel.map(|side| side as f32 + 0.5))
    }

    pub fn viewport(self) -> Vec2 {
        Vec2::from(self.size.map(|side| side as f32))
    }

    pub fn ndc(self) -> Vec2 {
        (self.center() / self.viewport() - 0.5) * Vec2::new(2.0, -2.0)
    }
}

/// Numbers about one place in the picture.
pub type Reading = Facts<Option<f64>>;

impl Row<Option<f64>> {
    pub fn of(name: &'static str, numbers: &[f32]) -> Self {
        Self { name: Message::new(name), cells: numbers.iter().map(|&it| Some(it.into())).collect(), current: false }
    }
}
