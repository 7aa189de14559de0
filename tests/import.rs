//! The importer, on models that are written here.

mod support;

use base64::Engine;
use pipeline_lab::base::message::Result;
use pipeline_lab::import::files::{self, archive};
use pipeline_lab::import::{Import, Model};
use pipeline_lab::scene::{Scene, SurfaceKind, Topology};
use proptest::prelude::*;
use serde_json::{Value, json};
use support::seeded;

/// Four interleaved vertices (a position and a byte colour each), six indices, and a sparse patch.
fn buffer() -> Vec<u8> {
    let mut bytes = Vec::new();
    for position in [[0.0f32, 0.0, 0.0], [1.0, 0.0, 0.0], [0.0, 1.0, 0.0], [1.0, 1.0, 0.0]] {
        bytes.extend(bytemuck::bytes_of(&position));
        bytes.extend([255, 51, 0, 0]);
    }
    bytes.extend([0, 1, 2, 2, 1, 3, 3, 0]);
    bytes.extend(bytemuck::bytes_of(&[5.0f32, 5.0, f32::NAN, 7.0]));
    bytes
}

fn square() -> Value {
    json!({
        "asset": { "version": "2.0" },
        "scenes": [{ "nodes": [0] }, { "name": "empty" }],
        "nodes": [{ "children": [1] }, { "mesh": 0 }],
        "meshes": [{ "primitives": [{ "attributes": { "POSITION": 0, "COLOR_0": 1 }, "indices": 2, "material": 0 }] }],
        "materials": [{ "alphaMode": "OPAQUE" }],
        "accessors": [
            { "bufferView": 0, "componentType": 5126, "type": "VEC3", "count": 4 },
            { "bufferView": 0, "byteOffset": 12, "componentType": 5121, "normalized": true, "type": "VEC3", "count": 4 },
            { "bufferView": 1, "componentType": 5121, "type": "SCALAR", "count": 6 },
        ],
        "bufferViews": [
            { "buffer": 0, "byteLength": 64, "byteStride": 16 },
            { "buffer": 0, "byteOffset": 64, "byteLength": 24 },
        ],
        "buffers": [{ "byteLength": 88 }],
    })
}

fn glb(json: &Value) -> Vec<u8> {
    let mut text = json.to_string().into_bytes();
    text.resize(text.len().next_multiple_of(4), b' ');
    let number = |value: usize| (value as u32).to_le_bytes();
    let (buffer, total) = (buffer(), 28 + text.len() + buffer().len());
    [
        b"glTF",
        &number(2)[..],
        &number(total),
        &number(text.len()),
        b"JSON",
        &text,
        &number(buffer.len()),
        b"BIN\0",
        &buffer,
    ]
    .concat()
}

fn import(file: Vec<u8>) -> Result<Model> {
    Import::open(file)?.finish()
}

/// Each edit is a JSON pointer to an object, and the field to set on it.
fn edited(edits: &[(&str, &str, Value)]) -> Result<Model> {
    let mut json = square();
    for (pointer, field, value) in edits {
        json.pointer_mut(pointer).unwrap()[field] = value.clone();
    }
    import(glb(&json))
}

fn corners(scene: &Scene) -> Vec<[f32; 2]> {
    let positions = scene.batches[0].indices.clone().map(|at| scene.positions[scene.indices[at as usize] as usize]);
    positions.map(|[x, y, _]| [x, y]).collect()
}

const PRIMITIVE: &str = "/meshes/0/primitives/0";
const TWO_TRIANGLES: [[f32; 2]; 6] = [[0.0, 0.0], [1.0, 0.0], [0.0, 1.0], [0.0, 1.0], [1.0, 0.0], [1.0, 1.0]];

