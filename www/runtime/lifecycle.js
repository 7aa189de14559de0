// The life of one figure, as a state machine. It is the only code that waits for a device, a model or a compiler.
//
// Rust's figure holds what the reader has, and takes every change at once. After each change, `#nextState` works out
// what is still missing for a picture, and the step of that name fetches it. A step whose state is left is cancelled.
// A step that fails leaves a report, which `#nextState` also reads, so nothing is tried again unless something changes.
import { stalls } from '../base/download.js';
import { asMessage, ignore, isAbort, message } from '../base/message.js';
import { chooseDevice } from './devices.js';
import { Draft } from './draft.js';
import { KeptAnswer } from './kept-answer.js';
import { Model } from './model.js';
import { Player } from './player.js';
import { Reports } from './reports.js';
import { checkShader } from './shader.js';

/** @import { Figure, Host, LessonOutline, ModelSource, State, Status } from '../base/types.js' */
/** @import { Device } from './devices.js' */

/** How long a figure is out of sight and unused before it gives its memory back. */
const SLEEP_AFTER_MS = 1000;
/** From a model's first frame. The simplifier would only slow that. */
const SIMPLIFY_AFTER_MS = 200;
/** Work that has lost this many devices is probably the cause. */
const MAX_ATTEMPTS = 6;

/** @param {State} state Whether a figure in it holds nothing on the device, and not even its canvas. */
const isResting = (state) => state === 'sleeping' || state === 'failed';

/** @param {string} attribute Whether it only says what the settings start as, and so needs no download. */
export const isOfSettings = (attribute) => ['state', 'link', 'task'].includes(attribute);

