// The package's types. docs/embedding.md is their reference.
import type { LessonSettings } from './settings.js';

export type { LessonSettings };
export type Lesson = keyof LessonSettings;

export interface Attributes {
  lesson: Lesson | null;
  /** Once it is ready, reading gives the one in use. */
  backend: 'auto' | 'webgpu' | 'webgl2';
  src: string | null;
  /** JSON. An object can be assigned too. */
  state: string | Settings | null;
  link: string | null;
  /** JSON. An object can be assigned too. */
  task: string | Task | null;
  controls: string | null;
  panels: string | null;
  hints: 'on' | 'off' | null;
  theme: 'auto' | 'light' | 'dark' | null;
  /** The picture's width over its height, such as `1.5` or `4/3`. */
  aspect: string | null;
}

export interface Members<S = Settings> {
  readonly ready: Promise<void>;
  schema(): Record<keyof S, Schema>;
  get(): S;
  set(changes: Partial<S>): Promise<void>;
  problems(): Problem[];
  load(source: string | URL | File[] | FileList): Promise<{ notices: string[] }>;
  save(): Snapshot;
  restore(snapshot: Snapshot): Promise<void>;
  lessons(): Promise<ListedLesson[]>;
  draw(): void;
  finish(): Promise<void>;
  capture(size?: { width: number; height: number }): Promise<ImageData>;
  /** Checks the answer to the open task. */
  check(): Promise<Checked>;
  stats(): Promise<Stats>;
  inspect(): Promise<PassReport[]>;
  attachment(pass: string, aspect: 'color' | 'depth'): Promise<ImageData>;
  pixelHistory(x: number, y: number): Promise<HistoryEntry[]>;
  diagnose(): Promise<DrawDiagnosis[]>;
  facts(): Promise<Facts>;
  compare(): Promise<Outcome>;
  /** In `descriptor`, `sandbox` and lessons that are frames, the frame as one HTML file of plain WebGPU. */
  takeHome(): Promise<string>;
  probe(x?: number, y?: number): Promise<Probed>;
  reflect(): Promise<EntryPoint[]>;
  readBuffer(): Promise<Uint32Array>;
  measure(name: string, options?: Progress & Record<string, unknown>): Promise<any>;
}

export interface Events {
  change: CustomEvent<{ keys: string[] }>;
  contents: Event;
  error: CustomEvent<{ message: string; error: Error }>;
}

interface Listening {
  addEventListener<K extends keyof Events>(
    type: K,
    listener: (event: Events[K]) => void,
    options?: boolean | AddEventListenerOptions,
  ): void;
  removeEventListener<K extends keyof Events>(type: K, listener: (event: Events[K]) => void): void;
}

/** Name a lesson to have its settings checked. */
export type PipelineLab<L extends Lesson | undefined = undefined> = Listening &
  HTMLElement &
  Attributes &
  Members<L extends Lesson ? LessonSettings[L] : Settings>;
export const PipelineLab: new () => PipelineLab;

interface LabPart extends HTMLElement {
  /** A figure's `id`. Without one, it is for the nearest figure. */
  for: string | null;
}

export interface LabSet extends LabPart {
  /** JSON. An object can be assigned too. */
  state: string | Settings | null;
  reset: boolean;
  experiment: string | null;
  panel: 'controls' | 'editor' | 'stats' | 'passes' | 'code' | 'pixel' | null;
}

export interface LabCode extends LabPart {
  pass: string | null;
  block: 'layout' | 'vertex' | 'primitive' | 'depthStencil' | 'multisample' | 'fragment' | null;
  language: 'javascript' | 'rust' | 'wgsl' | null;
}

export interface LabValue extends LabPart {
  name: string | null;
  pass: string | null;
  /** It is `null` where there is none, and `undefined` until it is up to date. */
  readonly value: Value | undefined;
}

export interface LabTask extends LabPart {
  series: string | null;
  experiment: string | null;
  /** Both are JSON. An object can be assigned too. */
  state: string | TaskSettings | null;
  goal: string | TaskSettings | null;
  /** Keys, separated by spaces. */
  editable: string | null;
}

declare global {
  interface HTMLElementTagNameMap {
    'pipeline-lab': PipelineLab;
    'lab-set': LabSet;
    'lab-code': LabCode;
    'lab-value': LabValue;
    'lab-task': LabTask;
  }
}

export type Value = null | boolean | number | string | number[];
export type Settings = Record<string, Value>;