#[test]
fn reads_interleaved_and_normalised_attributes_and_crosses_as_bytes() {
    let sent = edited(&[]).unwrap().scene;
    let mut scene = Scene::from_head(&sent.head().unwrap()).unwrap();
    for (block, bytes) in scene.blocks_mut().into_iter().zip(sent.blocks()) {
        block.grow(bytes.len() / block.item_bytes()).copy_from_slice(bytes);
    }
    assert_eq!(corners(&scene), TWO_TRIANGLES);
    assert_eq!(scene.details.last().unwrap().color, [65535, 13107, 0, 65535]);
    assert_eq!(scene.batches[0].surface, SurfaceKind { detailed: true, flat_shaded: true, ..Default::default() });
    assert_eq!((scene.fit.center, scene.fit.radius), ([0.5, 0.5, 0.0], 0.5f64.sqrt()));
}

#[test]
fn strips_and_fans_become_lists() {
    let unindexed = |mode| {
        corners(&edited(&[(PRIMITIVE, "indices", json!(null)), (PRIMITIVE, "mode", json!(mode))]).unwrap().scene)
    };
    assert_eq!(unindexed(5)[3..], [[1.0, 0.0], [1.0, 1.0], [0.0, 1.0]]);
    assert_eq!(unindexed(6)[3..], [[0.0, 1.0], [1.0, 1.0], [0.0, 0.0]]);
}

#[test]
fn points_lines_loops_and_strips_become_lists() {
    let [a, b, c, d] = [[0.0, 0.0], [1.0, 0.0], [0.0, 1.0], [1.0, 1.0]];
    for (mode, topology, expected) in [
        (0, Topology::Points, &[a, b, c, d][..]),
        (1, Topology::Lines, &[a, b, c, d]),
        (2, Topology::Lines, &[a, b, b, c, c, d, d, a]),
        (3, Topology::Lines, &[a, b, b, c, c, d]),
    ] {
        let scene = edited(&[(PRIMITIVE, "indices", json!(null)), (PRIMITIVE, "mode", json!(mode))]).unwrap().scene;
        assert_eq!((scene.batches[0].surface.topology, &corners(&scene)[..]), (topology, expected));
    }
}

#[test]
fn a_nodes_morph_weights_come_before_its_meshs() {
    // The target is the positions themselves, so a weight scales the square.
    let morphed = [(PRIMITIVE, "targets", json!([{ "POSITION": 0 }])), ("/meshes/0", "weights", json!([0.5]))];
    assert_eq!(corners(&edited(&morphed).unwrap().scene)[5], [1.5, 1.5]);
    let overridden = [&morphed[..], &[("/nodes/1", "weights", json!([2]))]].concat();
    assert_eq!(corners(&edited(&overridden).unwrap().scene)[5], [3.0, 3.0]);
}

/// The square with all that an extension or a pose can add. Each vertex hangs on joint 0 alone.
fn ornate() -> Value {
    let mut json = square();
    let byte_vectors = |view: u32, offset: u32| json!({ "bufferView": view, "byteOffset": offset, "componentType": 5121, "type": "VEC4", "count": 4 });
    json["accessors"].as_array_mut().unwrap().extend([byte_vectors(0, 8), byte_vectors(0, 12)]);
    json["skins"] = json!([{ "joints": [2] }]);
    json["nodes"] = json!([
        { "children": [1, 2, 3] },
        { "mesh": 0, "skin": 0, "translation": [100, 0, 0] },
        { "translation": [0, 0, 3] },
        { "mesh": 0, "weights": [1], "extensions": { "EXT_mesh_gpu_instancing": { "attributes": { "TRANSLATION": 0 } } } },
    ]);
    let primitive = json.pointer_mut(PRIMITIVE).unwrap();
    primitive["attributes"] = json!({ "POSITION": 0, "JOINTS_0": 3, "WEIGHTS_0": 4 });
    primitive["targets"] = json!([{ "POSITION": 0 }]);
    primitive["mode"] = json!(4);
    json
}

#[test]
fn joints_place_a_skin_and_its_own_node_does_not_while_instances_multiply_a_mesh() {
    let scene = import(glb(&ornate())).unwrap().scene;
    // Four squares of side 2, at the corners of one of side 1; and one of side 1, at z = 3.
    assert_eq!((scene.triangle_count(), scene.fit.center), (10, [1.5, 1.5, 1.5]));
}

