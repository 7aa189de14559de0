//! WebGPU against WebGL2, in turn and never together. `docs/webgpu-vs-webgl2.md` gives the method.
//!
//! In `dist/` each back end has a wasm of its own. So this decides what is timed, and times it, but it asks the page
//! for each workload: `www/panels/compare/benchmark.js` makes them from the [`Task`]s below.

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value as Json, json};

use crate::base::message::{Message, Result};
use crate::base::settings::common::SHADOWS;
use crate::base::settings::{Change, Value};
use crate::gpu::Clock;
use crate::lessons::measurements::{Host, Request, with_csv};
use crate::lessons::variants::{BUNDLE, COMPILE_TIME, OBJECTS, STRATEGY, Strategy};
use crate::lessons::{overview, variants};
use crate::measure::contender::{Contender, Frames, Once};
use crate::measure::fairness::{self, Check};
use crate::measure::rounds::{Progress, ROUNDS, Timing, alternate};
use crate::measure::verdict::{MIN_GAP_ACROSS_APIS, Verdict};

/// What wgpu adds is measured with at most this many draws.
const MAX_OVERHEAD_OBJECTS: u32 = 5000;

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Options {
    mode: Option<String>,
    objects: Option<Vec<u32>>,
    size: Option<[u32; 2]>,
    /// For that side alone, to see the checklist catch it.
    webgl2: Option<Handicap>,
    /// The rest is from the page. These are the back ends that it could open.
    pub sides: Vec<Side>,
    /// Whether every side can draw the figure that is on show.
    has_figure: bool,
    /// A back end that opened, and cannot draw it.
    pub unable: Option<String>,
    /// Why a back end, or the figure's own case, is left out.
    pub missing: Vec<String>,
}

#[derive(Deserialize)]
struct Handicap {
    size: Option<[u32; 2]>,
    state: Option<Map<String, Json>>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Side {
    pub backend: String,
    adapter: String,
    features: Json,
    pub download_bytes: Option<u32>,
}

/// What the page is asked to make, on one side's device.
#[derive(Serialize)]
#[serde(tag = "kind", rename_all = "camelCase")]
pub enum Task {
    /// The figure that is on show, at its own size unless another is given.
    Figure {
        size: Option<[u32; 2]>,
    },
    Offscreen(Scene),
    Presented(Scene),
    /// A draw for each object, in JavaScript and without wgpu.
    Plain {
        objects: u32,
        shader: &'static str,
    },
    /// Timed once: from asking for a new device until the scene's first frame is finished.
    StartUp(Scene),
    /// Timed once: a query that is given a random number, and answers with milliseconds.
    Query {
        query: &'static str,
        #[serde(flatten)]
        scene: Scene,
    },
}

#[derive(Serialize)]
pub struct Scene {
    pub lesson: &'static str,
    pub state: Map<String, Json>,
    pub size: [u32; 2],
}

#[derive(Serialize)]
struct Case {
    name: &'static str,
    objects: Option<u32>,
    model: Json,
    /// A `Timing` for each side, by its back end.
    results: Json,
    /// Of WebGPU's frame time, against WebGL2's.
    verdict: Verdict,
}

pub struct Benchmark<'a> {
    pub options: Options,
    host: &'a dyn Host,
    clock: &'a dyn Clock,
}

pub async fn run(request: &Request<'_>) -> Result<Json> {
    let benchmark = Benchmark::new(request)?;
    let Options { sides, has_figure, missing, mode, objects, .. } = &benchmark.options;
    let mode = mode.as_deref().unwrap_or("same");
    if !["same", "best"].contains(&mode) {
        let values = ["same", "best"].map(|name| Value::Text(name.into()));
        return Err(Message::new("setting.choice").text("key", "mode").values("values", &values));
    }
    let counts = objects.as_deref().unwrap_or(&[100, 1000, 5000, 20000]);
    let scenes = ["separate", "batched"].into_iter().flat_map(|name| counts.iter().map(move |&it| (name, Some(it))));
    let wanted = Vec::from_iter(has_figure.then_some(("figure", None)).into_iter().chain(scenes));
    let progress = |index| request.progress().part(index, wanted.len() + 1);

    let (mut cases, mut races) = (Vec::new(), Vec::new());
    for (index, &(name, objects)) in wanted.iter().enumerate() {
        let task = |side: &Side| {
            // Only WebGPU has anything better than a draw for each object, or than an instanced draw.
            let is_best = mode == "best" && side.backend == "webgpu";
            let strategy = match name {
                "separate" => vec![STRATEGY.to(Strategy::Uniform), BUNDLE.to(is_best)],
                _ => vec![STRATEGY.to(if is_best { Strategy::Indirect } else { Strategy::Instanced })],
            };
            objects
                .map_or(Task::Figure { size: None }, |count| Task::Offscreen(benchmark.scene(side, count, &strategy)))
        };
        let timings = benchmark.race(task, progress(index)).await?;
        let frame = |side: usize| timings.get(side)?.frame;
        let verdict = Verdict::of(frame(0), frame(1), MIN_GAP_ACROSS_APIS);
        let results = sides.iter().zip(&timings).map(|(side, timing)| (&*side.backend, json!(timing))).collect();
        races.push(timings);
        let model = if objects.is_none() { request.about["model"].clone() } else { Json::Null };
        cases.push(Case { name, objects, model, results, verdict });
    }

    let overhead_objects = counts.iter().max().map_or(1, |&most| most.min(MAX_OVERHEAD_OBJECTS));
    let sides = benchmark.sides_with_costs(overhead_objects, progress(wanted.len())).await?;
    let checks = benchmark.check(&races);
    Ok(with_csv(json!({
        "date": request.about["date"],
        "browser": request.about["browser"],
        "mode": mode,
        "overheadObjects": overhead_objects,
        "missing": missing,
        "cases": cases,
        "sides": sides,
        "checks": checks,
        "failedChecks": fairness::failed(&checks).join(" "),
    })))
}

