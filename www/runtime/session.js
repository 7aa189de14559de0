// All that the element, the controls and the panels may ask of a figure. `Handle`, in base/types.d.ts, describes it.
import { answerTo, answersIn } from '../base/answers.js';
import { codeOf } from '../base/code.js';
import { cached, stalls } from '../base/download.js';
import { asMessage, ignore, message } from '../base/message.js';
import { chooseDevice } from './devices.js';
import { Language } from './language.js';
import { Lifecycle, isOfSettings } from './lifecycle.js';
import { basisOf, measure } from './measure.js';
import { HOME, loadModule, loadStyles } from './parts.js';
import { undisturbed } from './player.js';
import { useShaderTools } from './shader.js';

/** @import { BrokenRule, Code, Handle, Host, ModelSource, Settings, Snapshot, Step, StepStatus } from '../base/types.js' */

/** A strict content security policy forbids `<style>`, and allows an adopted sheet. A server or an old browser has none. */
export const styleSheet = globalThis.document?.adoptedStyleSheets && new CSSStyleSheet();
const fillStyleSheet = cached(async () => styleSheet.replaceSync(await loadStyles()));
// At once, since a figure has no size without it, and all would seem to be in view.
if (styleSheet) fillStyleSheet(undefined).catch(ignore);

/** @type {import('../base/types.js').OffScreen} */
export function offScreen(attributes, size) {
  /** @type {Session} */
  const session = new Session({
    isOffScreen: true,
    attribute: (name) => attributes[name] ?? null,
    size,
    canvasFor: () => document.createElement('canvas'),
    hasEditor: () => false,
    handleOf: () => session,
    draftIdentity: () => [],
    ...{ onUpdate: ignore, onChange: ignore, onPlayback: ignore, onDrawn: ignore, onSleep: ignore },
  });
  session.speak(attributes.lang ?? 'en');
  return session;
}

/** @implements {Handle} */
export class Session {
  home = HOME;
  useShaderTools = useShaderTools;
  answerTo = answerTo;
  answersIn = answersIn;
  /** @type {Handle['offScreen']} */
  offScreen = (attributes, size) => offScreen({ lang: this.text.language, ...attributes }, size);
  /** @type {Handle['closeTask']} */
  closeTask;
  /** @type {Snapshot | undefined} What the reader had before a `<lab-task>` opened its task. They get it back afterwards. */
  beforeTask;
  /** @type {Handle['results']} */
  results = {};

  #host;
  #life;
  #language;
  /** @type {Promise<void> | undefined} */
  #ready;
  #loadingModules = 0;
  #finishedMeasurements = 0;
  /** @type {{ revision: number, annotations: Handle['annotations'] } | undefined} */
  #annotated;
  /** @type {{ revision: number, stats?: any, diagnose?: any } | undefined} */
  #counted;

