//! The view from the side: the camera's picture moves to the left half, and the right half shows the same draws to a
//! second viewer, under the lines of a [`Diagram`].
//!
//! What it marks is measured. To find the surfaces on a pixel's ray, the frame's own draws are made again, in their
//! order and with their depth tests, with that one pixel stretched across a row of texels. Each fragment marks the
//! texel that stands for its distance. The sunlight is read from the frame's own shadow map.

use wgpu::{
    BlendComponent, BlendFactor, BlendOperation, BlendState, ColorTargetState, ColorWrites, CompareFunction,
    DepthBiasState, Face, PrimitiveTopology, TextureFormat,
};

use super::shared::{cleared, draw_state, fullscreen_pass, fullscreen_state, source_group};
use super::{forward, glass, prepass, shadow};
use crate::base::settings::common::SIDE_VIEW;
use crate::base::text::Text;
use crate::plan::diagram::{Diagram, DiagramPart, Guides, MAX_QUADS};
use crate::plan::pipeline::layout::{Binding, GroupLayout};
use crate::plan::pipeline::shaders::{self, FRAME, FULLSCREEN, INSTANCE, MATERIAL, SURFACE, Shader, wgsl};
use crate::plan::pipeline::{FragmentBlock, Stage, depth_test, samples};
use crate::plan::uniforms::{Feed, Uniforms};
use crate::plan::{
    BindGroup, Call, ColorAttachment, Context, DepthAttachment, Draw, DrawKind, DrawState, FramePlan, RenderPass,
    Resource, Size, Target, Texture,
};
use crate::scene::uniforms::FrameUniforms;

pub const NAME: &str = "sideView";

static GUIDES: &str = wgsl!("side_view/guides");
static SCENE: Shader =
    Shader::new("side scene", &[FRAME, INSTANCE, MATERIAL, SURFACE, GUIDES, wgsl!("side_view/scene")]);
static MARKS: Shader = Shader::new("side marks", &[FRAME, FULLSCREEN, GUIDES, wgsl!("side_view/marks")]);

/// In sRGB. Its twin is in `shaders/side_view/guides.wgsl`.
const BACKDROP: [u8; 3] = [0x10, 0x13, 0x19];
const DEPTH: Target = Target::new(Text::Static("depth"), Size::OfOutput, TextureFormat::Depth24Plus, 4);

/// Its twin is in `shaders/side_view/guides.wgsl`.
const RAY_TEXELS: u32 = 256;
/// Red where the ray meets a surface, and green too where that passed the depth test.
const HITS: Target = Target::new(Text::Static("ray"), Size::Fixed([RAY_TEXELS, 1]), TextureFormat::Rgba8Unorm, 1);

/// The plan that has a view from the side, if `sideView` asks for one.
pub fn apply(context: Context, mut plan: FramePlan) -> FramePlan {
    let Some(forward) = context.settings.get(SIDE_VIEW).then(|| glass::rejoined(&plan)).flatten() else { return plan };
    let side = SideView { context, diagram: plan.diagram };
    let mut added = if side.diagram.has_ray() { side.ray_passes(&plan, &forward) } else { Vec::new() };
    let side_pass = side.scene_pass(&forward, plan.pass(shadow::NAME));

    let picture = Texture::Target(side.color_target("camera picture", 1));
    let join = Stage::new(&MARKS, "join_halves").with("has_ray", side.diagram.has_ray());
    let halves = [&picture, side_pass.colors[0].resolved()].map(|half| source_group(half.clone()));
    let groups = [side.group(DiagramPart::SideFrame)].into_iter().chain(halves).collect();
    let joined = fullscreen_state(join, groups, context.capabilities.canvas_format);
    added.extend([side_pass, fullscreen_pass(NAME, joined, Texture::Output)]);

    for pass in &mut plan.passes {
        let textures = pass.colors.iter_mut().flat_map(|color| color.resolve.iter_mut().chain([&mut color.texture]));
        textures.filter(|texture| **texture == Texture::Output).for_each(|texture| *texture = picture.clone());
        let blocks = pass.draws.iter_mut().flat_map(Draw::states_mut).flat_map(|state| &mut state.pipeline.fragment);
        for block in blocks.filter(|block| block.stage.module == &shaders::SHOW) {
            block.stage.constants.push(("width_share".into(), 0.5));
        }
    }
    plan.passes.extend(added);
    plan.viewing.has_side_view = true;
    plan
}

