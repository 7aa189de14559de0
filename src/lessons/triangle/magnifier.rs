//! Enlarges the small target to fill the picture, with a diagram of the stage on show over it.

use bytemuck::{Pod, Zeroable};
use glam::{Vec2, vec2};
use serde_json::Value as Json;
use wgpu::Face;

use super::PipelineStage::{Clipping, DepthTest, Facing, Rasterizer, Vertex};
use super::{COLORS, SIDE, STAGE, corners, cull_mode, has_reached, small_passes};
use crate::base::message::{Message, Result};
use crate::base::settings::Settings;
use crate::inspector::history::{self, History, Replayer};
use crate::lessons::annotations::Label;
use crate::lessons::queries::pointer_or_middle;
use crate::measure::Bench;
use crate::passes::shared::{frame_group, fullscreen_pass, fullscreen_state};
use crate::plan::pipeline::Stage;
use crate::plan::pipeline::layout::{Binding, GroupLayout};
use crate::plan::pipeline::shaders::{FRAME, FULLSCREEN, Shader, wgsl};
use crate::plan::{BindGroup, Context, FramePlan, RenderPass, Resource, Texture};

static SHADER: Shader = Shader::new("magnifier", &[FRAME, FULLSCREEN, wgsl!("lessons/triangle/magnifier")]);

/// How many enlarged pixels always fit in the picture, across and down. The shader and `corners.css` have it too.
const ROOM: Vec2 = vec2(32.0, 18.0);

/// The twin of `Diagram` in the shader.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Diagram {
    corners: [[f32; 4]; 3],
    colors: [[f32; 4]; 3],
    shows_edges: u32,
    shows_area: u32,
    shows_pixels: u32,
    is_culled: u32,
}

pub fn pass(Context { settings, capabilities, .. }: Context, pixels: Texture) -> RenderPass {
    const LAYOUT: GroupLayout = GroupLayout::new("diagram", &[Binding::Uniforms, Binding::Texture]);
    let stage = settings.get(STAGE);
    let diagram = Diagram {
        corners: corners(settings).map(|corner| [corner.x, corner.y, 0.0, 0.0]),
        colors: COLORS.map(|[red, green, blue]| [red, green, blue, 1.0]),
        shows_edges: (stage != Some(Vertex)).into(),
        shows_area: matches!(stage, Some(Clipping | Facing)).into(),
        shows_pixels: (stage.is_none() || has_reached(settings, Rasterizer)).into(),
        is_culled: is_culled(settings).into(),
    };
    let resources = [Resource::Bytes(bytemuck::bytes_of(&diagram).to_vec()), Resource::Texture(pixels)];
    let groups = vec![frame_group(), BindGroup::of(LAYOUT, &resources)];
    let state = fullscreen_state(Stage::new(&SHADER, "magnify"), groups, capabilities.canvas_format);
    fullscreen_pass(SHADER.name, state, Texture::Output)
}

/// WebGPU's default is that the front winds counter-clockwise.
fn face(settings: &Settings) -> Face {
    let [a, b, c] = corners(settings);
    if (b - a).perp_dot(c - a) > 0.0 { Face::Front } else { Face::Back }
}

fn is_culled(settings: &Settings) -> bool {
    cull_mode(settings) == Some(face(settings))
}

/// The share of the picture's width and height that the enlarged target takes.
fn extent(picture_size: [u32; 2]) -> Vec2 {
    let size = Vec2::from(picture_size.map(|side| side as f32));
    SIDE as f32 * (size / ROOM).min_element() / size
}

pub fn labels(Context { settings, size, .. }: Context, _: &FramePlan) -> Vec<Label> {
    let caption = |place: Vec2, key| Label::Overlay((0.5 + place * vec2(0.5, -0.5) * extent(size)).into(), key);
    let mut labels = Vec::new();
    if settings.get(STAGE) == Some(Facing) || is_culled(settings) {
        let key = match (face(settings), is_culled(settings)) {
            (Face::Front, false) => "caption.frontKept",
            (Face::Front, true) => "caption.frontCulled",
            (Face::Back, false) => "caption.backKept",
            (Face::Back, true) => "caption.backCulled",
        };
        labels.push(caption(corners(settings).iter().sum::<Vec2>() / 3.0, key));
    }
    if has_reached(settings, DepthTest) {
        labels.extend([caption(vec2(-0.375, -0.95), "caption.farBar"), caption(vec2(0.25, 0.95), "caption.nearBar")]);
    }
    labels
}

/// The history of the small target's pixel that is enlarged at a point of the picture.
pub async fn history(bench: Bench, arguments: Json) -> Result<History> {
    let pointer = pointer_or_middle(&bench, arguments)?;
    let share = (pointer.center() / pointer.viewport() - 0.5) / extent(bench.size) + 0.5;
    if share.min_element() < 0.0 || share.max_element() >= 1.0 {
        return Err(Message::new("history.offGrid"));
    }
    let context = Context { size: [SIDE; 2], ..bench.context() };
    let plan = FramePlan { passes: small_passes(context, Texture::Output), ..Default::default() };
    let pixel = (share * SIDE as f32).to_array().map(|it| it as u32);
    history::explain(Replayer::new(&bench.gpu, &bench.scene, &plan, context, pixel)).await
}
