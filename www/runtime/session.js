// All that the element, the controls and the panels may ask of a figure. `Handle`, in base/types.d.ts, describes it.
import { answerTo, answersIn } from '../base/answers.js';
import { codeOf } from '../base/code.js';
import { asMessage, ignore, message } from '../base/message.js';
import { chooseDevice } from './devices.js';
import { Language } from './language.js';
import { Lifecycle, isOfSettings } from './lifecycle.js';
import { Measurements } from './measurements.js';
import { HOME, loadModule } from './parts.js';
import { explainProblem } from './problems.js';
import { basisOf } from './rounds.js';
import { useShaderTools } from './shader.js';
import { statusOf } from './status.js';
import { fillStyleSheet } from './style-sheet.js';

/** @import { BrokenRule, Code, Handle, Host, ModelSource, Settings, Snapshot, Step, StepStatus } from '../base/types.js' */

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
  /** @type {Handle['taskFromText']} */
  taskFromText;

  #host;
  #life;
  #language;
  #measurements;
  /** @type {Promise<void> | undefined} */
  #ready;
  #loadingModules = 0;
  /** @type {{ revision: number, annotations: Handle['annotations'] } | undefined} */
  #annotated;

  /** @param {Omit<Host, 'restart'>} host */
  constructor(host) {
    this.#host = host;
    this.#life = new Lifecycle({
      ...host,
      restart: (attribute) => this.follow(attribute),
      prepare: fillStyleSheet,
      explain: (cause) => this.text.error(cause).message,
      onUpdate: (error) => {
        if (this.#life.connection.device) this.#language.addLessons(this.#life.connection.device.wasm);
        host.onUpdate(error);
      },
    });
    this.#language = new Language(this.#life.reports, host.onUpdate);
    this.#measurements = new Measurements(this.#life, {
      use: (work, needs) => this.#use(work, needs),
      text: () => this.text,
      onFinished: () => host.onUpdate(),
    });
  }

  get text() {
    return this.#language.text;
  }

  get lesson() {
    return this.#life.reports.errorOf('device') ? undefined : this.#life.contents.lesson;
  }

  get status() {
    const isDownloading = this.#loadingModules > 0 || this.#language.isLoading;
    return { ...statusOf(this.#life, isDownloading), finishedMeasurements: this.#measurements.finishedCount };
  }

  get results() {
    return this.#measurements.results;
  }

  /** @returns {Handle['annotations']} */
  get annotations() {
    const { figure } = this.#life;
    const { revision } = this.#life.contents;
    if (this.#annotated?.revision !== revision) this.#annotated = { revision, annotations: figure.annotations() };
    return this.#annotated.annotations;
  }

  /** Reading it starts the figure. */
  get ready() {
    this.#ready ??= this.#use(async (_, device) => {
      this.#life.draw();
      const error = this.#life.reports.errorOf('state') ?? this.#life.model.srcFailure;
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
    if (attribute === 'task') this.taskFromText = undefined;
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
  atRest = () => this.#life.atRest();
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
    const hasHints = this.attribute('hints') !== 'off';
    const problems = this.#life.contents.lesson ? this.#read(() => this.#life.status?.problems) : [];
    return (problems ?? []).map((problem) => explainProblem(problem, this.text, hasHints));
  }

  /** @type {Handle['set']} */
  set = (changes) => this.#change((figure) => figure.set(changes));

  /** @type {Handle['mend']} */
  mend(changes) {
    const { draft } = this.#life.contents;
    this.set(changes).catch(ignore);
    if (!('frame' in changes) || !this.#host.hasEditor()) return;
    const start = /** @type {Code} */ (this.annotations.startCode);
    draft?.update({ type: { text: codeOf(this.get()), start, time: Date.now() } });
  }

  /** @type {Handle['act']} */
  act(action) {
    const { draft, lesson } = this.#life.contents;
    const suspect = action === 'runShader' && draft?.read().suspect;
    if (suspect) draft?.update({ trust: suspect });
    if (lesson) this.perform(action).catch(ignore);
  }

  /** @type {Handle['perform']} */
  perform = (action) => this.#change((figure) => figure.act(action));

  /** @param {Step} step */
  takeStep(step) {
    this.taskFromText?.close();
    return this.#change((figure) => figure.act({ step }));
  }

  /** @type {(step: Step) => StepStatus} Throws what is wrong with the step. */
  stepStatus = (step) => this.#read((figure) => figure.stepStatus(step));

  reset() {
    if (this.#life.status?.task) {
      this.#life.contents.resets++;
      return this.act({ task: 'restart' });
    }
    this.#life.contents.draft?.update({ discard: codeOf(this.get()) });
    this.#life.follow('state');
  }

  /** @returns {Snapshot} */
  save() {
    if (this.taskFromText?.before) return this.taskFromText.before;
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
    this.#life.model.close();
    this.follow('src');
  }

  /** @type {Handle['ask']} */
  ask(question, args = null) {
    return this.#use((figure) => figure.ask(question, args), question === 'capture' ? 'everything' : 'src');
  }

  stats = () => this.#measurements.stats();
  /** @type {Handle['diagnose']} */
  diagnose = (options) => this.#measurements.diagnose(options);
  /** @type {Handle['counted']} */
  counted = (what) => this.#measurements.counted(what);
  /** @type {Handle['measure']} */
  measure = (name, options) => this.#measurements.measure(name, options);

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
      isOpen: id === this.#life.contents.lesson?.id,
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
