import type * as Exports from '../pkg/pipeline_lab.js';

export type Wasm = typeof Exports;
export type Figure = Exports.Figure;
export type Backend = 'webgpu' | 'webgl2';
export type Role = Backend | 'webgpu-course' | 'import' | 'shaders';

/** A key of the locale files, and the values to put in its text. Rust throws these. */
export interface Message {
  key: string;
  args: [string, unknown][];
}

export type Value = null | boolean | number | string | number[];
export type Settings = Record<string, Value>;

export interface Schema {
  type: 'boolean' | 'integer' | 'number' | 'choice' | 'vector' | 'color' | 'text';
  default: Value;
  values?: Value[];
  min?: number;
  max?: number;
  nullable?: boolean;
}

export interface Control {
  key: string;
  offer: { widget: 'usual' | 'slider' | 'doubling' | 'angles' | 'typed' | 'bits' | 'apart'; max?: number };
  featured: boolean;
  /** What `null` stands for. */
  absent: Value;
  section: string | null;
  /** The scenes that it applies to; empty for all. */
  scenes: string[];
}

export interface Problem {
  rule: string;
  keys: string[];
  message: string;
  /** Where in the shader, from 1. */
  line?: number;
  column?: number;
}

/** A problem with what the page needs to help with it. */
export interface BrokenRule extends Problem {
  fix: [string, Value][];
  spec: string | null;
  diagnostic?: { subject: string; reason: string; place: Place | null };
}

export interface Place {
  line: number;
  column: number;
  length: number;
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
  frameMs: number;
  cpuMs: number;
  gpuMs: number | null;
  void: boolean;
}

export type Verdict = 'faster' | 'slower' | 'unclear';

/** The rounds of one contender, and what they come to. */
export interface Timing {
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

export interface HistoryEntry {
  pipeline: string;
  surface: string[];
  instance: number;
  primitive: number;
  fate: string;
  field: string;
  color: number[] | null;
}

export interface Label {
  at: [number, number];
  number: number | null;
  clockwise: boolean | null;
  key: string | null;
}

export interface Facts<Words = string> {
  columns: string[];
  rows: { name: Words; cells: (number | null)[]; current: boolean }[];
  notes: Words[];
}

export interface Outcome {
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
  pipelines: number;
  gpuBytes: number;
}

export interface ImageFile {
  name: string;
  size: [number, number];
  scale: number;
  blob: Blob;
}

/** What the importer makes. It holds nothing of a device, so it outlives one. */
export interface Model {
  scene: Uint8Array;
  images: ImageFile[];
  notices: Message[];
}