struct SideView<'a> {
    context: Context<'a>,
    diagram: Diagram,
}

impl SideView<'_> {
    /// The camera's passes again, for its middle pixel alone.
    fn ray_passes(&self, plan: &FramePlan, forward: &RenderPass) -> Vec<RenderPass> {
        let of_camera = plan.pass(prepass::NAME).into_iter().chain([forward]);
        let mut passes =
            FramePlan { passes: of_camera.cloned().collect(), ..Default::default() }.single_sampled().passes;
        for pass in &mut passes {
            pass.name = NAME.into();
            if let Some(depth) = &mut pass.depth {
                depth.target = Target { name: "ray depth".into(), format: depth.target.format, ..HITS };
            }
            pass.draws.retain(|draw| matches!(draw.kind, DrawKind::Scene { .. }));
            for state in pass.draws.iter_mut().flat_map(Draw::states_mut) {
                self.rebind(state, DiagramPart::RayFrame);
            }
            if !pass.colors.is_empty() {
                pass.colors = vec![ColorAttachment::new(Texture::Target(HITS), Some(wgpu::Color::TRANSPARENT))];
                pass.draws =
                    pass.draws.iter().flat_map(|draw| [false, true].map(|it| self.marking(draw, it))).collect();
            }
        }
        passes
    }

    /// Marks in [`HITS`] the fragments that pass the draw's own depth test, or else all of them.
    fn marking(&self, draw: &Draw, is_tested: bool) -> Draw {
        let mut draw = draw.clone();
        let DrawKind::Scene { states, .. } = &mut draw.kind else { return draw };
        let write_mask = if is_tested { ColorWrites::GREEN } else { ColorWrites::RED };
        for (surface, DrawState { pipeline, .. }) in states {
            let stage = forward::surface_stage(self.context.settings, *surface, Stage::new(&SCENE, "mark_distance"));
            let target = ColorTargetState { format: HITS.format, blend: Some(LIGHTEST), write_mask };
            pipeline.fragment = Some(FragmentBlock { stage, targets: vec![Some(target)] });
            if let Some(test) = pipeline.depth_stencil.as_mut().filter(|_| !is_tested) {
                *test = depth_test(test.format, CompareFunction::Always, false);
            }
        }
        draw
    }

    fn scene_pass(&self, forward: &RenderPass, shadow: Option<&RenderPass>) -> RenderPass {
        let mut draws: Vec<_> = forward.draws.iter().filter_map(|draw| self.seen_from_the_side(draw)).collect();
        if let (Diagram::Sun(_), Some(map)) = (self.diagram, shadow.and_then(RenderPass::depth_target)) {
            draws.push(self.quads(["sun_slice", "sunlight"], 1, Some(map.clone())));
        }
        draws.push(self.quads(["guide", "paint_guide"], MAX_QUADS as u32, None));
        if self.diagram.has_ray() {
            draws.push(self.quads(["ray_dot", "paint_dot"], RAY_TEXELS, Some(HITS)));
        }
        RenderPass {
            name: NAME.into(),
            colors: vec![cleared(self.color_target("color", DEPTH.samples), BACKDROP)],
            depth: Some(DepthAttachment::cleared(DEPTH)),
            draws,
            ..Default::default()
        }
    }

    /// It keeps the draw's vertex stage and buffers. What has no vertices of its own, such as the sky, is left out.
    fn seen_from_the_side(&self, draw: &Draw) -> Option<Draw> {
        let mut draw = draw.clone();
        let stage = |entry_point, state: &DrawState| {
            let clips = !self.diagram.is_cut_open() && !state.pipeline.primitive.unclipped_depth;
            Stage::new(&SCENE, entry_point).with("clips", clips)
        };
        match &mut draw.kind {
            DrawKind::Scene { states, .. } => {
                states.retain(|(surface, _)| !surface.ground);
                for (surface, state) in states.iter_mut() {
                    let stage = forward::surface_stage(self.context.settings, *surface, stage("paint_surface", state));
                    let stage = stage.with("cut_open", self.diagram.is_cut_open()).with("closed", surface.closed);
                    self.paint_with(state, stage, None);
                }
                if self.diagram.is_cut_open() {
                    let closed = states.iter_mut().filter(|(surface, _)| surface.closed);
                    let insides = Vec::from_iter(closed.map(|(surface, state)| (*surface, split_off_inside(state))));
                    states.extend(insides);
                }
            }
            DrawKind::Direct { state, .. } if !state.buffers.is_empty() => {
                self.paint_with(state, stage("paint_volume", state), Some(LIGHTEST));
            }
            _ => return None,
        }
        Some(draw)
    }

    fn quads(&self, [vertex, fragment]: [&'static str; 2], count: u32, reads: Option<Target>) -> Draw {
        let source = reads.map(|target| source_group(Texture::Target(target)));
        let groups = [self.group(DiagramPart::SideFrame)].into_iter().chain(source).collect();
        let mut state = draw_state(MARKS.name, Stage::new(&MARKS, vertex), groups, &[]);
        state.pipeline.primitive.topology = PrimitiveTopology::TriangleStrip;
        self.paint_with(&mut state, Stage::new(&MARKS, fragment), Some(BlendState::ALPHA_BLENDING));
        Draw::direct(state, vec![Call::new(0..4, 0..count)])
    }

    /// Fits a draw to the side's own pass. What is blended writes no depth.
    fn paint_with(&self, state: &mut DrawState, stage: Stage, blend: Option<BlendState>) {
        self.rebind(state, DiagramPart::SideFrame);
        let pipeline = &mut state.pipeline;
        (pipeline.primitive.cull_mode, pipeline.primitive.unclipped_depth) = (None, false);
        pipeline.depth_stencil = Some(depth_test(DEPTH.format, CompareFunction::LessEqual, blend.is_none()));
        pipeline.multisample = samples(DEPTH.samples);
        let target = ColorTargetState { blend, ..self.context.capabilities.canvas_format.into() };
        pipeline.fragment = Some(FragmentBlock { stage, targets: vec![Some(target)] });
    }

    /// Gives a draw another viewer in place of the camera, whose uniforms are the first group.
    fn rebind(&self, state: &mut DrawState, frame: DiagramPart) {
        state.groups.splice(..state.groups.len().min(1), [self.group(frame)]);
        state.pipeline.layout = state.groups.iter().map(|group| group.layout.clone()).collect();
    }

    /// The frame's usual group, and then the guides.
    fn group(&self, frame: DiagramPart) -> BindGroup {
        const LAYOUT: GroupLayout =
            GroupLayout::new("side view", &[Binding::Uniforms, Binding::UnfilterableTexture, Binding::Uniforms]);
        let uniforms = |name: &'static str, part, size| {
            let feed = Feed::Diagram { diagram: self.diagram, fit: self.context.scene.fit, part };
            Resource::Uniforms(Uniforms { name: name.into(), bytes: vec![0; size], feeds: vec![(0, feed)] })
        };
        let frame = uniforms("side frame", frame, size_of::<FrameUniforms>());
        let guides = uniforms("guides", DiagramPart::Guides, size_of::<Guides>());
        BindGroup::of(LAYOUT, &[frame, Resource::MaterialTable, guides])
    }

    fn color_target(&self, name: &'static str, samples: u32) -> Target {
        Target::new(name.into(), Size::OfOutput, self.context.capabilities.canvas_format, samples)
    }
}

/// Leaves the front faces to `outside`. The back faces are pushed away a little, or they would fight along an outline.
fn split_off_inside(outside: &mut DrawState) -> DrawState {
    let mut inside = outside.clone();
    outside.pipeline.primitive.cull_mode = Some(Face::Back);
    inside.pipeline.primitive.cull_mode = Some(Face::Front);
    if let Some(test) = &mut inside.pipeline.depth_stencil {
        test.bias = DepthBiasState { constant: 1 << 14, slope_scale: 1.0, clamp: 0.0 };
    }
    inside
}

/// Keeps the larger value, so that fragments on one pixel do not add up.
const LIGHTEST: BlendState = {
    let max =
        BlendComponent { src_factor: BlendFactor::One, dst_factor: BlendFactor::One, operation: BlendOperation::Max };
    BlendState { color: max, alpha: max }
};
