//! Each rule can be tripped, names its keys, keeps the last plan, and is mended by its own fix.

mod support;

use std::rc::Rc;

use pipeline_lab::base::capabilities::Capabilities;
use pipeline_lab::lessons;
use pipeline_lab::rules;
use serde_json::{Value, json};
use support::{as_inputs, inputs, with};

fn all_rules() -> impl Iterator<Item = &'static rules::Rule> {
    rules::all(&[]).chain(lessons::LESSONS.iter().flat_map(|lesson| lesson.rules))
}

fn cases() -> Vec<(&'static str, &'static str, Value)> {
    let descriptor = [
        ("no-attachments", json!({ "fragment": false, "depthStencil": false })),
        ("vertex-entry-point", json!({ "vertex.entryPoint": null })),
        ("stride-alignment", json!({ "vertex.buffers[0].arrayStride": 26 })),
        ("stride-limit", json!({ "vertex.buffers[0].arrayStride": 2052 })),
        ("attribute-past-stride", json!({ "vertex.buffers[0].attributes[2].format": "float32x3" })),
        ("attribute-alignment", json!({ "vertex.buffers[0].attributes[1].offset": 14 })),
        (
            "location-used-twice",
            json!({ "vertex.entryPoint": "from_indices", "vertex.buffers[0].attributes[1].shaderLocation": 0 }),
        ),
        ("location-not-fed", json!({ "vertex.buffers": false })),
        ("attribute-type", json!({ "vertex.buffers[0].attributes[1].format": "uint32" })),
        ("strip-format-on-list", json!({ "primitive.stripIndexFormat": "uint16" })),
        ("depth-test-without-depth", json!({ "depthStencil.format": "stencil8" })),
        ("depth-write-required", json!({ "depthStencil.depthWriteEnabled": null })),
        ("depth-compare-required", json!({ "depthStencil.depthCompare": null })),
        ("stencil-test-without-stencil", json!({ "depthStencil.stencilBack.passOp": "invert" })),
        ("bias-on-points-or-lines", json!({ "primitive.topology": "line-list", "depthStencil.depthBias": 1 })),
        ("sample-count", json!({ "multisample.count": 2 })),
        ("coverage-without-samples", json!({ "multisample.count": null, "multisample.alphaToCoverageEnabled": true })),
        (
            "coverage-without-alpha",
            json!({ "fragment.targets[0].format": "rg8unorm", "multisample.alphaToCoverageEnabled": true }),
        ),
        ("fragment-entry-point", json!({ "fragment.entryPoint": null })),
        ("format-not-renderable", json!({ "fragment.targets[0].format": "rgba8snorm" })),
        ("output-type", json!({ "fragment.targets[0].format": "rgba8uint", "fragment.targets[0].blend": false })),
        ("format-not-blendable", json!({ "fragment.targets[0].format": "rgba8uint" })),
        ("color-min-max-factors", json!({ "fragment.targets[0].blend.color.operation": "min" })),
        ("alpha-min-max-factors", json!({ "fragment.targets[0].blend.alpha.operation": "max" })),
        ("pass-bind-group", json!({ "layout": "auto", "pass.bindGroup": "shared" })),
        ("pass-color-format", json!({ "pass.colorFormat": "rgba8unorm" })),
        ("pass-depth-format", json!({ "depthStencil": false, "pass.depthStencilFormat": "depth24plus" })),
        ("pass-sample-count", json!({ "pass.sampleCount": 1 })),
        ("device-unclipped-depth", json!({ "primitive.unclippedDepth": true })),
        ("device-sample-mask", json!({ "multisample.mask": 7 })),
        ("device-bias-clamp", json!({ "depthStencil.depthBiasClamp": 0.5 })),
        ("device-zero-stride", json!({ "vertex.buffers[0].arrayStride": 0 })),
        ("device-float-format", json!({ "fragment.targets[0].format": "rgba16float" })),
    ];
    let others = [
        ("overview", "eye-at-target", json!({ "camera.eye": [1, 2, 3], "camera.target": [1, 2, 3] })),
        ("overview", "light-without-direction", json!({ "light.from": [0, 0, 0] })),
        ("overview", "no-shadow-map-to-show", json!({ "view": "shadowMap", "shadows": false })),
        ("overview", "no-pyramid-to-show", json!({ "culling.pyramid": true })),
        ("overview", "no-compute-to-cull", json!({ "culling": "occlusion" })),
        ("overview", "shadow-map-too-large", json!({ "shadow.size": 2049 })),
        ("overview", "no-float-targets", json!({ "view": "overdraw" })),
        (
            "topology",
            "strip-format-required",
            json!({ "scene": "terrain", "terrain": "restart", "primitive.stripIndexFormat": null }),
        ),
        (
            "topology",
            "strip-format-mismatch",
            json!({ "scene": "terrain", "terrain": "strips", "primitive.stripIndexFormat": "uint32" }),
        ),
        ("bindings", "entry-does-not-fit", json!({ "swapEntries": true })),
        ("bindings", "pass-bind-group", json!({ "layout": "auto" })),
        ("buffers", "vertex-past-buffer", json!({ "vertex.buffers[0].arrayStride": 20 })),
        ("overrides", "constant-by-name", json!({ "exposure.key": "name" })),
        ("interpolation", "integer-needs-flat", json!({ "varying": "integer" })),
        ("mipmaps", "anisotropy-needs-linear", json!({ "sampler.maxAnisotropy": 2, "sampler.magFilter": "nearest" })),
        ("mipmaps", "no-such-level", json!({ "show": "level", "level": 9 })),
        ("mipmaps", "device-anisotropy", json!({ "sampler.maxAnisotropy": 2 })),
    ];
    descriptor.into_iter().map(|(rule, changes)| ("descriptor", rule, changes)).chain(others).collect()
}