impl Side {
    fn label(&self, timing: Timing) -> Timing {
        timing.label("side", &self.backend).label("backend", &self.backend).label("adapter", &self.adapter)
    }
}

impl<'a> Benchmark<'a> {
    pub fn new(request: &'a Request) -> Result<Self> {
        Ok(Self { options: request.options()?, host: request.host, clock: &*request.bench.gpu.clock })
    }

    /// Times each side's task in turn. The timings are in the order of the sides.
    pub async fn race(&self, task: impl Fn(&Side) -> Task, progress: Progress<'_>) -> Result<Vec<Timing>> {
        let mut contenders = Vec::new();
        for side in &self.options.sides {
            contenders.push(self.contender(side, task(side)).await?);
        }
        let timings = alternate(contenders, ROUNDS, progress).await?;
        Ok(self.options.sides.iter().zip(timings).map(|(side, timing)| side.label(timing)).collect())
    }

    /// Whether these races were fair.
    pub fn check(&self, races: &[Vec<Timing>]) -> Vec<Check> {
        let sides = self.options.sides.iter().enumerate().map(|(index, side)| fairness::Side {
            adapter: side.adapter.clone(),
            cases: races.iter().map(|timings| (&timings[index]).into()).collect(),
        });
        fairness::check(&Vec::from_iter(sides), fairness::clock_step_ms(self.clock))
    }

    fn handicap(&self, side: &Side) -> Option<&Handicap> {
        self.options.webgl2.as_ref().filter(|_| side.backend == "webgl2")
    }

    pub fn size(&self, side: &Side) -> [u32; 2] {
        self.handicap(side).and_then(|it| it.size).or(self.options.size).unwrap_or([1280, 720])
    }

    fn scene(&self, side: &Side, objects: u32, changes: &[Change]) -> Scene {
        let changes = changes.iter().cloned().chain([OBJECTS.to(objects)]);
        let mut state = Map::from_iter(changes.map(|(key, value)| (key.to_string(), json!(value))));
        state.extend(self.handicap(side).and_then(|it| it.state.clone()).unwrap_or_default());
        Scene { lesson: variants::LESSON.id, state, size: self.size(side) }
    }

    async fn contender(&self, side: &Side, task: Task) -> Result<Box<dyn Contender + 'a>> {
        let (host, mut order) = (self.host, json!(task));
        order["backend"] = json!(side.backend);
        host.ready().await?;
        Ok(match task {
            Task::StartUp(_) | Task::Query { .. } => Box::new(Once(async move || host.time_once(order.clone()).await)),
            _ => Box::new(Frames::new(host.workload(order).await?, self.clock)),
        })
    }

    /// Each side, with all that is not a frame of the race: compiling, starting, and what wgpu and presenting add.
    async fn sides_with_costs(&self, objects: u32, progress: Progress<'_>) -> Result<Vec<Json>> {
        let tasks = |side| {
            let light = || self.scene(side, 1, &[STRATEGY.to(Strategy::Instanced)]);
            let separate = self.scene(side, objects, &[STRATEGY.to(Strategy::Uniform), SHADOWS.to(false)]);
            [
                ("creation", Task::Query { query: COMPILE_TIME, scene: light() }),
                ("startUp", Task::StartUp(Scene { lesson: overview::LESSON.id, state: Map::new(), ..light() })),
                ("wgpuCpu", Task::Offscreen(separate)),
                ("plainCpu", Task::Plain { objects, shader: crate::plan::pipeline::shaders::wgsl!("lessons/plain") }),
                ("offScreen", Task::Offscreen(light())),
                ("presented", Task::Presented(light())),
            ]
        };
        let (mut names, mut contenders) = (Vec::new(), Vec::new());
        for (index, side) in self.options.sides.iter().enumerate() {
            for (name, task) in tasks(side) {
                names.push((index, name, json!(task)));
                contenders.push(self.contender(side, task).await?);
            }
        }
        let mut sides = Vec::from_iter(self.options.sides.iter().map(|side| json!(side)));
        for ((index, name, task), timing) in names.into_iter().zip(alternate(contenders, ROUNDS, progress).await?) {
            sides[index]["costs"][name] = json!(if name.ends_with("Cpu") { timing.cpu } else { timing.frame });
            let mut timing = self.options.sides[index].label(timing).label("name", name);
            timing
                .labels
                .entry("settings")
                .or_insert(task.get("state").cloned().unwrap_or(json!({ "objects": objects })));
            sides[index]["samples"][name] = json!(timing);
        }
        Ok(sides)
    }
}
