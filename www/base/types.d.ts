import type * as Exports from '../../pkg/pipeline_lab.js';
import type * as Api from '../element/api.js';
import type { EntryPoint, Problem, Progress, Schema, Settings, StageReport, Stats, Value } from '../element/api.js';
import type { Text } from './text.js';

export type * from '../element/api.js';

export type Wasm = typeof Exports;
export type Figure = Exports.Figure;
export type Device = import('../runtime/devices.js').Device;
export type Backend = 'webgpu' | 'webgl2';
export type ModelSource = Parameters<Api.Members['load']>[0];

/** The states of runtime/lifecycle.js. */
export type State =
  | 'idle' // Nothing has asked for it yet.
  | 'connecting' // It waits for the renderer and a device.
  | 'uploading' // A model is on its way to the device.
  | 'compiling' // A shader is being checked, or pipelines compiled.
  | 'refining' // A model's levels of detail are on their way to the device.
  | 'loading' // It can draw, and the model of `src` is still being read.
  | 'running'
  | 'sleeping' // It is out of sight or removed, and holds nothing on the device.
  | 'failed';

/** All that the controls and the panels see of a figure. Its promises reject with an `Error` in the reader's language. */
export interface Handle {
  readonly text: Text;
  /** It stays the same object until the lesson or its subject changes, though a frame may replace its `controls`. There is none while the figure cannot run. */
  readonly lesson: LessonOutline | undefined;
  readonly status: Partial<Status> & {
    state: State;
    revision: number;
    resets: number;
    finishedMeasurements: number;
    isVisible: boolean;
    backend?: Backend;
    model?: { source: ModelSource; origin: 'page' | 'reader' };
    /** While it is busy: the share that is done, or NaN. */
    progress?: number;
    reports: Report[];
    isAnswerStored: boolean;
    /** Why `state`, `task` or `src` was refused. */
    startFailure?: unknown;
    draft?: { read(): SavedDraft; update(change: DraftChange): void; isStored: boolean };
  };
  readonly annotations: Annotations;
  /** Finished measurements, by lesson and name. They outlive the panels that show them. */
  readonly results: Record<string, Record<string, any>>;
  /** What a measurement that started now would be of. Each of `results` is `{ basis, result }`. */
  readonly basis: Basis;
  /** Where embed.html is, and the element's script from there. */
  readonly home: { folder: URL; module: string };

  /** An open task decides `controls` and `hints`, and leaves out the panels that would give its answer away. */
  attribute(name: string): string | null;
  get(): Settings;
  problems(): BrokenRule[];
  set(changes: Partial<Settings>): Promise<void>;
  /** Applies a fix that the reader has asked for. One that edits their text is kept as if they had typed it. */
  mend(changes: Partial<Settings>): void;
  act(action: Action): void;
  /** The same, but it resolves when the change shows, and rejects if it is refused. */
  perform(action: Action): Promise<void>;
  finish(): Promise<void>;
  /** Resolves when no drag is under way. Counts that no one asked for wait for this, since they draw exact frames. */
  atRest(): Promise<void>;
  reset(): void;
  load(source: ModelSource): Promise<string[]>;
  closeModel(): void;

  /** src/web/renderer/questions.rs lists those that every lesson answers. A lesson may declare more. */
  ask(question: string, args?: unknown): Promise<any>;
  stats(): Promise<Stats>;
  /** With `isCheck`, it only looks for draws of the reader's own that do not show. It rejects once `isStale`. */
  diagnose(options?: { isCheck?: boolean; isStale?: () => boolean }): Promise<Diagnosed[]>;
  /** The same answers, measured once for all who ask until the figure changes. */
  counted<What extends 'stats' | 'diagnose'>(what: What): ReturnType<Handle[What]>;
  measure(name: string, options?: MeasureOptions): Promise<any>;
  /** The one that the page's figures share. */
  device(backend: Backend): Promise<Device>;
  offScreen: OffScreen;
  /** The stored answer to the task of this identity. */
  answerTo(id: string): StoredAnswer | undefined;
  /** The stored answers to the tasks of a series. */
  answersIn(series: string): StoredAnswer[];
  /** It is there while the task is one that a `<lab-task>` opened. */
  taskFromText: TaskFromText | undefined;
  /** Of another `<pipeline-lab>`, or of the figure that a part such as `<lab-task>` is for. */
  handleOf(element: Element): Handle | undefined;
  /** Rejects if naga cannot be loaded, and gives nothing if the job was too much for it. */
  useShaderTools<Job extends 'check' | 'instrument' | 'substitute' | 'frameFormat' | 'translate'>(
    job: Job,
    input: Parameters<Jobs[Job]>[0],
  ): Promise<Awaited<ReturnType<Jobs[Job]>> | undefined>;
  loadModule<Name extends keyof Modules>(name: Name): Promise<Modules[Name] | undefined>;
  /** Shows an error, or with no cause takes it away. */
  report(topic: string, cause: unknown, retry?: () => void): void;

