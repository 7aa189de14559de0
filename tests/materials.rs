//! From a glTF material to its draws and passes, with no GPU.

mod support;

use std::rc::Rc;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use pipeline_lab::figure::Origin;
use pipeline_lab::import::{Import, Model};
use pipeline_lab::lessons::LESSONS;
use pipeline_lab::passes::views;
use pipeline_lab::plan::FramePlan;
use serde_json::{Value, json};
use support::{figure_on, inputs, webgl2};

/// The importer reads only a PNG's chunks, so these have no pixels.
fn png(color_type: u8, chunks: &[&[u8; 4]]) -> Value {
    let mut file = b"\x89PNG\r\n\x1a\n\0\0\0\x0dIHDR\0\0\0\x01\0\0\0\x01\x08".to_vec();
    file.extend([color_type, 0, 0, 0, 0, 0, 0, 0]);
    chunks.iter().for_each(|&kind| file.extend([[0; 4], *kind, [0; 4]].concat()));
    json!({ "uri": format!("data:image/png;base64,{}", BASE64_STANDARD.encode(file)) })
}

const OPAQUE_MAP: usize = 0;
const ALPHA_MAP: usize = 1;
const KEYED_MAP: usize = 2;

/// Two triangles that are not in one plane, for each material. Each of its ten textures has an image of its own.
fn model(materials: &[Value]) -> Model {
    let positions = [0.0f32, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0, 1.0, 1.0, 0.0, 1.0, 0.0, 1.0, 1.0];
    let uri = format!("data:;base64,{}", BASE64_STANDARD.encode(bytemuck::bytes_of(&positions)));
    let primitives = (0..materials.len()).map(|index| json!({ "attributes": { "POSITION": 0 }, "material": index }));
    let mut images = vec![png(2, &[b"gAMA", b"IDAT"]), png(6, &[b"IDAT"])];
    images.resize(10, png(3, &[b"PLTE", b"tRNS", b"IDAT"]));
    let file = json!({
        "asset": { "version": "2.0" },
        "nodes": [{ "mesh": 0 }],
        "meshes": [{ "primitives": Vec::from_iter(primitives) }],
        "materials": materials,
        "images": images,
        "textures": Vec::from_iter((0..10).map(|source| json!({ "source": source }))),
        "accessors": [{ "bufferView": 0, "componentType": 5126, "type": "VEC3", "count": 6 }],
        "bufferViews": [{ "buffer": 0, "byteLength": 72 }],
        "buffers": [{ "byteLength": 72, "uri": uri }],
    });
    Import::open(file.to_string().into_bytes()).unwrap().finish().unwrap()
}

fn plan(materials: &[Value]) -> Rc<FramePlan> {
    let mut figure = figure_on(webgl2(), "overview");
    figure.open_model(Rc::new(model(materials).scene), Origin::Reader);
    figure.set(&inputs(json!({ "ground": false, "background": "#000000" }))).unwrap();
    figure.picture.plan()
}

/// Each pipeline that is used, as its pass and its draw.
fn draws(material: Value) -> Vec<String> {
    let plan = plan(&[material]);
    let draws = plan.passes.iter().flat_map(|pass| pass.draws.iter().map(move |draw| (pass, draw)));
    let mut all: Vec<_> =
        draws.flat_map(|(pass, draw)| vec![format!("{}: {}", &*pass.name, &*draw.name); draw.states().len()]).collect();
    all.dedup_by(|a, b| a == b && a.starts_with("glassBlur"));
    all
}

fn blended(alpha: f32, map: Option<usize>) -> Value {
    let map = map.map(|index| json!({ "index": index }));
    json!({ "alphaMode": "BLEND", "pbrMetallicRoughness": { "baseColorFactor": [1, 1, 1, alpha], "baseColorTexture": map } })
}

fn glass(grey: f32, metallic: f32) -> Value {
    json!({
        "pbrMetallicRoughness": { "baseColorFactor": [grey, grey, grey, 1], "metallicFactor": metallic },
        "extensions": { "KHR_materials_transmission": { "transmissionFactor": 1 } },
    })
}

/// With every layer, and a map of its own in each slot but those that `shared` gives the first.
/// The film shares the glass's maps.
fn layered(shared: usize) -> Value {
    let map = |index: usize| json!({ "index": index.saturating_sub(shared) });
    json!({
        "pbrMetallicRoughness": { "metallicFactor": 0 },
        "extensions": {
            "KHR_materials_transmission": { "transmissionFactor": 1, "transmissionTexture": map(0) },
            "KHR_materials_volume": { "thicknessFactor": 1, "thicknessTexture": map(1) },
            "KHR_materials_clearcoat": {
                "clearcoatFactor": 1,
                "clearcoatTexture": map(2),
                "clearcoatRoughnessTexture": map(3),
                "clearcoatNormalTexture": map(8),
            },
            "KHR_materials_iridescence": {
                "iridescenceFactor": 1,
                "iridescenceTexture": map(0),
                "iridescenceThicknessTexture": map(1),
            },
            "KHR_materials_specular": { "specularTexture": map(4), "specularColorTexture": map(5) },
            "KHR_materials_sheen": { "sheenColorFactor": [1, 1, 1], "sheenColorTexture": map(6), "sheenRoughnessTexture": map(7) },
        },
    })
}

const OPAQUE: [&str; 3] = ["shadow: solid", "prepass: solid", "forward: solid"];

