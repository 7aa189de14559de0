//! The rectangle that is drawn around a model holds all of it, however the camera moves.

mod support;

use std::ops::Range;
use std::rc::Rc;

use glam::{Quat, Vec2, Vec3, Vec3Swizzles, vec2, vec3};
use pipeline_lab::figure::Origin;
use pipeline_lab::passes::shadow;
use pipeline_lab::plan::{Crop, FramePlan, RenderPass, Resource, Size, Viewing};
use pipeline_lab::scene::uniforms::FrameUniforms;
use pipeline_lab::scene::{Geometry, LayerFactors, Layers, Material, Scene, SceneBuilder, bounds, hull, posed, shapes};
use proptest::prelude::*;
use serde_json::json;

const SIZE: [u32; 2] = [1900, 1001];

fn pixel_of(point: Vec3, camera: &FrameUniforms) -> Vec2 {
    (camera.clip_from_world.project_point3(point).xy() * vec2(0.5, -0.5) + 0.5) * camera.viewport
}

/// Each object has a scale, a turn and a place.
fn model(mesh: &Geometry, material: Material, objects: &[[[f32; 3]; 3]]) -> Scene {
    let mut builder = SceneBuilder::default();
    let (mesh, material) = (builder.mesh(mesh), builder.material(material));
    for &[scale, turn, place] in objects {
        builder.place(mesh, material, posed(scale.into(), Quat::from_scaled_axis(turn.into()), place.into()));
    }
    builder.tighten_bounds();
    let mut scene = builder.finish();
    (scene.spheres, scene.depth_complexity) = bounds::bound_instances(&scene);
    scene.hull = hull::corners(&scene);
    scene
}

const AS_IT_IS: [[f32; 3]; 3] = [[1.0; 3], [0.0; 3], [0.0; 3]];

/// How far the hull goes in a direction, in halves of the box's width.
fn reach(scene: &Scene, direction: Vec3) -> f32 {
    let along = scene.hull.iter().map(|&corner| direction.normalize().dot(corner.into()));
    along.fold(f32::MIN, f32::max) / scene.fit.half_size[0]
}

#[test]
fn the_hull_of_a_ball_has_lost_the_corners_of_its_box_and_that_of_a_cube_keeps_them() {
    let ball = model(&shapes::sphere(96), Material::default(), &[AS_IT_IS]);
    let cube = model(&shapes::cube(), Material::default(), &[AS_IT_IS]);
    for direction in [Vec3::X, vec3(1.0, 0.0, -1.0), vec3(-1.0, 1.0, 1.0)] {
        assert!((reach(&ball, direction) - 1.0).abs() < 0.005);
        assert!((reach(&cube, direction) - direction.length()).abs() < 0.001);
    }
}

#[test]
fn a_speck_that_the_framing_leaves_out_does_not_widen_the_hull() {
    let scene = model(&shapes::cube(), Material::default(), &[AS_IT_IS, [[1e-5; 3], [0.0; 3], [3.0, 0.0, 0.0]]]);
    assert!((reach(&scene, Vec3::X) - 1.0).abs() < 0.001);
}

#[test]
fn the_hull_holds_what_rough_or_thick_glass_shows_beside_it() {
    let cube = shapes::cube();
    let half_side = cube.positions[0][0].abs();
    let reach_of = |roughness, thickness| {
        let glass = Material {
            layers: Layers { transmission: true, volume: true, ..Default::default() },
            layer_factors: LayerFactors { thickness, ..Default::default() },
            ..Material::plain([1.0; 3], 0.0, roughness)
        };
        reach(&model(&cube, glass, &[[[7.0; 3], [0.0; 3], [0.0; 3]]]), Vec3::X)
    };
    assert!((reach_of(0.0, 0.0) - 1.0).abs() < 0.001);
    assert!((reach_of(0.0, half_side / 2.0) - 1.5).abs() < 0.001);
    // The blur is 0.4 radii times the roughness squared, and a cube's radius is √3 of half its side.
    assert!((reach_of(0.5, 0.0) - (1.0 + 0.1 * 3f32.sqrt())).abs() < 0.001);
}

#[test]
fn a_model_with_too_many_vertices_at_its_edge_is_given_its_box() {
    // Each is larger than the last, so none can be skipped.
    let nested = Vec::from_iter((1..=40u8).map(|size| [[f32::from(size); 3], [0.0; 3], [0.0; 3]]));
    let scene = model(&shapes::sphere(128), Material::default(), &nested);
    assert!((reach(&scene, Vec3::ONE) - 3f32.sqrt()).abs() < 0.01);
}