#[test]
fn a_mirrored_skin_still_faces_outward() {
    let mut json = ornate();
    json["nodes"] = json!([{ "children": [1, 2], "scale": [-1, 1, 1] }, { "mesh": 0, "skin": 0 }, {}]);
    let scene = import(glb(&json)).unwrap().scene;
    for triangle in scene.world_triangles(&scene.batches[0]) {
        let [a, b, c] = triangle.positions;
        assert!((b - a).cross(c - a).z > 0.0);
    }
}

#[test]
fn a_buffer_that_only_compressed_views_name_needs_no_source() {
    let mut json = square();
    let packed = json!({ "buffer": 0, "byteLength": 8, "byteStride": 16, "count": 4, "mode": "ATTRIBUTES" });
    json["extensionsUsed"] = json!(["EXT_meshopt_compression"]);
    json["buffers"] = json!([{ "byteLength": 88 }, { "byteLength": 64 }]);
    json["bufferViews"][0]["buffer"] = json!(1);
    json["bufferViews"][0]["extensions"] = json!({ "EXT_meshopt_compression": packed });
    let mut import = Import::open(glb(&json)).unwrap();
    assert_eq!(import.compressed().unwrap().len(), 1);
    import.decoded_views[0] = Some(buffer()[..64].to_vec());
    assert_eq!(corners(&import.finish().unwrap().scene), TWO_TRIANGLES);
}

#[test]
fn indices_that_lie_far_apart_are_renumbered_in_order_of_use() {
    let mut indices = [u32::MAX, 7, 3_000_000_000, 7, u32::MAX, 0];
    assert_eq!(pipeline_lab::scene::renumber(&mut indices), [u32::MAX as usize, 7, 3_000_000_000, 0]);
    assert_eq!(indices, [0, 1, 2, 1, 0, 3]);
}

/// The square, with so many materials that each have an image of their own, all of one file.
fn with_images(count: usize, file_bytes: usize) -> Result<Model> {
    let each = |item: fn(usize) -> Value| Value::from_iter((0..count).map(item));
    let mut json = square();
    json["images"] = each(|_| json!({ "uri": "a.png" }));
    json["textures"] = each(|index| json!({ "source": index }));
    json["materials"] = each(|index| json!({ "emissiveTexture": { "index": index } }));
    json["meshes"][0]["primitives"] = each(|index| json!({ "attributes": { "POSITION": 0 }, "material": index }));
    let mut png = b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\0\x01\0\0\0\x01".to_vec();
    png.resize(file_bytes, 0);
    let mut import = Import::open(glb(&json))?;
    import.provide("a.png".into(), png);
    import.finish()
}

