//! The rectangle of the picture that holds a model. `passes/backdrop.rs` says what it is for.

use glam::{Vec2, Vec3, vec2};

use crate::scene::uniforms::FrameUniforms;

/// Its corner and its size are multiples of this, so that pixels keep their places in quads and in a blur's texels.
const GRID: f32 = 16.0;
/// A line or a point reaches a little past its own place.
const MARGIN: f32 = 2.0;
/// A new size takes new targets. So it starts a little larger than it must be, and stays until much of it is empty.
const SPARE_SIDE: f32 = 1.06;
const MAX_SPARE_AREA: f32 = 1.3;
/// With more of the picture inside it, or fewer pixels outside it, a second pass costs more than it saves.
const MAX_SHARE: f32 = 0.75;
const MIN_PIXELS_SAVED: f32 = 100_000.0;

/// In whole pixels, from the top left.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Crop {
    pub origin: Vec2,
    pub size: Vec2,
    /// The model fills no more than half the shadow map's width, so a map of just that middle part will do.
    pub halves_shadow_map: bool,
}

impl Crop {
    /// `None` where the whole picture is better drawn at once. It keeps the size of the `last` one if it can.
    pub fn around(hull: &[[f32; 3]], camera: &FrameUniforms, last: Option<Self>) -> Option<Self> {
        let (picture, [low, high]) = (camera.viewport, on_screen(hull, camera)?);
        let corner = ((low - MARGIN).clamp(Vec2::ZERO, picture - 1.0) / GRID).floor() * GRID;
        let needed = (high + MARGIN).clamp(corner + 1.0, picture) - corner;
        let roomy = ((needed * SPARE_SIDE / GRID).ceil() * GRID).min(picture);
        let area = Vec2::element_product;
        let still_suits = |size: &Vec2| size.cmpge(needed).all() && area(*size) <= MAX_SPARE_AREA * area(roomy);
        let size = last.map(|last| last.size).filter(still_suits).unwrap_or(roomy);
        let pays = area(size) <= MAX_SHARE * area(picture) && area(picture) - area(size) >= MIN_PIXELS_SAVED;
        pays.then_some(Self { origin: corner, size, halves_shadow_map: camera.shadow_used.max_element() <= 0.5 })
    }

    /// Whether it can be drawn with the targets that were made for `other`.
    pub fn fits_targets_of(self, other: Self) -> bool {
        self == Self { origin: self.origin, ..other }
    }

    /// The whole picture's uniforms, as the backdrop needs them.
    pub fn applied_to(self, whole: FrameUniforms) -> FrameUniforms {
        let mut uniforms = if self.halves_shadow_map { whole.with_halved_shadow_map() } else { whole };
        uniforms.crop = (self.origin, self.size).into();
        uniforms
    }

    pub fn pixels(self) -> [u32; 2] {
        self.size.to_array().map(|side| side as u32)
    }
}

/// The least and greatest pixel coordinates of the hull's corners. `None` if any is behind the eye, or there is none.
fn on_screen(hull: &[[f32; 3]], camera: &FrameUniforms) -> Option<[Vec2; 2]> {
    let mut bounds = [Vec2::INFINITY, Vec2::NEG_INFINITY];
    for &corner in hull {
        let clip = camera.clip_from_world * Vec3::from(corner).extend(1.0);
        if clip.w <= 0.0 {
            return None;
        }
        let pixel = (vec2(clip.x, -clip.y) / clip.w + 1.0) / 2.0 * camera.viewport;
        bounds = [bounds[0].min(pixel), bounds[1].max(pixel)];
    }
    (!hull.is_empty()).then_some(bounds)
}
