// The life of one figure, as a state machine. It decides when to wait for a device, a model or a compiler.
//
// Rust's figure holds what the reader has, and takes every change at once. After each change, `#nextState` works out
// what is still missing for a picture, and the step of that name fetches it. A step whose state is left is cancelled.
// A step that fails leaves a report, which `#nextState` also reads, so nothing is tried again unless something changes.
import { stalls } from '../base/download.js';
import { asMessage, ignore, message } from '../base/message.js';
import { Connection, MAX_ATTEMPTS } from './connection.js';
import { Contents } from './contents.js';
import { ModelSlot } from './model-slot.js';
import { Player } from './player.js';
import { Reports } from './reports.js';
import { checkShader } from './shader.js';

/** @import { Figure, Host, ModelSource, State } from '../base/types.js' */
/** @import { Device } from './devices.js' */

/** @typedef {Host & { prepare: () => Promise<void>, explain: (cause: unknown) => string }} LifecycleHost */

/** How long a figure is out of sight and unused before it gives its memory back. */
const SLEEP_AFTER_MS = 1000;

/** @param {State} state Whether a figure in it holds nothing on the device, and not even its canvas. */
const isResting = (state) => state === 'sleeping' || state === 'failed';

/** @param {string} attribute Whether it only says what the settings start as, and so needs no download. */
export const isOfSettings = (attribute) => ['state', 'link', 'task'].includes(attribute);

