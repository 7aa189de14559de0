//! What naga says of a reader's shader, against each lesson's contract.

mod support;

use pipeline_lab::base::capabilities::Capabilities;
use pipeline_lab::base::settings::{Settings, Value};
use pipeline_lab::figure::Figure;
use pipeline_lab::lessons::{self, LESSONS};
use pipeline_lab::plan::reflection::StageKind;
use pipeline_lab::wgsl::{Fault, KEY, Report, SHADER, nesting, normalized, tools};
use serde_json::json;

const WEBGL2: fn() -> Capabilities = || Capabilities { compute: false, glsl: true, ..Default::default() };

fn check(lesson: &str, text: &str, device: Capabilities) -> Report {
    let contract = lessons::find(lesson).unwrap().contract.unwrap()(&device);
    tools::check(&normalized(text), &contract)
}

fn start() -> String {
    Settings::defaults((lessons::stages::LESSON.settings)()).get(SHADER).to_string()
}

/// The fault, and the text that its place marks.
fn fault(text: &str, device: Capabilities) -> (Fault, String) {
    let report = check("stages", text, device);
    let diagnostic = report.diagnostics.first().expect("a fault");
    let marked = diagnostic.place.map_or(Vec::new(), |place| {
        let line = text.trim_start_matches('\u{feff}').lines().nth(place.line as usize - 1).unwrap();
        line.encode_utf16().skip(place.column as usize - 1).take(place.length as usize).collect()
    });
    (diagnostic.rule, String::from_utf16(&marked).unwrap())
}

#[test]
fn every_example_passes_on_both_back_ends() {
    let mut examples = 0;
    for lesson in LESSONS.iter().filter(|lesson| lesson.contract.is_some()) {
        let changes = lesson.experiments.iter().flat_map(|experiment| (experiment.changes)());
        let defaults = lesson.declarations(lesson).into_iter().map(|setting| (setting.key, setting.default));
        for (key, value) in changes.chain(defaults) {
            let (KEY, Value::Text(text)) = (&*key, &value) else { continue };
            for device in [Capabilities::default(), WEBGL2()] {
                let report = check(lesson.id, text, device);
                assert_eq!(report.diagnostics, [], "{text}");
                assert_eq!(report.reflection.vertex_capture.is_some(), lesson.id == "stages", "{text}");
                assert_eq!(report.reflection.reads_clock, text.contains("clock.seconds"));
                // These run before naga has arrived, on the assumption that it is 64.
                assert!(
                    report.reflection.entry_point(StageKind::Compute).is_none_or(|it| it.workgroup_size == [64, 1, 1])
                );
                examples += 1;
            }
        }
    }
    assert_eq!(examples, 56);
}

#[test]
fn each_mistake_is_named_at_its_place() {
    let varying = "@location(1) normal: vec3f,\n}";
    let cases = [
        ("1.0);\n    return Var", "1.0)\n    return Var", Fault::Untranslatable, "return"),
        ("normalize(in.normal)", "normalise(in.normal)", Fault::Untranslatable, "normalise"),
        ("@fragment", "", Fault::NoEntryPoint, ""),
        ("struct Outputs", "// again(\n@fragment fn again() {}\nstruct Outputs", Fault::AmbiguousEntryPoint, "paint"),
        ("fn paint(in: Varyings", "fn paint(@location(5) id: u32, in: Varyings", Fault::IntegerWithoutFlat, "id"),
        ("fn paint(in: Varyings", "fn paint(@location(5) id: f32, in: Varyings", Fault::InputNotGiven, "id"),
        ("@location(2) color: vec3f", "@location(7) color: vec3f", Fault::UnknownAttribute, "color"),
        ("@location(1) normal: vec4f", "@location(2) normal: vec4f", Fault::BadOutput, "normal"),
        ("@binding(0)", "@binding(9)", Fault::UnknownBinding, "clip_from_world"),
        ("@group(0)", "@group(1)", Fault::UnknownBinding, "clip_from_world"),
        ("@binding(0)", "@binding(2)", Fault::WrongBinding, "clip_from_world"),
        ("struct Outputs", "override gain: f32;\nstruct Outputs", Fault::OverrideWithoutValue, "gain"),
        (varying, "@location(1) @interpolate(linear) normal: vec3f,\n}", Fault::NotInWebgl2, "normal"),
    ];
    for (from, to, expected, marked) in cases {
        assert!(start().contains(from), "{from}");
        let (found, place) = fault(&start().replacen(from, to, 1), WEBGL2());
        assert_eq!(found, expected, "{to}");
        assert!(place.contains(marked), "{to}: {place:?}");
    }
    let linear = start().replacen(varying, "@location(1) @interpolate(linear) normal: vec3f,\n}", 1);
    assert_eq!(check("stages", &linear, Capabilities::default()).diagnostics, []);
}