#[test]
fn a_model_of_over_2000_objects_is_not_cropped() {
    let figure = support::with("overview", json!({ "camera.eye": [0, 0, 20], "camera.target": [0, 0, 0] }));
    // The ground is one of them.
    for (cubes, is_cropped) in [(1999, true), (2000, false)] {
        let scene = model(&shapes::cube(), Material::default(), &vec![AS_IT_IS; cubes]);
        let whole = FrameUniforms::new(figure.settings(), &scene.fit, SIZE);
        assert_eq!(Crop::around(&scene.hull, &whole, None).is_some(), is_cropped);
    }
}

#[test]
fn a_halved_shadow_map_has_the_same_texels_and_no_pass_keeps_the_whole_one() {
    let scene = Rc::new(model(&shapes::cube(), Material::default(), &[AS_IT_IS]));
    let mut figure = support::figure("overview");
    figure.open_model(scene.clone(), Origin::Reader);
    let plan = figure.picture.plan();
    let mut crop_from = |eye: [f64; 3]| {
        figure.set(&support::inputs(json!({ "camera.eye": eye, "camera.fov": 60 }))).unwrap();
        let viewing = Viewing { shadow_rows: Some(4000), ..plan.viewing };
        let whole = viewing.uniforms(figure.settings(), &scene.fit, SIZE);
        (Crop::around(&scene.hull, &whole, None).unwrap(), whole)
    };
    assert!(!crop_from([0.0, 0.0, 1.7 * scene.fit.radius]).0.halves_shadow_map);
    let (crop, whole) = crop_from([0.0, 0.0, 30.0 * scene.fit.radius]);
    assert!(crop.halves_shadow_map);
    let texel_of = |point, uniforms: FrameUniforms| {
        let in_light = uniforms.light_clip_from_world.project_point3(point);
        (in_light.xy() / 2.0 / uniforms.shadow_texel).extend(in_light.z)
    };
    for corner in scene.fit.corners() {
        let texel = texel_of(corner, crop.applied_to(whole));
        assert!(texel.abs_diff_eq(texel_of(corner, whole), 1e-3) && texel.abs().max_element() < 512.0);
    }

    let halved = shadow::with_halved_map(FramePlan::clone(&plan), figure.settings());
    let read = halved.passes.iter().flat_map(RenderPass::resources).filter_map(|resource| match resource {
        Resource::Texture(texture) => texture.target(),
        _ => None,
    });
    let maps = halved.passes.iter().flat_map(RenderPass::targets).chain(read).filter(|it| it.name == "shadow map");
    let sizes = Vec::from_iter(maps.map(|map| map.size));
    assert!(sizes.len() > 2 && sizes.iter().all(|&size| size == Size::Fixed([1024; 2])));
}

fn within(least: f32, most: f32) -> [Range<f32>; 3] {
    [least..most, least..most, least..most]
}

proptest! {
    #![proptest_config(support::seeded(40))]

    #[test]
    fn every_vertex_on_screen_is_in_the_crop_and_keeps_its_pixel(
        mesh in 0..3usize,
        objects in prop::collection::vec([within(0.05, 2.0), within(-3.0, 3.0), within(-2.0, 2.0)], 1..4),
        is_turned: bool,
        views in prop::collection::vec(([-1.0f64..1.0, -1.0..1.0, 5.0..6.0], [-3.0f64..3.0, -2.0..2.0, -1.0..1.0]), 8),
    ) {
        let meshes = [shapes::cube(), shapes::torus(0.3, 12), shapes::sheet(Vec2::ONE, Vec2::ONE)];
        let as_given = |&[scale, turn, place]: &[[f32; 3]; 3]| [scale, if is_turned { turn } else { [0.0; 3] }, place];
        let mut scene = model(&meshes[mesh], Material::default(), &Vec::from_iter(objects.iter().map(as_given)));
        // The camera is then placed in world units.
        (scene.fit.center, scene.fit.radius) = ([0.0; 3], 1.0);
        let mut last = None;
        for (eye, target) in views {
            let figure = support::with("overview", json!({ "camera.eye": eye, "camera.target": target }));
            let whole = FrameUniforms::new(figure.settings(), &scene.fit, SIZE);
            last = Crop::around(&scene.hull, &whole, last);
            let crop @ Crop { origin, size, .. } = last.expect("the model is small from so far away");
            let whole = crop.applied_to(whole);
            for point in scene.world_triangles(&scene.batches[0]).flat_map(|triangle| triangle.positions) {
                let pixel = pixel_of(point.into(), &whole);
                if pixel.cmpge(Vec2::ZERO).all() && pixel.cmple(whole.viewport).all() {
                    prop_assert!(pixel.cmpge(origin).all() && pixel.cmple(origin + size).all());
                    prop_assert!((origin + pixel_of(point.into(), &whole.cropped())).abs_diff_eq(pixel, 0.01));
                }
            }
        }
    }
}