  /** @param {Omit<Host, 'restart'>} host */
  constructor(host) {
    this.#host = host;
    this.#life = new Lifecycle({
      ...host,
      restart: (attribute) => this.follow(attribute),
      prepare: () => fillStyleSheet(undefined),
      explain: (cause) => this.text.error(cause).message,
      onUpdate: (error) => {
        if (this.#life.device) this.#language.addLessons(this.#life.device.wasm);
        host.onUpdate(error);
      },
    });
    this.#language = new Language(this.#life.reports, host.onUpdate);
  }

  get text() {
    return this.#language.text;
  }

  get lesson() {
    return this.#life.reports.errorOf('device') ? undefined : this.#life.lesson;
  }

  /** What the lifecycle has come to. */
  get status() {
    const { state, revision, resets, status, device, model, incoming, progress, isVisible, draft, reports } =
      this.#life;
    const isBusy = Boolean(incoming) || ['connecting', 'uploading'].includes(state);
    const isWaiting = isBusy || state === 'compiling' || this.#loadingModules > 0 || this.#language.isLoading;
    const stalled = isWaiting ? [...stalls.urls].slice(0, 1).map((url) => message('download.stalled', { url })) : [];
    return {
      ...status,
      state,
      revision,
      resets,
      finishedMeasurements: this.#finishedMeasurements,
      isVisible,
      draft,
      isAnswerStored: Boolean(this.#life.answer?.isStored),
      startFailure: reports.errorOf('state', 'task') ?? this.#life.srcFailure,
      backend: reports.errorOf('device') ? undefined : device?.backend,
      model: model && { source: model.source, origin: model.origin },
      progress: isBusy ? progress : undefined,
      reports: [...reports.all, ...stalled.map((it) => ({ kind: /** @type {const} */ ('notice'), messages: [it] }))],
    };
  }

  /** @returns {Handle['annotations']} */
  get annotations() {
    const { figure, revision } = this.#life;
    if (this.#annotated?.revision !== revision) this.#annotated = { revision, annotations: figure.annotations() };
    return this.#annotated.annotations;
  }

  /** Reading it starts the figure. */
  get ready() {
    this.#ready ??= this.#use(async (_, device) => {
      this.#life.draw();
      const error = this.#life.reports.errorOf('state') ?? this.#life.srcFailure;
      if (error) throw error;
      await device.gpu.finish();
    });
    // The figure shows the cause, so a page need not handle it.
    this.#ready.catch(ignore);
    return this.#ready;
  }

  /** @type {Handle['attribute']} */
  attribute = (name) => {
    const [written, task] = [this.#host.attribute(name), this.#life.status?.task];
    if (!task) return written;
    if (name === 'controls') return task.editable.join(' ');
    if (name === 'panels') return (written ?? '').replace(/\b(text|experiments)\b/g, '');
    return name === 'hints' ? 'off' : written;
  };

  /** @param {string} attribute One of those that say what is drawn has changed. */
  follow(attribute) {
    if (attribute === 'task') this.closeTask = undefined;
    this.#life.follow(attribute);
    if (!this.#ready || isOfSettings(attribute)) return;
    // In a microtask, by when the page has set the attributes that go with this one.
    this.#ready = undefined;
    queueMicrotask(() => this.ready);
  }

  /** @param {string} tag */
  speak(tag) {
    this.#language.choose(tag);
  }

  /** @type {Handle['moveTo']} */
  moveTo(place) {
    this.#life.moveTo(place);
    if (place.isVisible) void this.ready;
  }

  catchUp = () => this.#life.catchUp();
  resize = () => this.#life.resize();
  draw = () => this.#life.draw();
  finish = () => this.#use((_, device) => device.gpu.finish());

  /** @returns {Settings} */
  get() {
    return this.#read((figure) => figure.get());
  }

  schema() {
    const { controls } = this.#read((figure) => figure.outline());
    return Object.fromEntries(controls.map((/** @type {any} */ { key, schema }) => [key, schema]));
  }

  /** @returns {BrokenRule[]} */
  problems() {
    const { text } = this;
    const hasHints = this.attribute('hints') !== 'off';
    const problems = this.#life.lesson ? this.#read(() => this.#life.status?.problems) : [];
    return (problems ?? []).map((problem) => {
      const { place, path, args = [], ...words } = problem.diagnostic ?? {};
      // A few rules speak of a lesson's own fields, and have other words for a frame.
      const inFrame = (/** @type {string} */ key) => problem.keys.at(-1) === 'frame' && text.find(key) && key;
      const rule = inFrame(`ruleInFrame.${problem.rule}`) || `rule.${problem.rule}`;
      const fix = inFrame(`fixInFrame.${problem.rule}`) || `fix.${problem.rule}`;
      const keys = [place && 'shader.place', path && 'sandbox.path', rule, hasHints && fix];
      const values = { key: path ?? problem.keys.at(-1), ...place, ...words, ...Object.fromEntries(args) };
      const sentences = keys.flatMap((key) => (key && text.find(key) ? [text.of(key, values)] : []));
      return { ...problem, message: sentences.join(' ') };
    });
  }

  /** @type {Handle['set']} */
  set = (changes) => this.#change((figure) => figure.set(changes));

  /** @type {Handle['mend']} */
  mend(changes) {
    const { draft } = this.#life;
    this.set(changes).catch(ignore);
    if (!('frame' in changes) || !this.#host.hasEditor()) return;
    const start = /** @type {Code} */ (this.annotations.startCode);
    draft?.update({ type: { text: codeOf(this.get()), start, time: Date.now() } });
  }

  /** @type {Handle['act']} */
  act(action) {
    const { draft, lesson } = this.#life;
    const suspect = action === 'runShader' && draft?.read().suspect;
    if (suspect) draft?.update({ trust: suspect });
    if (lesson) this.perform(action).catch(ignore);
  }

  /** @type {Handle['perform']} */
  perform = (action) => this.#change((figure) => figure.act(action));

  /** @param {Step} step */
  takeStep(step) {
    this.closeTask?.();
    return this.#change((figure) => figure.act({ step }));
  }

  /** @type {(step: Step) => StepStatus} Throws what is wrong with the step. */
  stepStatus = (step) => this.#read((figure) => figure.stepStatus(step));

  reset() {
    if (this.#life.status?.task) {
      this.#life.resets++;
      return this.act({ task: 'restart' });
    }
    this.#life.draft?.update({ discard: codeOf(this.get()) });
    this.#life.follow('state');
  }

  /** @returns {Snapshot} */
  save() {
    if (this.closeTask && this.beforeTask) return this.beforeTask;
    return { ...this.#read((figure) => figure.save()), results: this.results[`${this.lesson?.id}`] ?? {} };
  }

  /** @param {Snapshot} snapshot */
  restore(snapshot) {
    return this.#change((figure) => {
      figure.act({ restore: snapshot });
      this.results[snapshot.lesson] = { ...snapshot.results, ...this.results[snapshot.lesson] };
    });
  }

  /** @param {ModelSource} source */
  async load(source) {
    if (this.#life.status?.task) throw this.text.error(message('task.isOpen'));
    const notices = await this.#worded(this.#life.load(source).finally(() => this.#language.settled));
    return notices.map((notice) => this.text.tell(notice));
  }

  /** Takes away the model that the reader opened. */
  closeModel() {
    this.#life.closeModel();
    this.follow('src');
  }

  /** @type {Handle['ask']} */
  ask(question, args = null) {
    return this.#use((figure) => figure.ask(question, args), question === 'capture' ? 'everything' : 'src');
  }

  /** @type {Handle['stats']} */
  stats = () => this.#undisturbed((figure) => figure.ask('stats', null));

  /** @type {Handle['diagnose']} */
  async diagnose({ isCheck = false, isStale = () => false } = {}) {
    const instrument = (/** @type {Uint8Array} */ request) => useShaderTools('instrument', request);
    /** @type {any[]} */
    const draws = await this.#undisturbed((figure) => figure.ask('diagnose', { instrument, isCheck, isStale }));
    return draws.map(({ cause, ...draw }) => ({
      ...draw,
      cause: cause && { fate: cause.fate, field: cause.field, message: this.text.tell(cause.message) },
      fix: cause?.fix,
    }));
  }

  /** @type {Handle['counted']} */
  counted(what) {
    const { revision } = this.#life;
    if (this.#counted?.revision !== revision) this.#counted = { revision };
    const kept = this.#counted;
    kept[what] ??= this[what]().catch((cause) => (delete kept[what], Promise.reject(cause)));
    return kept[what];
  }

  /** @type {Handle['measure']} */
  measure = (name, options = {}) =>
    this.#undisturbed(async (_, device) => {
      const lesson = `${this.lesson?.id}`;
      const finished = await measure(this.#life, device, name, options);
      // A copy, since the caller may change what it is given.
      (this.results[lesson] ??= {})[name] = structuredClone(finished);
      this.#finishedMeasurements++;
      this.#host.onUpdate();
      return finished.result;
    });

  get basis() {
    return this.#read(() => basisOf(this.#life));
  }

  /** @type {Handle['device']} */
  device = async (backend) => (await this.#worded(chooseDevice(backend))).device;

  /** @type {Handle['handleOf']} */
  handleOf = (element) => this.#host.handleOf(element);

  async lessons() {
    await this.#use(ignore, 'picture').catch((cause) => this.#language.lessons.length || Promise.reject(cause));
    const { text } = this;
    return this.#language.lessons.map(({ id, chapter }) => ({
      id,
      title: text.of(`lesson.${id}.title`),
      chapter: text.of(`chapter.${chapter}`),
      isOpen: id === this.#life.lesson?.id,
    }));
  }

  /** @type {Handle['loadModule']} */
  async loadModule(name) {
    this.#loadingModules++;
    try {
      return await this.#worded(loadModule(name));
    } finally {
      this.#loadingModules--;
      this.#host.onUpdate();
    }
  }

  /** @type {Handle['report']} */
  report(topic, cause, retry) {
    if (cause === undefined) this.#life.reports.clear(topic);
    else this.#life.reports.fail(topic, asMessage(cause), retry);
  }

  /** @param {Parameters<Lifecycle['change']>[0]} change */
  async #change(change) {
    // The change itself is made before the first `await`, so `get()` and `draw()` have it at once.
    await this.#worded(this.#life.change(change));
    const { state, status, reports } = this.#life;
    if (state === 'running' || (state === 'sleeping' && status?.waitingFor !== 'shader')) return;
    await this.#use(() => reports.errorOf('shader') && Promise.reject(reports.errorOf('shader')));
  }

  /** @type {<T>(work: Parameters<typeof Lifecycle.prototype.use<T>>[0]) => Promise<T>} */
  async #undisturbed(work) {
    // Waiting first keeps a figure that is still loading from holding the others still.
    await this.#use(ignore, 'everything');
    return undisturbed(() => this.#use(work, 'picture'));
  }

  /** @type {Lifecycle['use']} */
  #use(work, needs) {
    return this.#worded(this.#life.use(work, needs).finally(() => this.#language.settled));
  }

  /** @type {<T>(read: (figure: import('../base/types.js').Figure) => T) => T} */
  #read(read) {
    try {
      return read(this.#life.figure);
    } catch (cause) {
      throw this.text.error(cause);
    }
  }

  /** @type {<T>(work: Promise<T>) => Promise<T>} */
  #worded(work) {
    return work.catch((cause) => Promise.reject(this.text.error(cause)));
  }
}
