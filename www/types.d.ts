import type * as Exports from '../pkg/pipeline_lab.js';
import type { Problem, Value } from './api.js';

export type * from './api.js';

export type Wasm = typeof Exports;
export type Figure = Exports.Figure;
export type Backend = 'webgpu' | 'webgl2';
export type Role = Backend | 'webgpu-models' | 'webgpu-course';

/** A key of the locale files, and the values to put in its text. Rust throws these. */
export interface Message {
  key: string;
  args: [string, unknown][];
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

export interface Label {
  at: [number, number];
  number: number | null;
  clockwise: boolean | null;
  key: string | null;
}

export interface ImageFile {
  name: string;
  size: [number, number];
  scale: number;
  blob: Blob;
}

/** A compressed part of a model. Its twin is in src/import/compression.rs. */
export type Decoding =
  | { decoder: 'meshopt'; view: number; count: number; stride: number; mode: string; filter: string | null }
  | { decoder: 'draco'; indices: number | null; attributes: Record<'accessor' | 'id' | 'componentType' | 'width', number>[] };

export type Decode = (model: Exports.Import, decoding: Decoding, bytes: Uint8Array) => void;

export interface Imported {
  /** Its head, and then its blocks. */
  scene: Uint8Array[];
  images: ImageFile[];
  notices: Message[];
  /** Whether it is worth levels of detail. */
  isLarge: boolean;
}

export interface Decoded {
  /** Of each image, from the top down. One that could not be decoded has none. */
  strips: ImageBitmap[][];
  notices: Message[];
}

/** It holds nothing of a device, so it outlives one. */
export interface Model extends Imported {
  /** Its images, in a worker, with none larger than `maxSide`. */
  decode(maxSide: number, signal?: AbortSignal): Promise<Decoded>;
  levels?: Uint8Array[];
  /** Makes `levels`. It can be called once. */
  simplify(): Promise<void>;
  /** Ends its worker. */
  end(): void;
}