#[test]
fn stages_must_agree_on_type_and_interpolation() {
    let vertex = "struct Out { @builtin(position) at: vec4f, @location(0) it: vec2f }\n@vertex fn v() -> Out { return Out(); }\n";
    for input in ["@location(0) tint: vec3f", "@location(0) @interpolate(flat) tint: vec2f"] {
        let text = format!("{vertex}@fragment fn f({input}) -> @location(0) vec4f {{ return vec4f(); }}");
        assert_eq!(fault(&text, Capabilities::default()), (Fault::StagesDisagree, "tint".into()));
    }
}

#[test]
fn text_as_people_paste_it_gives_the_same_report() {
    let korean = start().replace("sun", "햇빛").replace("    let normal", "    /* 법선 😀 */ let normal");
    for (clean, sound) in [(korean.clone(), true), (korean.replace("normalize", "없음"), false)] {
        let pasted = format!("\u{feff}{}", clean.replace('\n', "\r\n").replace("    ", "\u{a0}\u{a0}  "));
        let [clean_report, pasted_report] = [&clean, &pasted].map(|text| check("stages", text, WEBGL2()));
        assert_eq!(pasted_report.diagnostics, clean_report.diagnostics);
        assert_eq!(clean_report.reflection.vertex_capture.is_some(), sound);
        if !sound {
            assert_eq!(fault(&pasted, WEBGL2()), (Fault::Untranslatable, "없음".into()));
        }
    }
}

#[test]
fn reflection_reads_the_module_and_not_its_comments() {
    let text =
        start() + "// @group(0) @binding(7) var<uniform> ghost: f32;\n@group(3) @binding(3) var unused: sampler;";
    let report = check("stages", &text, Capabilities::default());
    let names = |ports: &[pipeline_lab::plan::reflection::Port]| {
        ports.iter().map(|it| format!("{} {}", it.attributes, it.ty)).collect::<Vec<_>>()
    };
    let [vertex, fragment] = &report.reflection.entry_points[..] else { panic!("{report:?}") };
    assert_eq!(names(&vertex.resources), ["@group(0) @binding(0) var<uniform> mat4x4<f32>"]);
    assert_eq!(
        names(&vertex.outputs),
        ["@builtin(position) vec4<f32>", "@location(0) vec3<f32>", "@location(1) vec3<f32>"]
    );
    assert_eq!(names(&fragment.outputs), ["@location(0) vec4<f32>", "@location(1) vec4<f32>"]);
    assert!(fragment.glsl.as_ref().unwrap().starts_with("#version 300 es"));
}

#[test]
fn constants_are_substituted_by_name_or_by_id_and_only_where_they_are_meant() {
    let source = "override n = 1; @id(7) override gain = 1.0; override on = true;\n\
        fn a() -> f32 { if on { return gain * f32(n + n); } return 0.0; } // n\nfn b(n: i32) -> i32 { return n; }";
    let constants = [("n", 9.0), ("7", 2.0), ("gain", 5.0), ("on", 0.0)].map(|(key, value)| (key.to_owned(), value));
    let [_, after] = tools::substitute(source, &constants).unwrap();
    assert_eq!(after, "fn a() -> f32 { if false { return 2.0 * f32(9 + 9); } return 0.0; }");
}

/// A sound module for `stages`, with `declarations` on line 2 and `statements` on line 5, in the fragment stage.
fn module_with(declarations: &str, statements: &str) -> String {
    format!(
        "@group(0) @binding(0) var<uniform> m: mat4x4f; @group(0) @binding(2) var t: texture_2d<f32>; \
        @group(0) @binding(3) var s: sampler;\n{declarations}\n\
        @vertex fn v(@location(0) p: vec3f) -> @builtin(position) vec4f {{ return vec4f(p, 1); }}\n\
        @fragment fn f(@builtin(position) q: vec4f) -> @location(0) vec4f {{ let p = q.xyz; let x = q.x;\n\
        {statements}\nreturn q; }}"
    )
}