export class Lifecycle {
  /** @type {State} */
  state = 'idle';
  isVisible = false;
  reports = new Reports((error) => this.#host.onUpdate(error));
  /** @type {Connection} */
  connection;
  /** @type {Contents} */
  contents;
  /** @type {ModelSlot} */
  model;

  #host;
  /** @type {Player} */
  #player;
  /** @type {{ target: unknown, cancel: AbortController } | undefined} The step that is under way. */
  #step;
  /** Resolves when anything here may have changed. */
  #progressed = Promise.withResolvers();
  /** Attributes that have changed. They are followed together, so that a page may set them in any order. */
  #due = new Set(['lesson', 'src']);
  /** @type {((figure?: Figure) => void)[]} Changes that were asked for before there was a figure. */
  #early = [];
  #hasDrawn = false;
  #users = 0;
  #isDrowsy = false;
  #isRemoved = false;
  #sleepTimer = 0;
  /** @type {{ device?: Device, stop: AbortController } | undefined} */
  #listening;

  /** @param {LifecycleHost} host */
  constructor(host) {
    this.#host = host;
    this.connection = new Connection(host, this.reports, {
      openModel: () => this.model.open,
      onConnected: () => this.#followAttributes(),
    });
    this.#player = new Player({
      figure: () => (this.#canDraw() ? this.connection.figure : undefined),
      isVisible: () => this.isVisible,
      isMoving: () => Boolean(this.status?.isMoving),
      advance: (seconds) => {
        this.connection.figure?.act({ advance: seconds });
        host.onPlayback();
      },
      onDrawn: (exactSize) => {
        this.#hasDrawn = true;
        host.onDrawn(this.connection.canvas, exactSize);
        return Number(this.connection.canvas?.width) < exactSize[0];
      },
    });
    this.contents = new Contents(host, this.reports, this.connection, this.#player);
    this.model = new ModelSlot(this.connection, this.reports, {
      onExpected: (origin) => this.#expectModel(origin),
      onProgress: () => host.onUpdate(),
      onJobEnded: () => this.#advance(),
      onChanged: () => this.contents.noteChange(),
      loadAgain: ({ source, origin }) => (origin === 'page' ? host.restart('src') : this.load(source).catch(ignore)),
    });
  }

  /** The figure, once it follows the attributes. Throws why there is none. */
  get figure() {
    this.catchUp();
    if (this.connection.figure && this.contents.lesson) return this.connection.figure;
    throw this.reports.errorOf('lesson', 'device') ?? message('figure.notReady');
  }

  get status() {
    return this.connection.status;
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
    if (this.connection.figure && this.#due.size) this.#advance();
  }

  /** @param {{ isVisible: boolean, isRemoved: boolean }} place */
  moveTo({ isVisible, isRemoved }) {
    [this.isVisible, this.#isRemoved] = [isVisible, isRemoved];
    if (isVisible) this.#isDrowsy = false;
    this.#advance();
  }

  resize() {
    this.connection.fit();
    this.#changed();
  }

  atRest() {
    return this.#player.atRest();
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
    if (!this.connection.figure) {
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
    this.contents.noteChange({ isRequested: true });
    this.#advance();
  }

  /**
   * Opens a model of the reader's, and gives its notices once it is on show.
   * @param {ModelSource} source
   */
  load(source) {
    return this.#keepAwake(() => {
      const model = this.model.import(source, 'reader');
      this.#advance();
      return model.shown.promise;
    });
  }

  /** @param {'page' | 'reader'} origin Of a model that has begun to load. */
  #expectModel(origin) {
    if (this.contents.lesson) this.connection.figure?.act('expectModel');
    // `src` counts as older than any call.
    else this.#early[origin === 'page' ? 'unshift' : 'push']((figure) => figure?.act('expectModel'));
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
        const [figure, device] = [this.figure, /** @type {Device} */ (this.connection.device)];
        this.connection.fit();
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
    if (this.connection.figure && this.#due.size) return false;
    if (this.state === 'failed' && this.failure) throw this.failure;
    if (this.state !== 'running') return this.state === 'loading' && needs === 'picture';
    if (needs !== 'everything') return true;
    const { wantsLevels, incoming } = this.model;
    if (wantsLevels) this.model.simplify();
    return !incoming && !wantsLevels;
  }

  /** @returns {[State, unknown?]} With what its step works on. If that changes, the step starts again. */
  #nextState() {
    const { reports, connection, status } = this;
    const { open: model, incoming } = this.model;
    const backend = this.#host.attribute('backend') || 'auto';
    if (this.state === 'idle') return ['idle'];
    if (this.#isDrowsy) return ['sleeping'];
    if (reports.errorOf('device')) return ['failed'];
    if (!status || connection.device?.isLost || backend !== connection.backend) return ['connecting', backend];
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
      this.connection.connect(backend, signal).catch((cause) => this.#fail('device', cause, signal)),
    uploading: (model, signal) =>
      this.connection
        .run((figure, device) => this.model.upload(model, figure, device, signal))
        .catch((cause) =>
          model === this.model.incoming && !signal.aborted
            ? this.model.refuse(model, cause)
            : this.#fail('upload', cause, signal),
        ),
    compiling: (shader, signal) =>
      this.connection
        .run((figure, device) => {
          const { draft } = this.contents;
          return shader === null || !draft
            ? figure.compile()
            : checkShader({ figure, device, draft, signal, explain: this.#host.explain }).then((why) =>
                this.#lackTools(why),
              );
        })
        .catch((cause) => this.#fail('shader', cause, signal)),
    refining: (model, signal) =>
      this.connection
        .run((figure) => figure.uploadLevels(model.levels))
        .catch((cause) => signal.aborted || this.model.lackLevels(cause)),
  };

  #advance() {
    if (this.state !== 'idle') this.#followAttributes();
    const [state, target] = this.#nextState();
    const before = this.state;
    if (state === 'failed') {
      if (this.model.incoming?.origin === 'reader') this.model.dropIncoming(this.failure);
      this.#dropEarlyChanges();
    }
    if (state !== before || target !== this.#step?.target) {
      this.#step?.cancel.abort();
      this.#step = undefined;
      this.state = state;
      if (isResting(before) && !isResting(state) && state !== 'connecting') this.connection.attach();
      this.#enter(target);
      this.#host.onUpdate();
      if (before in this.#steps && (state === 'running' || state === 'loading')) {
        this.connection.fit();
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
      this.connection.rest();
      return this.#player.invalidate();
    }
    // Going back to the last back end must finish connecting too.
    if (this.state === 'connecting') this.connection.backend = '';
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

  #followAttributes() {
    const [figure, due] = [this.connection.figure, this.#due];
    const attribute = (/** @type {string} */ name) => this.#host.attribute(name) ?? '';
    due.delete('backend');
    if (figure && due.has('lesson')) {
      this.contents.forgetDraft();
      this.reports.clear('model', 'tools');
      // A model that one lesson refused may suit the next.
      if (this.model.srcFailure) due.add('src');
    }
    if (due.delete('src')) {
      if (attribute('src')) this.model.import(attribute('src'), 'page');
      else this.model.close();
    }
    if (!figure || !(due.size || this.#early.length)) return;
    if (due.size) {
      due.clear();
      this.contents.open(figure);
    }
    for (const change of this.#early.splice(0)) change(figure);
  }

  /** Another tab may have stored a newer one. */
  #followAnswer = () =>
    void (this.connection.figure && this.contents.answer?.giveTo(this.connection.figure) && this.#changed());

  #changed() {
    this.contents.noteChange();
    this.#advance();
  }

  /** @param {unknown} why A lesson's own shader runs without naga, so this is only a notice. */
  #lackTools(why) {
    const retry = () => this.change((figure) => figure.act('runShader')).catch(ignore);
    this.reports.notify('tools', why ? [asMessage(why)] : [], retry);
  }

  /** @type {(topic: string, cause: unknown, signal: AbortSignal) => void} */
  #fail(topic, cause, signal) {
    if (!signal.aborted) this.reports.fail(topic, cause, () => this.#host.restart('backend'));
  }

  #canDraw() {
    const awaitsFirstModel = !this.#hasDrawn && this.model.incoming?.origin === 'page';
    return Boolean(this.contents.lesson) && !this.failure && this.state !== 'sleeping' && !awaitsFirstModel;
  }

  /** A figure that sleeps listens to nothing, so nothing keeps a removed one alive. */
  #listen() {
    const { device } = this.connection;
    const isAwake = this.state !== 'sleeping' && this.state !== 'idle';
    if (isAwake && this.#listening && this.#listening.device === device) return;
    this.#listening = void this.#listening?.stop.abort();
    if (!isAwake) return;
    const { stop } = (this.#listening = { device, stop: new AbortController() });
    const onLost = () => {
      const code = this.connection.figure?.annotations().runningCode;
      if (code) this.contents.draft?.update({ suspect: code });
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