export class Lifecycle {
  /** @type {State} */
  state = 'idle';
  /** Counts the changes that may alter the picture, other than by playback. */
  revision = 0;
  /** Counts the returns to the attributes' settings. */
  resets = 0;
  reports = new Reports((error) => this.#host.onUpdate(error));
  /** @type {Device | undefined} */
  device;
  /** @type {LessonOutline | undefined} */
  lesson;
  /** @type {Model | undefined} The one that is open. */
  model;
  /** @type {Model | undefined} The one that is being read, to replace it. */
  incoming;
  /** @type {unknown} Why the model that `src` names is not open. */
  srcFailure;
  /** @type {Draft | undefined} */
  draft;
  /** @type {KeptAnswer | undefined} To the task that is open. */
  answer;
  /** The share of `incoming` that has been downloaded, while that is known. */
  progress = NaN;
  isVisible = false;

  #host;
  /** @type {Figure | undefined} It is made with the first device, and lasts until the back end changes. */
  #figure;
  /** @type {Status | undefined} */
  #status;
  /** @type {HTMLCanvasElement | undefined} */
  #canvas;
  /** @type {{ target: unknown, cancel: AbortController } | undefined} The step that is under way. */
  #step;
  /** Resolves when anything here may have changed. */
  #progressed = Promise.withResolvers();
  /** Attributes that have changed. They are followed together, so that a page may set them in any order. */
  #due = new Set(['lesson', 'src']);
  /** @type {((figure?: Figure) => void)[]} Changes that were asked for before there was a figure. */
  #early = [];
  #connectedAs = '';
  #draftName = '';
  #hasDrawn = false;
  #users = 0;
  /** Of steps on a device, since one last ended with the device alive. */
  #attempts = 0;
  #isDrowsy = false;
  #isRemoved = false;
  #sleepTimer = 0;
  /** @type {{ device?: Device, stop: AbortController } | undefined} */
  #listening;

  #player = new Player({
    isVisible: () => this.isVisible,
    isMoving: () => Boolean(this.status?.isMoving),
    advance: (seconds) => {
      this.#figure?.act({ advance: seconds });
      this.#host.onPlayback();
    },
    figure: () => (this.#canDraw() ? this.#figure : undefined),
    onDrawn: (exactSize) => {
      this.#hasDrawn = true;
      this.#host.onDrawn(this.#canvas, exactSize);
      return Number(this.#canvas?.width) < exactSize[0];
    },
  });

  /** @param {Host & { prepare: () => Promise<void>, explain: (cause: unknown) => string }} host */
  constructor(host) {
    this.#host = host;
  }

  /** The figure, once it follows the attributes. Throws why there is none. */
  get figure() {
    this.catchUp();
    if (this.#figure && this.lesson) return this.#figure;
    throw this.reports.errorOf('lesson', 'device') ?? message('figure.notReady');
  }

  /** @returns {Status | undefined} */
  get status() {
    return (this.#status ??= this.#figure?.status());
  }

  /** Why there is no picture, until something changes. */
  get failure() {
    return this.reports.errorOf('device', 'lesson', 'upload');
  }

  /** @param {string} attribute */
  follow(attribute) {
    if (!isOfSettings(attribute)) this.reports.clear('device', 'upload');
    // A reset would undo them anyway.
    if (attribute !== 'src' && attribute !== 'backend') this.#dropEarlyChanges();
    this.#due.add(attribute);
    queueMicrotask(() => this.#advance());
  }

  /** Follows the attributes now, and not in the microtask that `follow` asked for. */
  catchUp() {
    if (this.#figure && this.#due.size) this.#advance();
  }

  /** @param {{ isVisible: boolean, isRemoved: boolean }} place */
  moveTo({ isVisible, isRemoved }) {
    [this.isVisible, this.#isRemoved] = [isVisible, isRemoved];
    if (isVisible) this.#isDrowsy = false;
    this.#advance();
  }

  resize() {
    this.#fit();
    this.#changed();
  }

  /** Draws now if it can. A figure that sleeps is woken first. */
  draw() {
    if (this.state === 'sleeping') this.#isDrowsy = false;
    if (this.state === 'sleeping' || this.#due.size) this.#advance();
    this.#player.draw();
  }

  /**
   * Makes a change of the reader's or the page's: at once if there is a figure, and else as soon as there is one.
   * @param {(figure: Figure) => void} change
   */
  async change(change) {
    if (!this.#figure) {
      const { promise, resolve, reject } = Promise.withResolvers();
      this.#early.push((figure) => (async () => figure && this.change(change))().then(resolve, reject));
      return Promise.all([promise, this.use(ignore, 'picture')]).then(ignore);
    }
    const { figure } = this;
    this.#followAnswer();
    try {
      change(figure);
    } catch (cause) {
      this.reports.fail('settings', cause);
      throw cause;
    }
    this.reports.clear('settings', 'shader');
    this.#noteChange({ isChange: true });
    this.#advance();
  }

  /**
   * Opens a model of the reader's, and gives its notices once it is on show.
   * @param {ModelSource} source
   */
  load(source) {
    return this.#keepAwake(() => {
      const model = this.#import(source, 'reader');
      this.#advance();
      return model.shown.promise;
    });
  }

  /**
   * Starts reading a model, and cancels any earlier one. The figure stays live meanwhile.
   * @param {ModelSource} source
   * @param {Model['origin']} origin
   */
  #import(source, origin) {
    this.incoming?.close();
    const model = (this.incoming = new Model(source, origin));
    [this.progress, this.srcFailure] = [NaN, undefined];
    this.reports.clear('model');
    if (this.lesson) this.#figure?.act('expectModel');
    // `src` counts as older than any call.
    else this.#early[origin === 'page' ? 'unshift' : 'push']((figure) => figure?.act('expectModel'));
    const onProgress = (/** @type {number} */ share) => ((this.progress = share), this.#host.onUpdate());
    model
      .import(onProgress)
      .catch((cause) => this.#refuse(model, cause))
      .finally(() => this.#advance());
    this.#host.onUpdate();
    return model;
  }

  /**
   * Waits until the figure can be used, runs `work`, and runs it again if the device is lost meanwhile.
   * @template T
   * @param {(figure: Figure, device: Device) => T | Promise<T>} work
   * @param {'picture' | 'src' | 'everything'} needs Any picture; the model of `src`; or the last model, with its levels.
   */
  use(work, needs = 'src') {
    return this.#keepAwake(async () => {
      for (let attempt = 0; attempt < MAX_ATTEMPTS; attempt++) {
        while (!this.#has(needs)) await this.#progressed.promise;
        const [figure, device] = [this.figure, /** @type {Device} */ (this.device)];
        this.#fit();
        const outcome = await device.attempt(() => work(figure, device));
        if (outcome) return outcome.result;
      }
      throw message('device.keepsFailing');
    });
  }

  /** @type {<T>(work: () => Promise<T>) => Promise<T>} Starts or wakes the figure for as long as `work` takes. */
  async #keepAwake(work) {
    this.#users++;
    this.#isDrowsy = false;
    if (this.state === 'idle') this.state = 'sleeping';
    try {
      this.#advance();
      return await work();
    } finally {
      this.#users--;
      this.#waitToSleep();
    }
  }

  /** @param {Parameters<Lifecycle['use']>[1]} needs */
  #has(needs) {
    if (this.#figure && this.#due.size) return false;
    if (this.state === 'failed' && this.failure) throw this.failure;
    if (this.state !== 'running') return this.state === 'loading' && needs === 'picture';
    if (needs !== 'everything') return true;
    const awaitsLevels = this.model?.imported?.isLarge && this.status?.wantsLevels && !this.reports.has('levels');
    if (awaitsLevels) this.#simplify();
    return !this.incoming && !awaitsLevels;
  }

  /** @returns {[State, unknown?]} With what its step works on. If that changes, the step starts again. */
  #nextState() {
    const { reports, incoming, model, status } = this;
    const backend = this.#host.attribute('backend') || 'auto';
    if (this.state === 'idle') return ['idle'];
    if (this.#isDrowsy) return ['sleeping'];
    if (reports.errorOf('device')) return ['failed'];
    if (!status || this.device?.isLost || backend !== this.#connectedAs) return ['connecting', backend];
    if (reports.errorOf('lesson')) return ['failed'];
    if (incoming?.imported) return ['uploading', incoming];
    if (reports.errorOf('upload')) return [incoming ? 'loading' : 'failed'];
    if (status.waitingFor === 'model') return ['uploading', model];
    if (status.waitingFor && !reports.has('shader')) return ['compiling', status.uncheckedProgram];
    if (status.wantsLevels && model?.levels && !reports.has('levels')) return ['refining', model];
    return [incoming?.origin === 'page' ? 'loading' : 'running'];
  }

  /** @type {Partial<Record<State, (target: any, signal: AbortSignal) => Promise<unknown>>>} */
  #steps = {
    connecting: (backend, signal) =>
      this.#connect(backend, signal).catch((cause) => this.#fail('device', cause, signal)),
    uploading: (model, signal) =>
      this.#onDevice((figure, device) => this.#upload(model, figure, device, signal)).catch((cause) =>
        model === this.incoming && !signal.aborted ? this.#refuse(model, cause) : this.#fail('upload', cause, signal),
      ),
    compiling: (shader, signal) =>
      this.#onDevice((figure, device) => {
        const { draft } = this;
        return shader === null || !draft
          ? figure.compile()
          : checkShader({ figure, device, draft, signal, explain: this.#host.explain }).then((why) =>
              this.#lackTools(why),
            );
      }).catch((cause) => this.#fail('shader', cause, signal)),
    refining: (model, signal) =>
      this.#onDevice((figure) => figure.uploadLevels(model.levels)).catch(
        (cause) => signal.aborted || this.#lackLevels(cause),
      ),
  };

  #advance() {
    if (this.state !== 'idle') this.#followAttributes();
    const [state, target] = this.#nextState();
    const before = this.state;
    if (state === 'failed') {
      if (this.incoming?.origin === 'reader') this.incoming = void this.incoming.close(this.failure);
      this.#dropEarlyChanges();
    }
    if (state !== before || target !== this.#step?.target) {
      this.#step?.cancel.abort();
      this.#step = undefined;
      this.state = state;
      if (isResting(before) && !isResting(state) && state !== 'connecting') this.#attach();
      this.#enter(target);
      this.#host.onUpdate();
      if (before in this.#steps && (state === 'running' || state === 'loading')) {
        this.#fit();
        this.#player.draw();
      }
    }
    this.#listen();
    this.#player.schedule();
    this.#waitToSleep();
    this.#progressed.resolve(undefined);
    this.#progressed = Promise.withResolvers();
  }

  /** @param {unknown} target */
  #enter(target) {
    if (isResting(this.state)) {
      if (this.state === 'sleeping') this.#host.onSleep();
      else this.#host.onDrawn(undefined);
      this.#figure?.rest();
      this.#status = undefined;
      return this.#player.invalidate();
    }
    // Going back to the last back end must finish connecting too.
    if (this.state === 'connecting') this.#connectedAs = '';
    const run = this.#steps[this.state];
    if (!run) return;
    const step = (this.#step = { target, cancel: new AbortController() });
    // In a later microtask, so that no step calls back into an `#advance` that is still running.
    Promise.resolve().then(async () => {
      if (step === this.#step) await run(target, step.cancel.signal);
      if (step === this.#step) this.#step = undefined;
      this.#changed();
    });
  }

  #dropEarlyChanges() {
    for (const change of this.#early.splice(0)) change(undefined);
  }

  #attach() {
    if (this.device && this.#canvas) this.#figure?.attach(this.device.gpu, this.#canvas);
    this.#status = undefined;
  }

  /** The canvas may have a size that no observer has told of yet. */
  #fit() {
    const size = this.#host.size();
    this.#figure?.resize(...size);
  }

  #followAttributes() {
    const [figure, due] = [this.#figure, this.#due];
    const attribute = (/** @type {string} */ name) => this.#host.attribute(name) ?? '';
    due.delete('backend');
    if (figure && due.has('lesson')) {
      this.#draftName = '';
      this.reports.clear('model', 'tools');
      // A model that one lesson refused may suit the next.
      if (this.srcFailure) due.add('src');
    }
    if (due.delete('src')) {
      if (attribute('src')) this.#import(attribute('src'), 'page');
      else this.closeModel();
    }
    if (!figure || !(due.size || this.#early.length)) return;
    if (due.size) this.#open(figure);
    for (const change of this.#early.splice(0)) change(figure);
  }

  /**
   * Resets the figure to the `lesson`, `state`, `link` and `task` attributes.
   * @param {Figure} figure
   */
  #open(figure) {
    this.#due.clear();
    this.resets++;
    const isFirst = !this.lesson;
    const [lesson, state, link, task] = ['lesson', 'state', 'link', 'task'].map(
      (name) => this.#host.attribute(name) ?? '',
    );
    const { lessonError, stateError, taskError } = figure.open(lesson, state, link, task);
    const opened = !lessonError && !this.#host.isOffScreen && figure.status().task;
    this.answer = opened ? new KeptAnswer(opened) : undefined;
    this.answer?.giveTo(figure);
    if (lessonError) this.lesson = undefined;
    this.reports.clear('lesson', 'state', 'task', 'settings', 'shader');
    if (taskError) this.reports.fail('task', taskError);
    if (lessonError ?? stateError) this.reports.fail(lessonError ? 'lesson' : 'state', lessonError ?? stateError);
    // The state that a figure starts in is not a change.
    if (isFirst) figure.takeChanges();
    this.#noteChange();
  }

  /** Another tab may have stored a newer one. */
  #followAnswer = () => void (this.#figure && this.answer?.giveTo(this.#figure) && this.#changed());

  #changed() {
    this.#noteChange();
    this.#advance();
  }

  /** Tells the page and the view what Rust's figure now has. `isChange` says that `change` is the cause. */
  #noteChange({ isChange = false } = {}) {
    const figure = this.#figure;
    if (!figure) return;
    this.revision++;
    this.#status = undefined;
    if (!this.reports.errorOf('lesson')) this.#followLesson(figure);
    if (this.status?.task) this.answer?.keep(this.status.task);
    this.reports.notify('link', this.status?.linkNotices ?? []);
    this.reports.notify('hiddenModel', this.status?.modelNotices ?? []);
    const keys = figure.takeChanges();
    // An edit shows once it has been checked. Drawing the last picture again would only make that check wait for the GPU.
    const isEdit =
      isChange && keys.length > 0 && keys.every((/** @type {string} */ key) => key === 'shader' || key === 'frame');
    const mayBeDrag = isChange && keys.length > 0 && !keys.includes('playing');
    if (!isEdit || this.status?.waitingFor !== 'shader') this.#player.invalidate({ mayBeDrag });
    if (keys.includes('frame')) this.#followControls(figure);
    this.#host.onUpdate();
    if (keys.length) this.#host.onChange(keys);
  }

  /** @param {Figure} figure */
  #followLesson(figure) {
    const { lesson: id, subject, task } = /** @type {Status} */ (this.status);
    if (id !== this.lesson?.id || subject !== this.lesson.subject)
      this.lesson = /** @type {LessonOutline} */ (figure.outline());
    const name = `${id} ${subject} ${this.#host.attribute('link')} ${task?.id}`;
    if (name === this.#draftName) return;
    this.#draftName = name;
    const identity = this.#host.isOffScreen ? undefined : task ? [task.id] : this.#host.draftIdentity(subject);
    this.draft = this.device && this.lesson.hasShader ? new Draft(this.device.wasm, identity) : undefined;
    // A task's draft is only its history, since the stored answer has the text.
    if (this.draft && !task && this.#host.hasEditor()) figure.act({ openDraft: this.draft.read() });
    this.#status = undefined;
  }

  /** @param {Figure} figure Its frame brings controls of its own. The list is a new one only if they have changed. */
  #followControls(figure) {
    const { controls } = figure.outline();
    if (this.lesson && JSON.stringify(controls) !== JSON.stringify(this.lesson.controls))
      this.lesson.controls = controls;
  }

  /** @type {(backend: string, signal: AbortSignal) => Promise<void>} */
  async #connect(backend, signal) {
    const [{ device, fallback }] = await Promise.all([chooseDevice(backend), this.#host.prepare()]);
    // In dist/, each back end has a renderer of its own, which needs its own copy of what the reader has.
    const { model } = this;
    const isOtherRenderer = device.wasm !== this.device?.wasm;
    const scene =
      isOtherRenderer && model?.imported
        ? await device.wasm.ReceivedScene.from(device.gpu, model.imported.scene)
        : undefined;
    if (signal.aborted || device.isLost || model !== this.model) return scene?.free();
    if (device !== this.device) this.#moveFigure(device, scene);
    this.#attach();
    this.#fit();
    this.#connectedAs = backend;
    this.reports.clear('gpu', 'upload', 'shader');
    this.reports.notify('backend', fallback ? [fallback] : []);
    this.#followAttributes();
  }

  /** @type {(device: Device, scene: Parameters<Figure['takeOver']>[1]) => void} */
  #moveFigure(device, scene) {
    const before = this.#figure;
    if (!before || device.wasm !== this.device?.wasm) {
      this.#figure = new device.wasm.Figure(device.gpu, matchMedia('(prefers-reduced-motion)').matches);
      if (before) this.#figure.takeOver(before.handOver(), scene);
      before?.free();
    }
    [this.#canvas, this.device] = [this.#host.canvasFor(device.backend), device];
  }

  /** @type {(model: Model, figure: Figure, device: Device, signal: AbortSignal) => Promise<void>} */
  async #upload(model, figure, device, signal) {
    const { uploaded, notices } = await model.upload(figure, device);
    if (signal.aborted) return uploaded.free();
    this.#fit();
    figure.showModel(uploaded, model === this.model ? undefined : model.origin);
    if (model !== this.model) {
      this.model?.close();
      [this.model, this.incoming] = [model, undefined];
      this.reports.clear('levels', 'upload');
      this.reports.notify('modelNotices', notices, () => this.#loadAgain(model));
      setTimeout(() => this.#simplify(), SIMPLIFY_AFTER_MS);
    }
    this.#noteChange();
    // With thousands of meshes, preparing the frame and drawing it would hold the page too long together.
    if (model.imported?.isLarge && figure.prepare()) await new Promise((resolve) => setTimeout(resolve));
    model.shown.resolve(notices);
  }

  #simplify() {
    const { model } = this;
    if (!model?.imported?.isLarge || model.levels || this.reports.has('levels')) return;
    model
      .simplify()
      .catch((cause) => model === this.model && this.#lackLevels(cause))
      .finally(() => this.#advance());
  }

  /** @param {unknown} why A lesson's own shader runs without naga, so this is only a notice. */
  #lackTools(why) {
    const retry = () => this.change((figure) => figure.act('runShader')).catch(ignore);
    this.reports.notify('tools', why ? [asMessage(why)] : [], retry);
  }

  /** @param {unknown} why The picture is right without levels of detail, so this is only a notice. */
  #lackLevels(why) {
    this.reports.notify(
      'levels',
      [message('notice.unsimplified', { why: asMessage(why) })],
      () => (this.#simplify(), this.#advance()),
    );
  }

  /** @type {(model: Model, cause: unknown) => void} */
  #refuse(model, cause) {
    if (model !== this.incoming || isAbort(cause)) return;
    this.incoming = void model.close(cause);
    if (model.origin === 'page') this.srcFailure = cause;
    this.reports.fail('model', cause, () => this.#loadAgain(model));
  }

  /** @param {Model} model */
  #loadAgain({ source, origin }) {
    if (origin === 'page') this.#host.restart('src');
    else this.load(source).catch(ignore);
  }

  closeModel() {
    const wasOpen = Boolean(this.model);
    this.incoming = void this.incoming?.close();
    this.model = this.srcFailure = void this.model?.close();
    this.reports.clear('model', 'modelNotices', 'levels', 'upload');
    if (wasOpen) this.#figure?.act('closeModel');
    if (wasOpen) this.#noteChange();
  }

  /** @type {(work: (figure: Figure, device: Device) => Promise<unknown>) => Promise<void>} */
  async #onDevice(work) {
    const [figure, device] = [/** @type {Figure} */ (this.#figure), /** @type {Device} */ (this.device)];
    const attempts = ++this.#attempts;
    const attempt = () =>
      attempts > MAX_ATTEMPTS ? Promise.reject(message('device.keepsFailing')) : work(figure, device);
    await device.attempt(attempt).finally(() => device.isLost || (this.#attempts = 0));
  }

  /** @type {(topic: string, cause: unknown, signal: AbortSignal) => void} */
  #fail(topic, cause, signal) {
    if (!signal.aborted) this.reports.fail(topic, cause, () => this.#host.restart('backend'));
  }

  #canDraw() {
    const awaitsFirstModel = !this.#hasDrawn && this.incoming?.origin === 'page';
    return Boolean(this.lesson) && !this.failure && this.state !== 'sleeping' && !awaitsFirstModel;
  }

  /** A figure that sleeps listens to nothing, so nothing keeps a removed one alive. */
  #listen() {
    const { device } = this;
    const isAwake = this.state !== 'sleeping' && this.state !== 'idle';
    if (isAwake && this.#listening && this.#listening.device === device) return;
    this.#listening = void this.#listening?.stop.abort();
    if (!isAwake) return;
    const { stop } = (this.#listening = { device, stop: new AbortController() });
    const onLost = () => {
      const code = this.#figure?.annotations().runningCode;
      if (code) this.draft?.update({ suspect: code });
      this.#advance();
    };
    /** @param {Event} event After running out of memory, only a new device is sure to work. */
    const onError = (event) => this.reports.fail('gpu', /** @type {CustomEvent} */ (event).detail, device?.destroy);
    device?.addEventListener('lost', onLost, stop);
    device?.addEventListener('error', onError, stop);
    addEventListener('storage', this.#followAnswer, stop);
    queueMicrotask(this.#followAnswer);
    stalls.events.addEventListener('change', () => this.#host.onUpdate(), stop);
  }

  #waitToSleep() {
    clearTimeout(this.#sleepTimer);
    if (this.isVisible || this.#users || this.#isDrowsy || this.state === 'idle') return;
    // An element that is only being moved is back by the next task.
    const sleep = () => ((this.#isDrowsy = true), this.#advance());
    this.#sleepTimer = window.setTimeout(sleep, this.#isRemoved ? 0 : SLEEP_AFTER_MS);
  }
}