/** What a reader has done in one lesson. It can be stored as JSON. */
export interface Snapshot {
  version: number;
  lesson: string;
  settings: Settings;
  results: Record<string, unknown>;
  /** The identity of the task that the settings are an answer to. */
  task?: string | null;
}

export type Count = 'overdraw' | 'draws' | 'primitives' | 'pipelineSwitches';

export interface TextEdit {
  replace: string;
  with: string;
}

/** A text, such as `shader`, may be given as edits to the one that it replaces. */
export type TaskSettings = Record<string, Value | TextEdit | TextEdit[]>;

/** docs/tasks.md is its reference. */
export interface Task {
  version?: 1;
  id?: string;
  series?: string;
  prompt?: string;
  hints?: string[];
  experiment?: string;
  start?: TaskSettings;
  goal?: TaskSettings;
  editable: string[];
  atMost?: Partial<Record<Count, number>>;
}

export interface Checked {
  passed: boolean;
  /** Of the pixels, those that differ from the target. */
  share: number;
  unmet: string[];
  /** Why the answer has no picture, if it has none. */
  problem?: string;
}

export interface ListedLesson {
  id: string;
  title: string;
  chapter: string;
  /** Whether it is this figure's lesson. */
  isOpen: boolean;
}

export interface Schema {
  type: 'boolean' | 'integer' | 'number' | 'choice' | 'vector' | 'color' | 'text';
  default: Value;
  values?: Value[];
  min?: number;
  max?: number;
  nullable?: boolean;
  /** Of a control of the sandbox's frame, in its author's words. */
  label?: string;
  step?: number;
}

export interface Problem {
  rule: string;
  keys: string[];
  message: string;
  /** Where in the shader, from 1. */
  line?: number;
  column?: number;
  length?: number;
}

export interface Port {
  name: string;
  type: string;
  attributes: string;
  location: number | null;
}

export interface EntryPoint {
  stage: 'vertex' | 'fragment' | 'compute';
  name: string;
  inputs: Port[];
  outputs: Port[];
  resources: Port[];
  workgroupSize: number[];
  glsl: { Ok: string } | { Err: string };
}

export interface Probed<Words = string> {
  reading: Facts<Words>;
  vertex: number | null;
  at: [number, number] | null;
}

export interface Spread {
  median: number;
  low: number;
  high: number;
}

export interface Round {
  frameMs: number | null;
  cpuMs: number | null;
  gpuMs: number | null;
  void: boolean;
}

export type Verdict = 'faster' | 'slower' | 'unclear';

/** The rounds of one contender, and what they come to. */
export interface Timing {
  side: string;
  settings: Settings;
  conditions: {
    draws: number;
    primitives: number;
    size: [number, number];
    samples: number[];
    formats: string[];
    framesPerRound: number;
    /** How long the browser took to say that an idle GPU was idle. */
    drainMs: number;
  };
  frame: Spread | null;
  cpu: Spread | null;
  gpu: Spread | null;
  rounds: Round[];
}

export interface Progress {
  signal?: AbortSignal;
  /** From 0 to 1. */
  onProgress?: (share: number) => void;
}

export interface PassReport {
  name: string;
  attachments: { depth: boolean; format: string; size: [number, number]; samples: number; loaded: boolean }[];
  /** In the forward pass, a model's textures by their format on the device. `bytes` counts their mips. */
  maps: { format: string; count: number; bytes: number }[];
  pipelines: {
    label: string;
    surface: string[];
    javascript: string;
    rust: string;
    wgsl: [name: string, source: string][];
    stages: StageReport[];
    lines: Line[];
    webgl2: Line[];
  }[];
}

export interface StageReport {
  stage: 'vertex' | 'fragment' | 'compute';
  /** An index into `wgsl`. */
  module: number;
  entryPoint: string | null;
  constants: [string, number][];
}

/** A line of code, and the descriptor's field that it is about. */
export interface Line {
  field: string;
  code: string;
}

/** What became of one primitive at one pixel. Colours are sRGB, out of 255. */
export interface HistoryEntry {
  pass: string;
  pipeline: string;
  surface: string[];
  instance: number;
  primitive: number;
  fate: string;
  /** The descriptor field that decided its fate. */
  field: string;
  /** What its fragment stage returned, as `[r, g, b, a]`. */
  color: number[] | null;
  /** The samples that it covers, as a mask. Bit 0 is the top one, or the only one. */
  samples: number;
  /** Those of them that passed every test. */
  samplesPassed: number;
  /** Its depth at the first of the samples that got furthest. `null` if it left no fragment to test. */
  depth: number | null;
  /** What the depth buffer held at that sample. Both are `null` in a pass with no depth. */
  depthBefore: number | null;
  /** The pixel on show, as `[r, g, b]`, had the pass ended with this primitive. */
  after: number[];
}

