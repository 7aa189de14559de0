// Puts what the page and the reader ask for into order, runs it on the session, and reports how it went.
import { chooseDevice, openApart, requireBuild } from './devices.js';
import { asMessage, canPass, isAbort, isMessage, quietly } from './failure.js';
import { loadCourse } from './late.js';
import { Loads } from './loads.js';
import { Player, undisturbed } from './player.js';
import { CAMERA_KEYS, Session } from './session.js';
import { View } from './ui/view.js';

/** @import { PipelineLab } from './element.js' */
/** @import { SharedDevice } from './devices.js' */
/** @import { Figure, Settings } from './types.js' */

/** How long a figure is out of sight and unused before it gives its memory back. */
const REST_AFTER_MS = 1000;

const STILL_WIDTH = 400;

/** @type {WeakMap<Element, Driver>} */
const drivers = new WeakMap();

export class Driver {
  /** The parts that load late are bundled apart, and must share the page's devices and its turns to measure. */
  devices = { chooseDevice, openApart };
  undisturbed = undisturbed;
  isVisible = false;
  /** @type {Loads} */
  loads;
  /** @type {Session} */
  session;
  /** @type {Player} */
  player;
  /** @type {View} */
  view;

  #element;
  /** @type {Promise<void> | undefined} */
  #ready;
  #hasDrawn = false;
  #removed = false;
  #resets = 0;
  #users = 0;
  #restTimer = 0;
  /** @type {Promise<void> | undefined} */
  #compiling;
  /** @type {import('./course.js').Keeper | undefined} */
  #keeper;

