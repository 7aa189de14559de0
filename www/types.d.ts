import type * as Exports from '../pkg/pipeline_lab.js';

export type Wasm = typeof Exports;
export type Figure = Exports.Figure;
export type Backend = 'webgpu' | 'webgl2';
export type Role = Backend | 'webgpu-course' | 'import';

/** A key of the locale files, and the values to put in its text. Rust throws these. */
export interface Message {
  key: string;
  args: [string, unknown][];
}

export type Value = null | boolean | number | string | number[];
export type Settings = Record<string, Value>;

export interface Schema {
  type: 'boolean' | 'integer' | 'number' | 'choice' | 'vector' | 'color';
  default: Value;
  values?: Value[];
  min?: number;
  max?: number;
  nullable?: boolean;
}

export interface Control {
  key: string;
  offer: { widget: 'usual' | 'slider' | 'doubling' | 'angles' | 'typed' | 'bits'; max?: number };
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
}

/** A problem with what the page needs to help with it. */
export interface BrokenRule extends Problem {
  fix: [string, Value][];
  spec: string | null;
}

export interface PassReport {
  name: string;
  attachments: { depth: boolean; format: string; size: [number, number]; samples: number; loaded: boolean }[];
  pipelines: { label: string; surface: string[]; javascript: string; rust: string; wgsl: [string, string][] }[];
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
  verdict: 'faster' | 'slower' | 'unclear';
  medians: [number, number] | null;
  rounds: { onGpuTimer: boolean; milliseconds: [number, number][] };
}

export interface PassStats {
  name: string;
  draws: number;
  primitives: number;
  pipelineSwitches: number;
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