  catchUp(): void;
  moveTo(place: { isVisible: boolean; isRemoved: boolean }): void;
  resize(): void;
  draw(): void;
}

export interface TaskFromText {
  /** The `<lab-task>`. */
  opener: Element;
  /** What the reader had until then. They get it back when the task is closed. */
  before: Api.Snapshot | undefined;
  close(): void;
}

/** Makes a figure that has no element and stores nothing. */
export type OffScreen = (attributes: Record<string, string | null | undefined>, size: () => [number, number]) => Handle;

/** With what was counted for each of the task's limits. */
export interface Judged extends Api.Checked {
  counts: number[];
}

export interface StoredAnswer {
  task: string;
  settings: Settings;
  passed: boolean;
}

/** A draw's diagnosis, with the change of a setting that would mend it. */
export interface Diagnosed extends Api.DrawDiagnosis {
  fix?: [key: string, value: Value] | null;
}

/** What the runtime needs of whatever shows the figure. */
export interface Host {
  isOffScreen?: boolean;
  attribute(name: string): string | null;
  size(): [number, number];
  canvasFor(backend: Backend): HTMLCanvasElement;
  hasEditor(): boolean;
  handleOf(element: Element): Handle | undefined;
  draftIdentity(lesson: string): unknown[];
  /** Tries again what an attribute asks for. */
  restart(attribute: string): void;
  /** Anything may have changed. It is given each new error. */
  onUpdate(error?: Message): void;
  onChange(keys: string[]): void;
  onPlayback(): void;
  /** In motion, the canvas may have fewer pixels than `exactSize`. */
  onDrawn(canvas: HTMLCanvasElement | undefined, exactSize?: [number, number]): void;
  onSleep(): void;
}

/** Each is text that only needs to be compared. `scene` stands for the lesson, the back end and the model. */
export interface Basis {
  scene: string;
  settings: string;
}

export type MeasureOptions = Progress & { perform?: (task: any) => Promise<unknown> } & Record<string, unknown>;

/** `Host`, in src/lessons/measurements.rs. `perform` gives milliseconds, or an object like a `LentWorkload`. */
export interface MeasurementHost {
  ready(): Promise<void>;
  wasDisturbed(): boolean;
  report(share: number): void;
  perform(task: unknown): Promise<unknown>;
}

/** The scripts that load late. */
export interface Modules {
  panels: typeof import('../panels/index.js');
  codemirror: typeof import('../panels/editor/codemirror.js');
  chart: typeof import('../panels/shared/chart.js');
}

/** What a worker can do. */
export interface Jobs {
  import(from: string | [path: string, file: File][], onProgress: (share: number) => void): Promise<Imported>;
  decode(input: { images: ImageFile[]; maxSide: number; compression: string | null }): Promise<Decoded>;
  simplify(input: undefined): Promise<{ levels: Uint8Array[] }>;
  readHandIns(input: { tasks: string[]; files: [path: string, file: Blob][] }): Promise<Gradebook>;
  gradesAsCsv(table: (string | number | null)[][]): Promise<string>;
  loadShaderTools(input: undefined): Promise<void>;
  check(request: Uint8Array): Promise<Uint8Array | undefined>;
  instrument(request: Uint8Array): Promise<string | undefined>;
  substitute(input: [source: string, constants: [string, number][]]): Promise<[before: string, after: string]>;
  frameFormat(input: undefined): Promise<FrameFormat>;
  translate(input: StageReport & { source: string }): Promise<EntryPoint['glsl']>;
}

export interface Report {
  kind: 'error' | 'notice';
  messages: Message[];
  retry?: () => void;
}

export interface ImageFile {
  name: string;
  size: [number, number];
  scale: number;
  isKtx2: boolean;
  blob: Blob;
}

export interface Imported {
  /** Its head, and then its blocks. */
  scene: Uint8Array[];
  images: ImageFile[];
  notices: Message[];
  /** Whether it is worth levels of detail. */
  isLarge: boolean;
}

/** The levels of a KTX2 image, from the largest down: in the device's compressed format, or else in RGBA. */
export interface Mips {
  width: number;
  height: number;
  isCompressed: boolean;
  levels: Uint8Array<ArrayBuffer>[];
}

export interface Decoded {
  /** Each image, as its own mips or as strips from the top down. One that could not be decoded has no strips. */
  decoded: (Mips | ImageBitmap[])[];
  notices: Message[];
}

export type Decode = (model: Exports.Import, decoding: Decoding, bytes: Uint8Array) => void;

// Each of the rest has a twin of the same name in Rust, where its fields are explained.