  /** @param {PipelineLab} element */
  constructor(element) {
    this.#element = element;
    drivers.set(element, this);
    this.session = new Session({
      attributes: () => ({
        lesson: element.getAttribute('lesson') || 'overview',
        backend: element.getAttribute('backend') || 'auto',
        state: element.getAttribute('state') ?? '',
        link: element.getAttribute('link') ?? '',
      }),
      canvasFor: (backend) => this.view.stage.canvasFor(backend),
      size: () => this.view.stage.size(),
      onReplaced: (canvas) => {
        this.player.hold();
        this.view.stage.mount(canvas);
        this.view.rebuild();
      },
      onLost: () => quietly(this.#connect()),
      onProgress: (share) => this.view.stage.showProgress(share),
      onNotices: (topic, notices) => this.view.messages.notify(topic, notices),
      onFailure: (topic, cause) => this.#fail(topic, cause),
    });
    this.loads = new Loads(this, element);
    this.player = new Player(this.session, () => this.view.showTime(), () => this.view.stage.showStill());
    this.view = new View(element, this.session, {
      change: (change) => this.session.figure && quietly((async () => this.#change(change))()),
      reset: () => this.reset(),
      driver: this,
      load: (files) => quietly(this.load(files)),
      closeModel: () => this.loads.close(),
      resize: () => {
        this.session.figure?.resize(...this.view.stage.size());
        this.player.invalidate();
      },
      setVisible: (visible) => {
        this.isVisible = visible;
        if (visible) void this.ready;
        if (visible && this.view.stage.isStill) this.player.invalidate();
        this.#stir(visible);
        this.player.setVisible(visible);
      },
    });
  }

  draw() {
    this.#stir();
    this.player.draw();
  }

  /** @param {Element} other */
  of(other) {
    return /** @type {Driver} */ (drivers.get(other));
  }

  get ready() {
    return this.#ready ?? this.#start();
  }

  /** Waits for a start that is under way, however it ends. Unlike `ready`, it asks for none. */
  async started() {
    await this.#ready?.catch(() => {});
  }

  get figure() {
    if (!this.session.figure) throw this.error(this.session.whyNoFigure);
    return this.session.figure;
  }

  attach() {
    this.#removed = false;
    this.view.connect();
  }

  detach() {
    this.#removed = true;
    this.isVisible = false;
    this.view.disconnect();
    this.player.setVisible(false);
    this.#releaseIfRemoved();
  }

  /** @param {'lesson' | 'backend' | 'src'} attribute The one that has changed. */
  restart(attribute) {
    if (attribute === 'src') this.loads.srcIsNew = true;
    if (attribute === 'lesson') this.#requestReset();
    if (this.#ready) this.#start();
  }

  reset() {
    this.#requestReset();
    this.view.undoTyping();
    try {
      if (this.session.settled) {
        this.#applyState();
        return this.#announce();
      }
    } catch {
      // The state may be meant for a lesson that the page is about to name, so it gets one more try.
      this.session.requestReset();
    }
    // A new lesson applies it as it starts.
    const isSameLesson = () => this.session.lesson === (this.#element.getAttribute('lesson') || 'overview');
    if (this.#ready) quietly(this.step('state', () => isSameLesson() && this.#applyState()));
  }

  /** @param {Settings} changes */
  async set(changes) {
    const apply = () => {
      this.#change((figure) => figure.set(changes));
      for (const key of CAMERA_KEYS) if (key in changes) this.loads.laterCamera[key] = changes[key];
    };
    // No `await` on the usual path, so that `get()` and `draw()` have the changes at once.
    if (this.session.settled) {
      apply();
    } else {
      void this.ready;
      // A reset that is asked for meanwhile would undo them anyway.
      const resets = this.#resets;
      await this.step(undefined, () => resets === this.#resets && apply());
    }
    if (this.loads.ofSrc) await quietly(this.loads.ofSrc);
    await this.#catchUp();
  }

  async keeper() {
    const { Keeper } = await loadCourse();
    return (this.#keeper ??= new Keeper(this.#element, this));
  }

  /** @param {unknown} source */
  load(source) {
    void this.ready;
    return this.loads.load(source ?? null);
  }

  /**
   * Runs `work` once `src` is shown and no step is under way.
   * @template T
   * @param {(figure: Figure, shared: SharedDevice) => T | Promise<T>} work
   */
  async use(work) {
    void this.ready;
    while (this.loads.ofSrc) await quietly(this.loads.ofSrc);
    await this.#catchUp();
    return this.#useNow(work);
  }

  /**
   * As `use`, but it waits for `load` too, and for the levels of detail.
   * @template T
   * @param {(figure: Figure) => T | Promise<T>} work
   */
  async useLoaded(work) {
    void this.ready;
    await this.loads.complete();
    return this.use(work);
  }

  /**
   * For what only the course's build can do.
   * @template T
   * @param {(figure: Figure, shared: SharedDevice) => T | Promise<T>} work
   */
  async useCourse(work) {
    this.view.needText('course');
    await Promise.all([requireBuild('webgpu-course'), this.view.prepared()]).catch((cause) => Promise.reject(this.error(cause)));
    return this.use(work);
  }

  /** @param {(figure: Figure, shared: SharedDevice) => Promise<any>} work */
  async measure(work) {
    // Waiting first keeps a figure that is still loading from holding the others still.
    await this.useLoaded(() => {});
    return undisturbed(() => this.#useNow(work));
  }

  /** @param {unknown} cause */
  error(cause) {
    // One that another figure has put into words already.
    if (cause instanceof Error && isMessage(cause.cause)) return cause;
    return new Error(this.view.text.tell(asMessage(cause)), { cause });
  }

  #start() {
    const parts = [this.#connect(), this.step('state', () => this.#applyState())];
    this.loads.followSrc(this.#hasDrawn);

    /** @type {Promise<void>} */
    const ready = Promise.allSettled([...parts, this.loads.ofSrc]).then(async (outcomes) => {
      if (this.#ready !== ready) return this.#ready;
      for (const outcome of outcomes) if (outcome.status === 'rejected' && !isAbort(outcome.reason)) throw outcome.reason;
      await this.#catchUp();
      return this.#useNow((_, { device }) => device.finish());
    });
    // The element shows the cause, so a page need not handle it.
    quietly(ready);
    return (this.#ready = ready);
  }

  #connect() {
    return this.step('start', async () => {
      await this.session.connect();
      this.view.messages.clearErrors('start', 'device', 'inspector');
    });
  }

  /** @param {string} topic What failed. */
  #retry(topic) {
    this.view.translate();
    if (topic === 'device') this.session.shared?.retire();
    else if (topic === 'model' && this.loads.lastAsked !== this.#element.getAttribute('src')) quietly(this.load(this.loads.lastAsked));
    else this.restart(topic === 'model' ? 'src' : 'backend');
  }

  #requestReset() {
    this.#resets++;
    this.loads.laterCamera = {};
    this.session.requestReset();
    this.view.endExperiment();
  }

  #applyState() {
    if (this.session.resetIfDue()) this.view.messages.clearErrors('state', 'settings');
  }

  /**
   * Does work in its turn. The last step in the queue draws whatever there is to draw, even if it failed.
   * @template T
   * @param {string | undefined} topic What a failure is about, unless `work` reports its own.
   * @param {() => T | Promise<T>} work
   */
  step(topic, work) {
    const step = async () => {
      const [outcome] = await Promise.allSettled([(async () => work())(), this.view.prepared()]);
      // The state that a figure starts in is not a change.
      if (!this.#hasDrawn) this.session.figure?.takeChanges();
      if (this.session.figure && this.session.queued === 1 && (this.#hasDrawn || !this.loads.ofSrc)) {
        this.#fitted(this.session.figure);
        this.player.draw();
        this.#hasDrawn = true;
      }
      this.view.rebuild();
      if (outcome.status === 'fulfilled') return outcome.value;
      throw topic ? this.#fail(topic, outcome.reason) : outcome.reason;
    };
    return this.view.stage.waitFor(this.session.enqueue(step)).finally(() => {
      if (this.#hasDrawn) this.#announce(false);
      this.#stir(this.isVisible && topic !== 'start');
      this.#releaseIfRemoved();
    });
  }

  /**
   * @template T
   * @param {(figure: Figure, shared: SharedDevice) => T | Promise<T>} work
   */
  async #useNow(work) {
    this.#stir();
    this.#users++;
    try {
      return await this.session.use((figure, shared) => work(this.#fitted(figure), shared));
    } catch (cause) {
      throw this.error(cause);
    } finally {
      this.#users--;
      this.#releaseIfRemoved();
    }
  }

  /** Brings a resting figure back if it is `needed`, and starts the wait for its next rest. */
  #stir(needed = true) {
    const { session, view } = this;
    if (needed && session.isAsleep && session.settled) quietly(this.#connect());
    clearTimeout(this.#restTimer);
    if (this.isVisible || this.#removed) return;
    this.#restTimer = window.setTimeout(() => {
      if (this.#users || session.queued || this.#compiling) return this.#stir(false);
      if (!view.stage.isStill) view.stage.showStill(STILL_WIDTH);
      session.rest();
    }, REST_AFTER_MS);
  }

  #releaseIfRemoved() {
    if (!this.#removed) return;
    // In a later task, by when an element that was only moved is back. Work that is under way calls this again.
    setTimeout(() => {
      if (!this.#removed || this.#users || this.session.queued) return;
      this.#ready = undefined;
      this.session.release();
    });
  }

  /** @param {(figure: Figure) => void} change */
  #change(change) {
    const { figure } = this;
    try {
      change(figure);
    } catch (cause) {
      this.view.undoTyping();
      throw this.#fail('settings', cause);
    }
    this.view.messages.clearErrors('settings');
    this.#announce();
  }

  /** Checks the shader and compiles the pipelines that a change is waiting for. The figure stays live meanwhile. */
  async #catchUp() {
    const step = async () => {
      await this.keeper().then((keeper) => keeper.step()).catch((cause) => Promise.reject(this.#fail('shader', cause)));
      if (this.session.settled && this.#hasDrawn) this.player.draw();
      this.view.refresh();
      this.#announce();
    };
    while (this.session.figure?.isBehind?.()) await (this.#compiling ??= step().finally(() => (this.#compiling = undefined)));
  }

  /** @param {boolean} needsDrawing It does not after a step, since the last of those draws. */
  #announce(needsDrawing = true) {
    quietly(this.#catchUp());
    const keys = this.session.figure?.takeChanges();
    if (!keys?.length) return;
    if (needsDrawing) this.player.invalidate();
    if (keys.every((/** @type {string} */ key) => /^(camera|light)\./.test(key))) this.view.showMove();
    else this.view.rebuild();
    this.#element.dispatchEvent(new CustomEvent('change', { bubbles: true, detail: { keys } }));
  }

  /**
   * Catches up with a change of size that has not been observed yet.
   * @param {Figure} figure
   */
  #fitted(figure) {
    figure.resize(...this.view.stage.size());
    return figure;
  }

  /**
   * Shows the cause, and tells the page.
   * @param {string} topic
   * @param {unknown} cause
   */
  #fail(topic, cause) {
    if (isAbort(cause)) return cause;
    const error = this.error(cause);
    const why = asMessage(cause);
    this.view.messages.showError(topic, why, canPass(why) ? () => this.#retry(topic) : undefined);
    if (!this.session.figure) this.view.refresh();
    this.#element.dispatchEvent(new CustomEvent('error', { detail: { message: error.message, error } }));
    return error;
  }
}