#[test]
fn a_blended_material_gets_only_the_draws_that_can_have_fragments() {
    assert_eq!(draws(blended(1.0, None)), OPAQUE);
    assert_eq!(draws(blended(1.0, Some(OPAQUE_MAP))), OPAQUE);
    assert_eq!(draws(blended(0.5, Some(ALPHA_MAP))), ["shadow: solid", "forward: blended"]);
    for map in [ALPHA_MAP, KEYED_MAP] {
        let both = ["shadow: solid", "prepass: solid parts", "forward: solid parts", "forward: blended"];
        assert_eq!(draws(blended(1.0, Some(map))), both);
    }
    let mut double_sided = blended(0.5, None);
    double_sided["doubleSided"] = json!(true);
    assert_eq!(draws(double_sided), ["shadow: solid", "forward: blended", "forward: blended"]);
}

#[test]
fn only_dark_glass_casts_a_shadow_and_metal_is_never_glass() {
    assert_eq!(draws(glass(0.9, 0.0)), ["glassBlur: mipmap", "glass: glass"]);
    assert_eq!(draws(glass(0.1, 0.0)), ["shadow: solid", "glassBlur: mipmap", "glass: glass"]);
    assert_eq!(draws(glass(0.9, 1.0)), OPAQUE);
}

#[test]
fn extensions_that_change_nothing_cost_nothing() {
    let idle = json!({ "extensions": {
        "KHR_materials_clearcoat": { "clearcoatTexture": { "index": 0 } },
        "KHR_materials_ior": { "ior": 1.5 },
        "KHR_materials_iridescence": { "iridescenceIor": 2 },
        "KHR_materials_sheen": { "sheenRoughnessFactor": 1 },
        "KHR_materials_specular": { "specularColorFactor": [1, 1, 1] },
        "KHR_materials_transmission": {},
        "KHR_materials_volume": { "thicknessFactor": 1 },
    } });
    let no_film = json!({ "extensions": {
        "KHR_materials_iridescence": { "iridescenceFactor": 1, "iridescenceThicknessMaximum": 0 },
    } });
    for material in [idle, no_film] {
        assert!(plan(&[material]) == plan(&[json!({})]));
    }
}

#[test]
fn maps_that_do_not_fit_the_pool_get_a_notice() {
    let keys = |shared| Vec::from_iter(model(&[layered(shared)]).notices.iter().map(|it| it.key.to_string()));
    assert_eq!(keys(0), ["notice.layerMaps"; 2]);
    assert!(keys(2).is_empty());
}

#[test]
fn every_lesson_can_draw_every_kind_of_material_within_the_limits() {
    let scene = Rc::new(model(&[layered(2), blended(1.0, Some(ALPHA_MAP))]).scene);
    let mut stages = Vec::new();
    for lesson in LESSONS {
        let mut figure = figure_on(webgl2(), lesson.id);
        figure.open_model(scene.clone(), Origin::Reader);
        assert_eq!(figure.picture.problems(), [], "{}", lesson.id);
        let (plan, counting) = (figure.picture.plan(), figure.picture.derive(views::count_fragments));
        for pipeline in plan.pipelines().into_iter().chain(counting.pipelines()) {
            let entries = pipeline.layout.iter().flatten().flat_map(|group| group.raw_entries());
            assert!(entries.filter(|it| matches!(it.ty, wgpu::BindingType::Texture { .. })).count() <= 16);
            support::stages::collect(&mut stages, pipeline);
        }
    }
    stages.retain(|(_, stage)| stage.source().contains("struct Factors"));
    assert!(stages.iter().any(|(_, stage)| stage.entry_point.as_deref() == Some("shade_glass")));
    for (kind, stage) in stages {
        support::stages::assert_translates_to_glsl_es(kind, &stage);
    }
}

#[test]
fn a_damaged_layer_is_left_out_and_never_refuses_a_model() {
    let read = |name: &str, layer: Value| {
        let Model { scene, notices, .. } =
            model(&[json!({ "extensions": { format!("KHR_materials_{name}"): layer } })]);
        (scene.batches[0].surface.layers.any(), Vec::from_iter(notices.iter().map(|it| it.key)))
    };
    let damaged = vec!["notice.damagedLayer"];
    assert_eq!(read("clearcoat", json!({ "clearcoatFactor": 1, "clearcoatRoughnessFactor": null })), (true, vec![]));
    assert_eq!(read("volume", json!({ "attenuationDistance": f64::MAX })), (false, vec![]));
    assert_eq!(read("sheen", json!({ "sheenColorFactor": [1, 1, 1, 1] })), (false, damaged.clone()));
    assert_eq!(read("ior", json!("glass")), (false, damaged.clone()));
    assert_eq!(
        read("clearcoat", json!({ "clearcoatFactor": 1, "clearcoatTexture": { "index": 99 } })),
        (true, damaged)
    );
}

#[test]
fn glass_casts_a_shadow_if_a_map_may_make_it_solid() {
    let casts = |glass: Value| {
        let extensions = json!({ "KHR_materials_transmission": glass });
        let all = draws(json!({ "pbrMetallicRoughness": { "metallicFactor": 0 }, "extensions": extensions }));
        all.iter().any(|draw| draw.starts_with("shadow"))
    };
    assert!(!casts(json!({ "transmissionFactor": 1 })));
    assert!(casts(json!({ "transmissionFactor": 1, "transmissionTexture": { "index": OPAQUE_MAP } })));
}