/** What became of one draw, from its call to the picture. */
export interface DrawDiagnosis {
  pass: string;
  pipeline: string;
  /** Its name in its pass. A lesson's draw of the scene may take many calls, and several pipelines. */
  draw: string;
  /** With more than one, the counts of fragments are of samples. */
  sampleCount: number;
  /** False if time ran out before its turn. Its counts and its cause are then `null`. */
  isFollowed: boolean;
  /** Each is `null` where it could not be measured. */
  counts: {
    /** These four are of primitives. */
    submitted: number | null;
    /** Nothing of them is inside the clip volume. */
    clipped: number | null;
    /** They have no area. In a draw that has no fragment at all, so do those that fall between samples. */
    degenerate: number | null;
    culled: number | null;
    /** What the rasteriser made of the rest: the sum of `discarded`, `failed` and `written`. */
    fragments: number | null;
    discarded: number | null;
    /** The sum of the next three. */
    failed: number | null;
    masked: number | null;
    failedStencil: number | null;
    failedDepth: number | null;
    /** They passed every test, whatever the write masks and blending then made of them. */
    written: number | null;
  };
  /** `null` where the draw shows. */
  cause: { fate: string; field: string; message: string } | null;
}

export interface Facts<Words = string> {
  columns: string[];
  rows: { name: Words; cells: (number | null)[]; current: boolean }[];
  notes: Words[];
}

/** Where a measurement was made, and a row for each of its rounds. */
export interface Measured {
  backend: 'webgpu' | 'webgl2';
  adapter: string;
  model: string | null;
  date: string;
  browser: string;
  csv: string;
}

export interface Sweep extends Measured {
  settings: Settings;
  /** A verdict is of `uniform` against `override`. */
  steps: { variants: number; times: Record<string, Timing>; verdict: Verdict }[];
  crossover: number | null;
}

export interface ChangeCost {
  level: string;
  change: Spread | null;
  frame: Spread | null;
  drainMs: number;
}

export interface Benchmark extends Pick<Measured, 'date' | 'browser' | 'csv'> {
  mode: 'same' | 'best';
  overheadObjects: number;
  /** Why a back end, or the figure's own case, is left out. */
  missing: string[];
  /** A verdict is of WebGPU's frame time against WebGL2's. */
  cases: {
    name: string;
    objects: number | null;
    model: string | null;
    results: Partial<Record<Measured['backend'], Timing>>;
    verdict: Verdict;
  }[];
  sides: (Pick<Measured, 'backend' | 'adapter'> & {
    features: Record<string, boolean | number>;
    downloadBytes: number | null;
    costs: Record<string, Spread | null>;
    samples: Record<string, Timing>;
  })[];
  checks: { id: string; status: 'passed' | 'failed' | 'unknown'; found: string[] }[];
  failedChecks: string;
}

export interface Decision extends Pick<Benchmark, 'date' | 'browser' | 'csv' | 'missing' | 'checks' | 'failedChecks'> {
  model: string | null;
  /** The time that a frame may take. */
  budgetMs: number;
  /** Those that could draw the figure. `startUp.frame` is the time from asking for a device to a first frame. */
  sides: (Omit<Benchmark['sides'][0], 'costs' | 'samples'> & { figure: Timing; startUp: Timing })[];
  recommendation: {
    choice: 'webgpu' | 'webgl2' | 'either' | 'neither' | 'undecided';
    /** The one that decided comes first. */
    reasons: { key: string; args: [string, number][] }[];
  };
}

export interface Outcome extends Measured {
  sides: [Timing, Timing];
  verdict: Verdict;
  medians: [number, number] | null;
  rounds: { onGpuTimer: boolean; milliseconds: [number, number][] };
}

export interface PassStats {
  name: string;
  draws: number;
  primitives: number;
  pipelineSwitches: number;
  bindGroupSwitches: number;
  gpuMs: number | null;
  once: boolean;
}

export interface Stats {
  passes: PassStats[];
  cpuMs: number;
  shadedFragments: number | null;
  coveredPixels: number | null;
  overdraw: number | null;
  pipelines: number;
  gpuBytes: number;
}