#[test]
fn work_that_a_small_file_multiplies_is_limited() {
    assert_eq!(with_images(3, 40).unwrap().images.len(), 3);
    assert_eq!(with_images(10_001, 40).err().unwrap().key, "limit.textures");
    assert_eq!(with_images(65, 8 << 20).err().unwrap().key, "limit.bytes");

    let morphed = edited(&[
        ("", "accessors", json!([{ "componentType": 5126, "type": "VEC3", "count": 3_000_000 }])),
        (
            "/meshes/0",
            "primitives",
            json!([{ "attributes": { "POSITION": 0 }, "targets": vec![json!({ "POSITION": 0 }); 101] }]),
        ),
        ("/meshes/0", "weights", json!(vec![1; 101])),
    ]);
    assert_eq!(morphed.err().unwrap().key, "limit.posed");

    let nodes = format!(r#"{{"asset": {{"version": "2.0"}}, "nodes": [{}{{}}]}}"#, "{},".repeat(1_000_010));
    assert_eq!(import(nodes.into_bytes()).err().unwrap().key, "limit.nodes");
}

#[test]
fn a_number_of_seventy_thousand_digits_is_an_error() {
    let text = format!(r#"{{"asset": {{"version": "2.0"}}, "scene": 3.{}}}"#, "0".repeat(70_000));
    assert_eq!(import(text.into_bytes()).err().unwrap().key, "model.json");
}

fn sparse(values_at: u32) -> Value {
    json!({ "count": 1, "indices": { "bufferView": 1, "byteOffset": 6, "componentType": 5121 }, "values": { "bufferView": 1, "byteOffset": values_at } })
}

#[test]
fn a_sparse_accessor_replaces_its_elements() {
    let scene = edited(&[("/accessors/0", "sparse", sparse(4))]).unwrap().scene;
    assert_eq!(corners(&scene)[..5], TWO_TRIANGLES[..5]);
    assert_eq!(scene.positions.last().unwrap()[1..], [5.0, 5.0]);
}

#[test]
fn a_gltf_as_windows_saves_it_reads_the_same() {
    let mut json = square();
    json["buffers"][0]["uri"] =
        json!(format!("data:application/octet-stream;base64,{}", base64::prelude::BASE64_STANDARD.encode(buffer())));
    let text = format!("\u{feff}{}", serde_json::to_string_pretty(&json).unwrap().replace('\n', "\r\n"));
    assert_eq!(corners(&import(text.into_bytes()).unwrap().scene), TWO_TRIANGLES);
}

#[test]
fn an_integer_may_be_written_as_a_float_but_must_be_whole() {
    let name = json!("\"1.0\" 2e0");
    let floats = [
        ("/accessors/0", "count", json!(4.0)),
        ("/accessors/0", "componentType", json!(5126.0)),
        ("/meshes/0", "name", name.clone()),
    ];
    let scene = edited(&floats).unwrap().scene;
    assert_eq!((&corners(&scene)[..], json!(scene.mesh_names[1])), (&TWO_TRIANGLES[..], name));
    assert_eq!(edited(&[("/accessors/0", "count", json!(3.5))]).err().unwrap().key, "model.json");
}

#[test]
fn a_chain_of_a_hundred_thousand_nodes_is_walked() {
    let mut nodes: Vec<_> =
        (1..=100_000).map(|child| json!({ "children": [child], "translation": [1, 0, 0] })).collect();
    nodes.push(json!({ "mesh": 0 }));
    assert_eq!(edited(&[("", "nodes", json!(nodes))]).unwrap().scene.fit.center[0], 100_000.5);
}

#[test]
fn each_fault_is_named_with_its_place() {
    let unbacked = |count: u64| json!([{ "componentType": 5126, "type": "VEC3", "count": count }]);
    let bare = json!([{ "attributes": { "POSITION": 0 } }]);
    let cases: &[(&[_], &str, &str)] = &[
        (&[("/nodes/1", "children", json!([0]))], "model.cycle", "nodes[0]"),
        (&[("/nodes/1", "mesh", json!(4))], "model.dangling", "meshes[4]"),
        (&[(PRIMITIVE, "material", json!(1))], "model.dangling", "materials[1]"),
        (&[(PRIMITIVE, "mode", json!(9))], "model.invalid", "meshes[0]"),
        (&[("/accessors/0", "count", json!(5))], "model.pastEnd", "accessors[0]"),
        (&[("/accessors/0", "count", json!(u64::MAX))], "model.pastEnd", "accessors[0]"),
        (&[("/accessors/0", "count", json!(3))], "model.badIndex", "accessors[2]"),
        (&[("/accessors/0", "sparse", sparse(8))], "model.notFinite", "accessors[0]"),
        (&[("/accessors/1", "count", json!(3))], "model.invalid", "accessors[1]"),
        (&[("/bufferViews/1", "byteLength", json!(25))], "model.pastEnd", "bufferViews[1]"),
        (&[("/buffers/0", "byteLength", json!(100))], "model.shortBuffer", "buffers[0]"),
        (&[("/buffers/0", "byteLength", json!(513 << 20))], "limit.bytes", "512"),
        (&[("/asset", "version", json!("1.0")), ("", "nodes", json!({}))], "model.version", "1.0"),
        (&[("/nodes/1", "scale", json!([1, 1, 1e60]))], "model.outOfRange", ""),
        (&[("/nodes/1", "scale", json!([0, 0, 0]))], "model.empty", ""),
        (
            &[("", "accessors", unbacked(30_000_003)), ("/meshes/0", "primitives", bare.clone())],
            "limit.storedTriangles",
            "10000000",
        ),
        (
            &[
                ("", "accessors", unbacked(30_000_000)),
                ("/meshes/0", "primitives", bare),
                ("", "scenes", json!([])),
                ("", "nodes", json!(vec![json!({ "mesh": 0 }); 11])),
            ],
            "limit.drawnTriangles",
            "100000000",
        ),
    ];
    for (edits, key, named) in cases {
        let error = edited(edits).err().unwrap();
        assert!(error.key == *key && format!("{:?}", error.args).contains(named), "{error:?} for {edits:?}");
    }
}

fn folder(names: &[&str]) -> files::Folder {
    files::Folder::new(names.iter().map(|name| name.to_string()).collect(), str::to_lowercase).unwrap()
}

#[test]
fn a_uri_finds_its_file_however_it_is_spelt() {
    let picked = folder(&["a b.png", "모델.bin", "Skin.PNG", "twin.png", "twin.png", "100%25.png", "m.gltf"]);
    for (uri, index) in [
        ("a%20b.png", 0),
        ("./maps/a b.png", 0),
        ("%EB%AA%A8%EB%8D%B8.bin", 1),
        ("maps\\skin.png", 2),
        ("100%25.png", 5),
    ] {
        assert_eq!(picked.find(uri), Ok(index));
    }
    assert_eq!(picked.find("twin.png").unwrap_err().key, "model.ambiguousFile");

    let dropped = folder(&["__MACOSX/m/._m.gltf", "m/m.gltf", "m/old/t.png", "m/t.png", "t.png", "m/\u{fffd}.bin"]);
    assert_eq!(dropped.model, 1);
    assert_eq!(["old/t.png", "t.png"].map(|uri| dropped.find(uri)), [Ok(2), Ok(3)]);
    assert_eq!(dropped.find("../t.png"), Ok(4));
    assert_eq!(dropped.find("é.bin").unwrap_err().key, "zip.names");
}

#[test]
fn paths_from_another_disk_find_their_namesakes_among_thousands() {
    let names: Vec<_> = (0..20_000).map(|n| format!("zip/part{n}/albedo.png")).chain(["zip/m.gltf".into()]).collect();
    let zipped = files::Folder::new(names, str::to_lowercase).unwrap();
    for n in 0..20_000 {
        assert_eq!(zipped.find(&format!("C:/art/Part{n}/albedo.png")), Ok(n));
        assert_eq!(zipped.find(&format!("C:/art/other{n}/albedo.png")).unwrap_err().key, "model.ambiguousFile");
    }
    let cased = folder(&["m.gltf", "tex/a.png", "tex/A.png", "more/tex/a.png"]);
    assert_eq!(["Tex/a.png", "Tex/A.png"].map(|uri| cased.find(uri)), [Ok(1), Ok(2)]);
}

#[test]
fn an_unknown_chunk_is_passed_over_wherever_it_is() {
    let whole = glb(&square());
    for at in [whole.len() - buffer().len() - 8, whole.len()] {
        let mut file = [&whole[..at], b"\x04\0\0\0XTRAmine", &whole[at..]].concat();
        file.splice(8..12, (whole.len() as u32 + 12).to_le_bytes());
        assert_eq!(corners(&import(file).unwrap().scene), TWO_TRIANGLES);
    }
}

#[test]
fn a_wrong_file_is_called_what_it_is() {
    for (file, key, word) in [
        (&b"\x89PNG\r\n"[..], "model.otherFormat", "PNG"),
        (b"%PDF-1.7", "model.otherFormat", "PDF"),
        (b"RIFF\0\0\0\0WEBPVP8L", "model.otherFormat", "WebP"),
        (b"\n\n// mine\n{}", "model.json", "line 3"),
        (b"# mine\n{}", "model.json", "line 1"),
        (b"{\n// mine\n}", "model.json", "line 2"),
    ] {
        let error = import(file.into()).err().unwrap();
        assert!(error.key == key && format!("{:?}", error.args).contains(word), "{error:?}");
    }
}

#[test]
fn only_a_required_extension_that_the_picture_needs_refuses_a_model() {
    let requiring =
        |name: &str| edited(&["extensionsRequired", "extensionsUsed"].map(|list| ("", list, json!([name]))));
    for name in ["KHR_lights_punctual", "KHR_materials_variants", "KHR_materials_anisotropy"] {
        assert_eq!(requiring(name).unwrap().notices[0].key, "notice.extension");
    }
    assert_eq!(requiring("EXT_unheard_of").err().unwrap().key, "model.requiredExtension");
}

#[test]
fn bad_normals_and_tangents_are_derived_again() {
    let mut json = square();
    // All zeros, but for the last element, which has a NaN.
    let bad = |kind| json!({ "componentType": 5126, "type": kind, "count": 4, "sparse": sparse(8) });
    json["accessors"].as_array_mut().unwrap().extend([bad("VEC3"), bad("VEC4")]);
    for tangents in [4, 0] {
        json["meshes"][0]["primitives"][0]["attributes"] =
            json!({ "POSITION": 0, "COLOR_0": 1, "NORMAL": 3, "TANGENT": tangents });
        let scene = import(glb(&json)).unwrap().scene;
        assert_eq!(scene.normals.last_chunk(), Some(&[[0, 0, 32767, 0]; 4]));
        assert_eq!(scene.details.last_chunk().unwrap().map(|it| it.tangent), [[0; 4]; 4]);
    }
}

#[test]
fn dracos_list_of_triangles_is_not_read_as_the_strip_that_it_was_made_from() {
    let mut json = square();
    json["accessors"][2] = json!({ "componentType": 5123, "type": "SCALAR", "count": 4 });
    json["meshes"][0]["primitives"][0]["mode"] = json!(5);
    let mut import = Import::open(glb(&json)).unwrap();
    import.provide_accessor(2, bytemuck::cast_slice(&[0u32, 1, 2, 2, 1, 3]).into()).unwrap();
    assert_eq!(corners(&import.finish().unwrap().scene), TWO_TRIANGLES);
}

#[test]
fn a_far_speck_or_a_hidden_mesh_does_not_spoil_the_framing() {
    let with = |scale: f64, x: f64| {
        let nodes = json!([{ "mesh": 0 }, { "mesh": 0, "scale": [scale, scale, scale], "translation": [x, 0, 0] }]);
        let Model { scene, notices, .. } = edited(&[("", "scenes", json!([])), ("", "nodes", nodes)]).unwrap();
        (scene.fit.center[0].floor(), scene.triangle_count(), Vec::from_iter(notices.iter().map(|it| it.key)))
    };
    assert_eq!(with(0.001, 5000.0), (0.0, 2, vec!["notice.stray"]));
    assert_eq!(with(0.0, 5000.0), (0.0, 2, vec![]));
    // A speck that is near, and an equal that is far, are parts of the model.
    assert_eq!(with(0.01, 4.0), (2.0, 4, vec![]));
    assert_eq!(with(1.0, 5000.0), (2500.0, 4, vec![]));
    // An animation hides a mesh with a scale that is not quite 0.
    assert_eq!(with(0.001, 4.0), (0.0, 4, vec![]));
}

#[test]
fn a_turned_mesh_is_framed_by_its_corners_and_not_by_its_box() {
    // Half of the square, turned by 45° so that its long side lies level on top. The other half would reach √2.
    let (sin, cos) = std::f64::consts::FRAC_PI_8.sin_cos();
    let edits = [("/accessors/2", "count", json!(3)), ("/nodes/0", "rotation", json!([0, 0, sin, cos]))];
    let fit = edited(&edits).unwrap().scene.fit;
    let height = 2.0 * f64::from(fit.half_size[1]) * fit.radius;
    assert!((height - std::f64::consts::FRAC_1_SQRT_2).abs() < 1e-5, "{height}");
}

/// A model of one primitive, whose accessor 0 holds these coordinates.
fn of_positions(primitive: Value, coordinates: &[f32]) -> Model {
    let (count, bytes) = (coordinates.len() / 3, size_of_val(coordinates));
    let mut json = square();
    json["meshes"][0]["primitives"] = json!([primitive]);
    json["accessors"] = json!([{ "bufferView": 0, "componentType": 5126, "type": "VEC3", "count": count }]);
    json["bufferViews"] = json!([{ "buffer": 0, "byteLength": bytes }]);
    json["buffers"] = json!([{ "byteLength": bytes, "uri": "positions.bin" }]);
    let mut import = Import::open(json.to_string().into()).unwrap();
    import.provide("positions.bin".into(), bytemuck::cast_slice(coordinates).into());
    import.finish().unwrap()
}

#[test]
fn a_far_point_does_not_spoil_the_framing_of_a_cloud() {
    let points: Vec<_> = (0..2000).chain([900_000]).map(|x| [x as f32 / 100.0, 0.0, 0.0]).collect();
    let Model { scene, notices, .. } =
        of_positions(json!({ "attributes": { "POSITION": 0 }, "mode": 0 }), points.as_flattened());
    assert_eq!((scene.fit.center[0].round(), notices[0].key), (10.0, "notice.stray"));
}

#[test]
fn a_far_speck_within_a_mesh_does_not_spoil_the_framing() {
    // Nine triangles of side 1 in a row, and a tenth of another size and place.
    let with = |side: f32, x: f32| {
        let triangle = |side: f32, x: f32| [x, 0.0, 0.0, x + side, 0.0, 0.0, x, side, 0.0];
        let corners: Vec<_> = (0..9).flat_map(|x| triangle(1.0, x as f32)).chain(triangle(side, x)).collect();
        let Model { scene, notices, .. } = of_positions(json!({ "attributes": { "POSITION": 0 } }), &corners);
        let drawn = scene.world_triangles(&scene.batches[0]).flat_map(|triangle| triangle.positions);
        assert!(drawn.map(|corner| corner.length()).all(|distance| distance < 1.001));
        (scene.fit.center[0].floor(), Vec::from_iter(notices.iter().map(|it| it.key)))
    };
    assert_eq!(with(0.01, 5000.0), (4.0, vec!["notice.stray"]));
    assert_eq!(with(0.01, 20.0), (10.0, vec![]));
    assert_eq!(with(1.0, 5000.0), (2500.0, vec![]));
}

#[test]
fn a_ktx2_header_is_checked_before_the_image_is_transcoded() {
    const WIDTH: usize = 20;
    let with = |at: usize, value: u32| {
        let mut file = include_bytes!("ktx2/uastc.ktx2").to_vec();
        file[at..at + 4].copy_from_slice(&value.to_le_bytes());
        let mut json = square();
        json["images"] = json!([{ "uri": "a.ktx2" }]);
        json["textures"] = json!([{ "extensions": { "KHR_texture_basisu": { "source": 0 } } }]);
        json["materials"] = json!([{ "emissiveTexture": { "index": 0 } }]);
        json["extensionsRequired"] = json!(["KHR_texture_basisu"]);
        let mut import = Import::open(glb(&json)).unwrap();
        import.provide("a.ktx2".into(), file);
        import.finish()
    };
    assert_eq!(with(WIDTH, 40).unwrap().images[0].size, [40, 24]);
    assert_eq!(with(WIDTH, u32::MAX).err().unwrap().key, "limit.imageSide");
    // A GPU's own format, no width, a volume, an array, a cube, too many levels; and the first level's three fields.
    let faults = [(12, 37), (WIDTH, 0), (28, 2), (32, 2), (36, 6), (40, 7), (80, 900), (88, 900), (96, 1 << 30)];
    for (at, value) in faults {
        let Model { images, notices, .. } = with(at, value).unwrap();
        assert_eq!((images.len(), notices[0].key), (0, "notice.unreadableImage"), "{at}");
    }
}

/// Whatever is accepted must be safe to hand to the GPU.
fn assert_sound(outcome: Result<Model>) {
    let Ok(Model { scene, .. }) = outcome else { return };
    assert!(scene.indices.iter().all(|&index| (index as usize) < scene.positions.len()));
    assert!(scene.instances.iter().all(|instance| instance.world_from_object().is_finite()));
}

fn pointers(json: &Value, path: String) -> Vec<String> {
    match json {
        Value::Object(fields) => {
            fields.iter().flat_map(|(key, value)| pointers(value, format!("{path}/{key}"))).collect()
        }
        Value::Array(items) => {
            items.iter().enumerate().flat_map(|(i, item)| pointers(item, format!("{path}/{i}"))).collect()
        }
        _ => vec![path],
    }
}

proptest! {
    #![proptest_config(seeded(3000))]

    #[test]
    fn damaged_bytes_never_panic(damage in prop::collection::vec((any::<prop::sample::Index>(), any::<u8>()), 1..3), cut in 0..4000usize) {
        let mut file = glb(&square());
        for (at, byte) in damage {
            *at.get_mut(&mut file) = byte;
        }
        file.truncate(cut);
        assert_sound(import(file));
    }

    #[test]
    fn a_damaged_archive_never_points_outside_itself(damage in prop::collection::vec((any::<prop::sample::Index>(), any::<u8>()), 0..4)) {
        let mut file = Vec::new();
        let mut writer = rawzip::ZipArchiveWriter::new(&mut file);
        let (mut entry, config) = writer.new_file("a.glb").start().unwrap();
        let mut data = config.wrap(&mut entry);
        std::io::Write::write_all(&mut data, b"glTF").unwrap();
        let (_, descriptor) = data.finish().unwrap();
        entry.finish(descriptor).unwrap();
        writer.finish().unwrap();
        prop_assert_eq!(&archive::entries(&file).unwrap()[0].name, "a.glb");
        for (at, byte) in damage {
            *at.get_mut(&mut file) = byte;
        }
        for entry in archive::entries(&file).unwrap_or_default() {
            prop_assert!(entry.span.0 <= entry.span.1 && entry.span.1 <= file.len() as u64);
        }
    }

    #[test]
    fn any_uri_finds_a_file_of_its_own_name_or_none(uri in "[aA./\\\\%2F5é]{0,9}") {
        if let Ok(index) = folder(&["m/m.gltf", "m/a", "a/A", "é"]).find(&uri) {
            prop_assert!(uri.to_lowercase().contains(["m.gltf", "a", "a", "é"][index]));
        }
    }

    #[test]
    fn wrong_numbers_never_panic(
        edits in prop::collection::vec((prop::sample::select(pointers(&ornate(), String::new())), prop::sample::select(&[0, 1, 2, 3, 5, 17, 5120, 5123, 5125, 1 << 32, u64::MAX][..])), 1..4),
    ) {
        let mut json = ornate();
        for (pointer, number) in edits {
            *json.pointer_mut(&pointer).unwrap() = json!(number);
        }
        assert_sound(import(glb(&json)));
    }
}

#[test]
fn the_culling_lesson_names_mirrored_nodes_and_meshes_that_wind_against_their_normals() {
    use pipeline_lab::base::message::Message;
    use pipeline_lab::lessons::culling::diagnosis::notes;
    assert_eq!(notes(&edited(&[]).unwrap().scene), [Message::new("diagnosis.sound")]);

    let mut scene =
        edited(&[("/nodes/0", "scale", json!([1, -1, 1])), ("/meshes/0", "name", json!("Wall"))]).unwrap().scene;
    let mirrored = Message::new("diagnosis.mirrored").text("name", "nodes[1]");
    scene.normals.iter_mut().rev().take(4).for_each(|normal| *normal = [0, 0, 32767, 0]);
    assert_eq!(notes(&scene), std::slice::from_ref(&mirrored));
    scene.normals.iter_mut().rev().take(3).for_each(|normal| normal[2] *= -1);
    let winding = Message::new("diagnosis.winding").text("name", "Wall").number("count", 1.0).number("all", 2.0);
    assert_eq!(notes(&scene), [winding, mirrored]);
}
