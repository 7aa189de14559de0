//! How mips are drawn, and how a sampler reads them.

use glam::{Quat, Vec3, dvec3};
use wgpu::{BlendState, ColorTargetState, ColorWrites, FilterMode, TextureFormat};

use super::{Chapter, Experiment, Lesson, Page};
use crate::base::names::choices;
use crate::base::settings::common::*;
use crate::base::settings::declarations;
use crate::base::settings::{Invalidates, Setting, Settings, Widget};
use crate::passes::shared::MAPS;
use crate::passes::shared::{draw_state, frame_group, fullscreen_pass, fullscreen_state, source_group};
use crate::passes::views::Legend;
use crate::passes::{forward, lit_frame, mipmap, views};
use crate::plan::Context;
use crate::plan::pipeline::fields::{ANISOTROPY, MAG_FILTER, MIN_FILTER, MIPMAP_FILTER};
use crate::plan::pipeline::shaders::{DISPLAY, FRAME, FULLSCREEN, Shader, wgsl};
use crate::plan::pipeline::{FragmentBlock, Stage};
use crate::plan::{Call, ColorAttachment, Draw, Filtering, FramePlan, GroupContents, RenderPass, Texture};
use crate::rules::{Fix, Rule, Test};
use crate::scene::patterns::Pattern;
use crate::scene::{Material, Scene, SceneBuilder, Slot, posed, shapes};

static SHADER: Shader = Shader::new("mipmaps", &[FRAME, FULLSCREEN, DISPLAY, wgsl!("lessons/mipmaps")]);

choices! {
    pub enum Show { Floor = "floor", Level = "level", Triangle = "triangle" }

    pub enum Image { Square = "256x256", Wide = "384x256", Tiny = "5x3", Column = "1x13", Checker = "checker" }
}

pub const SHOW: Setting<Show> = Setting::choice("show");
pub const LEVEL: Setting<u32> = Setting::new("level", 0).range(0.0, 14.0).shown_as(Widget::Slider { max: 8.0 });
const TINT: Setting<bool> = Setting::new("tint", false);
const TEXTURE: Setting<Image> = Setting::choice("texture").invalidating(Invalidates::Scene);
const FORMAT: Setting<TextureFormat> = Setting::new("texture.format", TextureFormat::Rgba8UnormSrgb)
    .among(&[TextureFormat::Rgba8UnormSrgb, TextureFormat::Rgba8Unorm])
    .invalidating(Invalidates::Scene);

pub static LESSON: Lesson = Lesson {
    id: "mipmaps",
    chapter: Chapter::Fragments,
    text: include_str!("text/mipmaps.json"),
    page: Page { main_pass: mipmap::NAME, ..Page::DEFAULT },
    settings: || {
        declarations![
            SHOW,
            LEVEL,
            MIPMAPS,
            TINT,
            MIPMAP_FILTER,
            ANISOTROPY,
            MIN_FILTER,
            MAG_FILTER,
            TEXTURE,
            FORMAT,
            VIEW.among(&[View::BaseColor, View::Final]).with_default(View::BaseColor),
            GROUND,
            BACKGROUND,
            PLAYING,
            TIME,
            FOV,
            EYE.with_default(dvec3(0.0, 1.0, 4.0)),
            TARGET.with_default(dvec3(0.0, 0.35, 0.0)),
        ]
    },
    featured: &[SHOW.key, LEVEL.key, MIPMAPS.key, TINT.key, MIPMAP_FILTER.key, ANISOTROPY.key],
    scene,
    plan,
    experiments: &[
        Experiment::new("shimmer", || vec![MIPMAPS.to(false)]).inviting(&[MIPMAPS.key, ANISOTROPY.key]),
        Experiment::new("tint", || vec![TINT.to(true), MIPMAP_FILTER.to(FilterMode::Nearest)])
            .inviting(&[MIPMAP_FILTER.key, ANISOTROPY.key]),
        Experiment::new("triangle", || vec![SHOW.to(Show::Triangle), LEVEL.to(3), TEXTURE.to(Image::Wide)])
            .inviting(&[LEVEL.key]),
        Experiment::new("grey", || vec![SHOW.to(Show::Level), LEVEL.to(1), TEXTURE.to(Image::Checker)])
            .inviting(&[FORMAT.key, LEVEL.key]),
    ],
    rules: &[Rule {
        id: "no-such-level",
        keys: &[LEVEL.key],
        fix: Fix::Set(|| vec![LEVEL.to(0), SHOW.to(Show::Floor)]),
        spec: None,
        broken: Test::Settings(lacks_level),
    }],
    legend: |settings| (settings.get(TINT) && settings.get(MIPMAPS)).then_some(Legend::Tint),
    is_about_pixels: true,
    ..Lesson::DEFAULT
};

