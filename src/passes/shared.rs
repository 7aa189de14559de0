//! Pieces of pipelines that more than one pass uses.

use wgpu::{CompareFunction, Face, FrontFace, PrimitiveState, PrimitiveTopology, TextureFormat};

use crate::base::settings::Settings;
use crate::base::settings::common::{MIPMAPS, SAMPLE_COUNT};
use crate::base::text::Text;
use crate::plan::Context;
use crate::plan::pipeline::layout::Binding::{
    NonFilteringSampler, Sampler, Texture as Sampled, UnfilterableTexture, Uniforms,
};
use crate::plan::pipeline::layout::GroupLayout;
use crate::plan::pipeline::shaders::Shader;
use crate::plan::pipeline::{FragmentBlock, PipelineDescription, Stage, VertexBlock, depth_test, samples};
use crate::plan::{
    BindGroup, Buffer, Call, ColorAttachment, Draw, DrawState, Filtering, GroupContents, RenderPass, Resource, Size,
    Stream, Target, Texture,
};
use crate::scene::{AlphaMode, MapSet, Slot, SurfaceKind, Topology, linear_from_srgb};

pub fn frame_group() -> BindGroup {
    const LAYOUT: GroupLayout = GroupLayout::new("frame", &[Uniforms, UnfilterableTexture]);
    BindGroup::of(LAYOUT, &[Resource::FrameUniforms, Resource::MaterialTable])
}

/// The name of the group that binds a material's textures.
pub const MAPS: &str = "maps";

pub fn maps_layout(has_layers: bool) -> GroupLayout {
    let (label, count) = if has_layers { ("layered maps", MapSet::default().len()) } else { (MAPS, Slot::USUAL_MAPS) };
    GroupLayout { label: label.into(), entries: [Sampled, Sampler].repeat(count).into() }
}

pub fn maps_group(settings: &Settings, has_layers: bool) -> BindGroup {
    let filtering = Filtering { mipmaps: settings.get(MIPMAPS), linear: None, anisotropy: 1 };
    BindGroup {
        name: MAPS.into(),
        layout: Some(maps_layout(has_layers)),
        contents: GroupContents::MaterialMaps(filtering),
    }
}

pub fn source_group(texture: Texture) -> BindGroup {
    const LAYOUT: GroupLayout = GroupLayout::new("source", &[UnfilterableTexture, NonFilteringSampler]);
    BindGroup::of(LAYOUT, &[Resource::Texture(texture), Resource::NearestSampler])
}

/// Starts a pipeline from its inputs. Every other block has WebGPU's default.
pub fn draw_state(label: impl Into<Text>, stage: Stage, groups: Vec<BindGroup>, streams: &[Stream]) -> DrawState {
    let pipeline = PipelineDescription {
        label: label.into(),
        layout: groups.iter().map(|group| group.layout.clone()).collect(),
        vertex: VertexBlock { stage, buffers: streams.iter().map(|stream| stream.layout()).collect() },
        primitive: Default::default(),
        depth_stencil: None,
        multisample: Default::default(),
        fragment: None,
    };
    let indices = (!streams.is_empty()).then_some((Buffer::SceneIndices, wgpu::IndexFormat::Uint32));
    let buffers = streams.iter().copied().map(Buffer::Scene).collect();
    DrawState { pipeline, groups, buffers, indices, dynamic: Default::default() }
}

/// Writes the nearest depth and no colour. An opaque surface has no fragment stage at all.
pub fn depth_only(context: Context, module: &'static Shader, surface: SurfaceKind, target: &Target) -> DrawState {
    use Stream::{Details, Instances, Positions};
    let mut state = if surface.alpha == AlphaMode::Opaque {
        draw_state(module.name, Stage::new(module, "opaque"), vec![frame_group()], &[Positions, Instances])
    } else {
        let bound = vec![frame_group(), maps_group(context.settings, false)];
        let mut state = draw_state(module.name, Stage::new(module, "cut_out"), bound, &[Positions, Instances, Details]);
        let is_solid_part = surface.solid_part() == Some(surface);
        let stage = Stage::new(module, "discard_holes").with_flag("partly_solid", is_solid_part);
        state.pipeline.fragment = Some(FragmentBlock { stage, targets: vec![] });
        state
    };
    state.pipeline.depth_stencil = Some(depth_test(target.format, CompareFunction::Less, true));
    state.pipeline.multisample = samples(target.samples);
    state
}

/// The depth buffer that the prepass and the forward pass share.
pub fn camera_depth(settings: &Settings) -> Target {
    let samples = settings.get(SAMPLE_COUNT);
    Target::new("depth".into(), Size::OfOutput, TextureFormat::Depth24Plus, samples)
}

impl DrawState {
    /// Draws against [`camera_depth`], with as many samples as that has.
    pub fn test_depth(&mut self, settings: &Settings, compare: CompareFunction, writes: bool) {
        let depth = camera_depth(settings);
        self.pipeline.depth_stencil = Some(depth_test(depth.format, compare, writes));
        self.pipeline.multisample = samples(depth.samples);
    }
}

/// An sRGB colour, as a value to clear with.
pub fn clear_color(srgb: [u8; 3]) -> wgpu::Color {
    let [r, g, b] = srgb.map(|byte| linear_from_srgb(byte).into());
    wgpu::Color { r, g, b, a: 1.0 }
}

/// Off screen. If it has several samples, they are resolved into a twin that has one.
pub fn cleared(target: Target, srgb: [u8; 3]) -> ColorAttachment {
    let resolve = (target.samples > 1).then(|| Texture::Target(Target { samples: 1, ..target.clone() }));
    ColorAttachment { resolve, ..ColorAttachment::new(Texture::Target(target), Some(clear_color(srgb))) }
}

/// The prepass and the forward pass must agree on this, or `equal` would compare different faces.
pub fn camera_primitive(surface: SurfaceKind) -> PrimitiveState {
    let cull_mode = (!surface.double_sided).then_some(Face::Back);
    let topology = match surface.topology {
        Topology::Triangles => PrimitiveTopology::TriangleList,
        Topology::Lines => PrimitiveTopology::LineList,
        Topology::Points => PrimitiveTopology::PointList,
    };
    PrimitiveState { topology, front_face: winding(surface.mirrored), cull_mode, ..Default::default() }
}

/// The far side of a convex mesh is its back faces, so these two draws blend it in the right order.
pub fn backs_then_fronts(state: &DrawState) -> [DrawState; 2] {
    [Face::Front, Face::Back].map(|culled| {
        let mut half = state.clone();
        half.pipeline.primitive.cull_mode = Some(culled);
        half
    })
}

pub fn winding(clockwise: bool) -> FrontFace {
    if clockwise { FrontFace::Cw } else { FrontFace::Ccw }
}

pub fn fullscreen_state(fragment: Stage, bound: Vec<BindGroup>, format: TextureFormat) -> DrawState {
    let mut state = draw_state(fragment.module.name, Stage::new(fragment.module, "fullscreen"), bound, &[]);
    state.pipeline.fragment = Some(FragmentBlock { stage: fragment, targets: vec![Some(format.into())] });
    state
}

pub fn one_triangle(state: DrawState) -> Draw {
    Draw::direct(state, vec![Call::once(0..3)])
}

pub fn fullscreen_pass(name: impl Into<Text>, state: DrawState, texture: Texture) -> RenderPass {
    let color = ColorAttachment::new(texture, Some(wgpu::Color::BLACK));
    RenderPass { name: name.into(), colors: vec![color], draws: vec![one_triangle(state)], ..Default::default() }
}