#[test]
fn naga_objects_in_the_words_of_wgsl_and_at_the_line() {
    let statements = [
        ("let a = m * p;", "`m * p` cannot take mat4x4<f32> and vec3<f32>"),
        ("let a = x + 1u;", "f32 and u32"),
        ("let a = x && true;", "an operator cannot take"),
        ("let a = p[x];", "an index must be an i32 or a u32"),
        ("let a = p[5];", "Index 5 is out of bounds"),
        ("let a = vec4f(p, p);", "vec4<f32> cannot be made of vec3<f32>, vec3<f32>"),
        ("let a = select(p, q, true);", "between vec3<f32> and vec4<f32>"),
        ("let a = all(p);", "takes bools"),
        ("let a = textureSample(t, s, p);", "cannot take vec3<f32> as a 2d texture's coordinates"),
        ("let a = textureSample(t, t, p.xy);", "needs a sampler, and is given texture_2d<f32>"),
        ("if x { }", "must be a bool"),
        ("for (var i = 0; x; i++) { }", "must be a bool"),
        ("switch 1 { case 1 {} case 1 {} default {} }", "the same value"),
        ("var a = p; a = q;", "`a` is vec3<f32>, and `q` is vec4<f32>"),
        ("m = m;", "`m` cannot be assigned to"),
        ("return p;", "expected `vec4<f32>`, found `vec3<f32>`"),
        ("let a = mix(vec3(0.0), vec3(0.0, 2.0, 0.0), 0.5);", "concrete type"),
        ("var c = q; c.rg = vec2f(0);", "naga does not support assignments to swizzles"),
    ];
    let declarations = [
        ("fn g(a: f32) -> f32 { if a > 0 { return 1; } }", "`g` seems to end without a `return` of f32"),
        ("@vertex fn w() -> @builtin(position) vec4f { }", "`w` seems to end without a `return` of vec4<f32>"),
        ("@vertex fn w() -> @builtin(position) vec3f { return vec3f(); }", "@builtin(position) cannot be vec3<f32>"),
        ("@vertex fn w() -> vec4f { return vec4f(); }", "needs a @location or a @builtin"),
        ("@vertex fn w() -> @builtin(position) vec4f { discard; return vec4f(); }", "only another stage"),
        ("var<uniform> u: f32;", "`u` needs a @group and a @binding"),
        ("@group(0) @binding(1) var<uniform> u: bool;", "a var<uniform> cannot be bool"),
        ("struct S { a: array<f32>, b: f32 }", "`a` has no fixed size"),
        ("override z = 0; override y = 4 / z; @compute @workgroup_size(y) fn k() {}", "Division by zero"),
    ];
    let in_function = statements.map(|(text, words)| (module_with("", text), 5, words));
    let outside = declarations.map(|(text, words)| (module_with(text, ""), 2, words));
    for (text, line, words) in in_function.into_iter().chain(outside) {
        let report = check("stages", &text, WEBGL2());
        let [found] = &report.diagnostics[..] else { panic!("{text}") };
        assert_eq!((found.rule, found.place.map(|it| it.line)), (Fault::Untranslatable, Some(line)), "{text}");
        assert!(!found.reason.contains("Subexpression"), "{}", found.reason);
        assert!(found.reason.contains(words), "{}", found.reason);
        assert!(!found.reason.contains(['[', '{']) || text.contains("p[x]"), "{}", found.reason);
    }
}

#[test]
fn a_text_cut_off_anywhere_is_objected_to_at_a_line() {
    let text = start();
    for (end, _) in text.char_indices().step_by(7) {
        for broken in [text[..end].to_owned(), format!("{}{}", &text[..end], &text[text.ceil_char_boundary(end + 4)..])]
        {
            let found = check("stages", &broken, WEBGL2()).diagnostics;
            assert!(found.iter().all(|it| it.place.is_some() || it.rule == Fault::NoEntryPoint), "{found:?}\n{broken}");
        }
    }
}

#[test]
fn what_naga_cannot_read_is_put_to_the_browser_on_webgpu_alone() {
    let text = module_with("const HALF = bitcast<f32>(0x3f000000u);", "");
    let candidates = |device| {
        let contract = lessons::stages::LESSON.contract.unwrap()(&device);
        tools::check(&text, &contract).candidates(&contract)
    };
    assert_eq!(candidates(WEBGL2()).len(), 0);
    let on_webgpu = candidates(Capabilities::default());
    assert_eq!(Vec::from_iter(on_webgpu.iter().map(|it| it.reflection.color_outputs)), [2, 1]);
    assert!(on_webgpu.iter().all(|it| it.diagnostics.is_empty() && it.is_unread() && it.reflection.reads_clock));
}