/// A floor that runs to the horizon, and turns slowly so that aliasing shimmers.
fn scene(settings: &Settings) -> Scene {
    let pattern = match settings.get(TEXTURE) {
        Image::Square => Pattern::TestCard([256, 256]),
        Image::Wide => Pattern::TestCard([384, 256]),
        Image::Tiny => Pattern::TestCard([5, 3]),
        Image::Column => Pattern::TestCard([1, 13]),
        Image::Checker => Pattern::Checker,
    };
    let mut builder = SceneBuilder::default();
    let maps = builder.pattern_maps(&[(Slot::BaseColor, pattern)]);
    let paint = builder.material(Material { maps, ..Material::plain([1.0; 3], 0.0, 0.9) });
    let floor = builder.mesh(&shapes::disc(90.0, 0.6));
    builder.place_spinning(floor, paint, posed(Vec3::ONE, Quat::IDENTITY, Vec3::ZERO), Vec3::Y * 0.02);
    let mut scene = builder.finish();
    scene.textures[0].srgb = settings.get(FORMAT) == TextureFormat::Rgba8UnormSrgb;
    scene
}

fn plan(context: Context) -> FramePlan {
    let settings = context.settings;
    let mut plan = lit_frame(context);
    let filtering = Filtering {
        mipmaps: settings.get(MIPMAPS),
        linear: Some([MAG_FILTER, MIN_FILTER, MIPMAP_FILTER].map(|filter| settings.get(filter) == FilterMode::Linear)),
        anisotropy: settings.get(ANISOTROPY) as u16,
    };
    plan.edit_surfaces(forward::NAME, |_, state| {
        if let Some(maps) = state.group_mut(MAPS) {
            maps.contents = GroupContents::MaterialMaps(filtering);
        }
    });

    let levels = plan.setup.iter().flat_map(|pass| &pass.colors);
    let tints: Vec<_> = levels.filter_map(|color| tint(context, color.texture.clone())).collect();
    plan.setup.extend(tints);
    if let Some(pass) = one_level(context) {
        plan.passes = vec![pass];
    }
    plan
}

/// Paints the level itself, so the tint shows the level that the GPU really chose, whatever the filter.
fn tint(context: Context, texture: Texture) -> Option<RenderPass> {
    let Texture::Scene { index, level: Some(level) } = texture else { return None };
    let format = is_tinted(context, index).then(|| context.scene.textures[index as usize].format())?;
    let target = ColorTargetState { format, blend: Some(BlendState::ALPHA_BLENDING), write_mask: ColorWrites::COLOR };
    let mut state = draw_state("tint", Stage::new(&SHADER, "tint_corner"), vec![], &[]);
    state.pipeline.fragment = Some(FragmentBlock { stage: Stage::new(&SHADER, "tint"), targets: vec![Some(target)] });
    Some(RenderPass {
        name: "tint".into(),
        colors: vec![ColorAttachment::new(texture, None)],
        draws: vec![Draw::direct(state, vec![Call::new(0..3, level..level + 1)])],
        ..Default::default()
    })
}

/// A model's linear textures hold data, such as normals. The lesson's own texture is a colour in either format.
fn is_tinted(context: Context, texture: u32) -> bool {
    context.settings.get(TINT) && (!context.has_model || context.scene.textures[texture as usize].srgb)
}

/// `None` while the floor is on show, or the texture has no such level.
fn one_level(context: Context) -> Option<RenderPass> {
    let (settings, level) = (context.settings, context.settings.get(LEVEL));
    let index = mipmap::foremost_texture(context).filter(|_| settings.get(SHOW) != Show::Floor)?;
    let texture = &context.scene.textures[index as usize];
    let levels = if settings.get(MIPMAPS) { context.scene.mip_levels(texture) } else { 1 };
    let stage = Stage::new(&SHADER, "show_level")
        .with("whole_triangle", settings.get(SHOW) == Show::Triangle)
        .with("is_color", texture.srgb || (level > 0 && is_tinted(context, index)));
    let groups = vec![frame_group(), source_group(Texture::Scene { index, level: Some(level) })];
    let state = fullscreen_state(stage, groups, context.capabilities.canvas_format);
    (level < levels).then(|| fullscreen_pass(views::NAME, state, Texture::Output))
}

fn lacks_level(context: Context) -> bool {
    context.settings.get(SHOW) != Show::Floor && one_level(context).is_none()
}