#[test]
fn each_rule_is_tripped_and_mended() {
    let weak = Capabilities {
        max_texture_size: 2048,
        float_targets: false,
        zero_stride: false,
        depth_bias_clamp: false,
        sample_mask: false,
        anisotropy: false,
        indirect_draws: false,
        ..Default::default()
    };
    let cases = cases();
    assert!(all_rules().all(|rule| cases.iter().any(|(_, id, _)| *id == rule.id)));

    for (lesson, id, changes) in cases {
        let mut figure = support::figure_on(weak, lesson);
        let plan = figure.picture.plan();
        figure.set(&inputs(changes.clone())).unwrap();
        let problem = figure
            .picture
            .problems()
            .iter()
            .find(|problem| problem.rule == id)
            .unwrap_or_else(|| panic!("{id}"))
            .clone();
        assert!(problem.keys.iter().any(|key| changes.get(&**key).is_some()), "{problem:?}");
        assert!(Rc::ptr_eq(&plan, &figure.picture.plan()), "{id}");

        figure.set(&as_inputs(&problem.fix)).unwrap();
        assert!(figure.picture.problems().iter().all(|left| left.rule != id), "{id}");
    }
}

#[test]
fn a_problem_names_the_attribute_at_fault_and_no_other() {
    let figure = with("descriptor", json!({ "vertex.buffers[0].attributes[1].offset": 14 }));
    assert_eq!(
        figure.picture.problems()[0].keys,
        ["vertex.buffers[0].attributes[1].format", "vertex.buffers[0].attributes[1].offset"]
    );
}

#[test]
fn every_rule_has_a_reason_and_a_fix_in_words() {
    let files = lessons::LESSONS.iter().map(|lesson| lesson.text).chain([include_str!("../www/locales/en.json")]);
    let texts: Vec<Value> = files.map(|file| serde_json::from_str(file).unwrap()).collect();
    for key in all_rules().flat_map(|rule| [format!("rule.{}", rule.id), format!("fix.{}", rule.id)]) {
        assert!(texts.iter().any(|file| file.get(&key).is_some()), "{key}");
    }
}
