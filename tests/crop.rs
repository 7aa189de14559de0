//! The rectangle that is drawn around a model holds all of it, however the camera moves.

mod support;

use glam::{Vec2, Vec3, Vec3Swizzles, vec2};
use pipeline_lab::plan::Crop;
use pipeline_lab::scene::Fit;
use pipeline_lab::scene::uniforms::FrameUniforms;
use proptest::prelude::*;
use serde_json::json;

const SIZE: [u32; 2] = [1900, 1001];

fn pixel_of(point: Vec3, camera: &FrameUniforms) -> Vec2 {
    (camera.clip_from_world.project_point3(point).xy() * vec2(0.5, -0.5) + 0.5) * camera.viewport
}

proptest! {
    #![proptest_config(support::seeded(40))]

    #[test]
    fn every_point_on_screen_is_in_the_crop_and_keeps_its_pixel(
        half_size in [0.01f32..0.57, 0.01f32..0.57, 0.01f32..0.57],
        views in prop::collection::vec(([-1.0f64..1.0, -1.0..1.0, 4.0..5.0], [-3.0f64..3.0, -2.0..2.0, -1.0..1.0]), 8),
        points in prop::collection::vec([-1.0f32..=1.0, -1.0..=1.0, -1.0..=1.0], 30),
    ) {
        let (fit, mut last) = (Fit { center: [0.0; 3], radius: 1.0, half_size }, None);
        for (eye, target) in views {
            let figure = support::with("overview", json!({ "camera.eye": eye, "camera.target": target }));
            let mut whole = FrameUniforms::new(figure.settings(), &fit, SIZE);
            last = Crop::around(&fit, &whole, last);
            let Crop { origin, size } = last.expect("the model is small from so far away");
            whole.crop = (origin, size).into();
            for point in points.iter().map(|&point| Vec3::from(point) * Vec3::from(half_size)) {
                let pixel = pixel_of(point, &whole);
                if pixel.cmpge(Vec2::ZERO).all() && pixel.cmple(whole.viewport).all() {
                    prop_assert!(pixel.cmpge(origin).all() && pixel.cmple(origin + size).all());
                    prop_assert!((origin + pixel_of(point, &whole.cropped())).abs_diff_eq(pixel, 0.01));
                }
            }
        }
    }
}
