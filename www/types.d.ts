import type * as Exports from '../pkg/pipeline_lab.js';

export type Wasm = typeof Exports;
export type Figure = Exports.Figure;
export type Backend = 'webgpu' | 'webgl2';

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
  offer: { widget: 'usual' | 'slider' | 'doubling' | 'angles'; max?: number };
  featured: boolean;
}

export interface Problem {
  rule: string;
  keys: string[];
  message: string;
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