export interface Message {
  key: string;
  args: [string, unknown][];
}

export interface LessonOutline {
  id: string;
  subject: string;
  controls: Control[];
  experiments: string[];
  panels: string[];
  picturePanel: string | null;
  overlay: string | null;
  panelMeasurements: string[];
  mainPass: string;
  isAboutCode: boolean;
  cures: string[];
  hasTakeHome: boolean;
  hasShader: boolean;
  hasFrame: boolean;
  isWrittenAsFrame: boolean;
  hasLabels: boolean;
  takesModels: boolean;
}

export interface Control {
  key: string;
  textKey: string;
  schema: Schema;
  offer: { widget: 'usual' | 'slider' | 'doubling' | 'angles' | 'typed' | 'bits' | 'lessons' | 'apart'; max?: number };
  featured: boolean;
  absent: Value;
  section: string | null;
  isOfSubject: boolean;
  isOfFrame: boolean;
  isOfViewpoint: boolean;
  affectsTiming: boolean;
}

export interface Status {
  lesson: string;
  subject: string;
  problems: Omit<BrokenRule, 'message'>[];
  experiment: ExperimentStatus | null;
  task: TaskStatus | null;
  drawsModel: boolean;
  isModelSetAside: boolean;
  canMove: boolean;
  canOrbit: boolean;
  isPlaying: boolean;
  isMoving: boolean;
  isMagnified: boolean;
  waitingFor: 'model' | 'shader' | 'pipelines' | null;
  uncheckedProgram: string | null;
  wantsLevels: boolean;
  linkNotices: Message[];
  modelNotices: Message[];
}

export interface TaskStatus {
  id: string;
  series: string | null;
  prompt: string;
  hints: string[];
  hintsLeft: number;
  editable: string[];
  atMost: [count: string, most: number][];
  isHeld: boolean;
  answer: string;
  isPassed: boolean;
  toStore: string;
}

export type TaskAction =
  'restart' | 'showHint' | 'trustLink' | { pass: string } | { poseAsGoal: Settings | null } | { poseAsAnswer: string };

export interface Gradebook {
  rows: { name: string; files: string[]; answers: (number | null)[]; notes: Message[] }[];
  answers: { task: number; settings: string }[];
}

export interface ExperimentStatus {
  id: string;
  isAsDescribed: boolean;
  obstacle: Message | null;
}

export interface Step {
  state: string;
  reset: boolean;
  experiment: string | null;
}

export interface StepStatus {
  isInEffect: boolean;
  obstacle: Message | null;
}

export interface Annotations {
  legend: { name: string; swatches: { color: string; label: string }[] };
  labels: { at: [number, number]; number: number | null; clockwise: boolean | null; key: string | null }[];
  idleKeys: string[];
  unusual: [key: string, value: Value, brief: string][];
  startCode: Code | null;
  shownCode: Code | null;
  imageSources: string[];
  runningCode: Code | null;
}

export type Action =
  | 'runShader'
  | 'showModel'
  | { experiment: string }
  | { task: TaskAction }
  | { orbit: [number, number] }
  | { pan: [number, number] }
  | { zoom: number }
  | { freezeCulling: boolean };

export interface BrokenRule extends Problem {
  fix: [string, Value][];
  spec: string | null;
  awaitsReader: boolean;
  diagnostic?: { subject?: string; reason?: string; path?: string; args?: Message['args']; place: Place | null };
}

export interface Place {
  line: number;
  column: number;
  length: number;
}

export interface PendingProgram {
  id: string;
  code: Code;
  request: Uint8Array;
  isBuiltIn: boolean;
  images: string[];
}

/** A shader alone, or with its frame. */
export type Code = string | { shader: string; frame: string };
export type TextKey = 'shader' | 'frame';

export interface FrameFormat {
  shape: Shape;
  /** The words that feed a uniform. */
  feeds: string[];
  canvas: string;
}

export type Shape =
  | 'boolean'
  | 'text'
  | 'any'
  | {
      object?: { key: string; shape: Shape; default: Value }[];
      map?: [Shape];
      list?: [Shape];
      either?: [Shape, Shape];
      choice?: string[];
      nameIn?: string[];
    };

export interface SavedDraft {
  history: { text: Code; time: number | null }[];
  suspect: Code | null;
}

export type DraftChange =
  | { type: { text: Code; previous?: Code; start: Code; time: number } }
  | { discard: Code }
  | { suspect: Code }
  | { trust: Code };

export type Decoding =
  | { decoder: 'meshopt'; view: number; count: number; stride: number; mode: string; filter: string | null }
  | {
      decoder: 'draco';
      indices: number | null;
      attributes: Record<'accessor' | 'id' | 'componentType' | 'width', number>[];
    };