#[test]
fn a_kernel_that_naga_cannot_read_still_has_its_workgroup_size() {
    let cases = [
        ("", "32", Some([32, 1, 1])),
        ("const WIDE = 2 * BASE; const BASE: u32 = 0x8; /* const WIDE = 1; */", "WIDE, 2", Some([16, 2, 1])),
        ("@id(3) override side = 5; fn g() { const side = 9; }", "side * 2", Some([10, 1, 1])),
        ("", "u32(HALF * 8)", None),
    ];
    for (constants, size, expected) in cases {
        let text = format!(
            "const HALF = bitcast<f32>(0x3f000000u); {constants}\n@workgroup_size({size}) @compute fn main() {{}}"
        );
        let report = check("compute", &text, Capabilities::default());
        assert_eq!((report.is_unread(), report.reflection.workgroup_size), (true, expected), "{size}");
    }
}

#[test]
fn nesting_is_refused_just_past_its_limit() {
    let around = |open: &str, close: &str, depth: usize| format!("{}x{}", open.repeat(depth), close.repeat(depth));
    // Each makes statements that are this deep, counting the function's own block.
    let shapes: [&dyn Fn(usize) -> String; 9] = [
        &|depth| format!("let a = {};", around("(", ")", depth)),
        &|depth| format!("let a = {};", around("b[", "]", depth)),
        &|depth| format!("let a = {};", around("- /* ) */", "", depth)),
        &|depth| format!("let a = {};", around("!", "", depth)),
        &|depth| format!("let a = {}{};", "-".repeat(depth % 2), around("-(", ")", depth / 2)),
        &|depth| format!("var a: {};", around("array<", ", 1>", depth)),
        &|depth| format!("let a = {}", around("(", "]", depth)),
        &|depth| around("{ // }\u{2028}", "}", depth - 1),
        &|depth| format!("if a {{}}{}", " else if a {}".repeat(depth - 2)),
    ];
    for shape in shapes {
        let outcome = |depth| nesting::check(&format!("fn f() {{\n{}\n}}", shape(depth)));
        assert_eq!(outcome(127), Ok(()), "{}", shape(4));
        let refusal = outcome(128).expect_err(&shape(4));
        assert_eq!((refusal.rule, &*refusal.reason, refusal.place.unwrap().line), (Fault::TooDeep, "127", 2));
        assert!(outcome(9000).is_err(), "{}", shape(4));
    }
    let chain =
        |link: &str, length: usize| nesting::check(&format!("(x{})", link.repeat(length))).map_err(|it| it.rule);
    for link in [" + 1.5", ".x", "[0]", " < x"] {
        assert_eq!((chain(link, 350), chain(link, 351)), (Ok(()), Err(Fault::TooManyOperators)), "{link}");
    }
    let chains_in_chains = format!("{}x{}", "(".repeat(20), format!("{})", "+1".repeat(100)).repeat(20));
    assert_eq!(fault(&chains_in_chains, Capabilities::default()).0, Fault::TooManyOperators);
}

#[test]
fn a_long_text_that_is_not_deep_passes() {
    let parts = [
        format!("/* /* {0} */ {0} */ // {0}\n", "(".repeat(500)),
        "if x < 1 { } else if x < 2 { } ".repeat(300),
        format!("let table = array({});", "vec2<f32>(-1.0, 2.0 * x), ".repeat(1500)),
        format!("let flags = array({});", "x < 1, ".repeat(300)),
        "_ = -x + -x;".repeat(600),
    ];
    for part in parts {
        assert_eq!(check("stages", &module_with("", &part), Capabilities::default()).diagnostics, []);
    }
}

#[test]
fn an_example_runs_from_a_link_and_any_other_shader_waits() {
    for lesson in LESSONS.iter().filter(|lesson| lesson.contract.is_some()) {
        for changes in lesson.experiments.iter().map(|experiment| (experiment.changes)()) {
            let text = |wanted| changes.iter().find(|(key, _)| *key == wanted).map(|(_, value)| json!(value));
            let Some(example) = text(KEY) else { continue };
            let example = example.as_str().unwrap();
            for (opened, subject) in
                [(*lesson, json!({})), (&lessons::compare::LESSON, json!({ "subject": lesson.id }))]
            {
                let runs = |shader: &str| {
                    let mut state = subject.clone();
                    state[KEY] = json!(shader);
                    if let Some(frame) = text("frame") {
                        state["frame"] = frame;
                    }
                    let link = form_urlencoded::Serializer::new(String::new())
                        .append_pair("state", &state.to_string())
                        .finish();
                    let mut figure = Figure::new(Capabilities::default(), false);
                    figure.open(opened, "", &link).unwrap();
                    // A frame has no plan until its shader has been reflected.
                    if text("frame").is_some() {
                        support::check_code(&mut figure);
                    }
                    (figure.picture.shown().get(SHADER) == shader, figure.status().problems.len())
                };
                assert_eq!((runs(example), runs(&format!("{example} "))), ((true, 0), (false, 1)));
            }
        }
    }
}
