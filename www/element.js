// `<pipeline-lab>`: the public attributes, members and events. docs/element.md is their reference.
import { expectCourse, requireCourse } from './devices.js';
import { asMessage, isAbort, message } from './failure.js';
import { Player, undisturbed } from './player.js';
import { Session } from './session.js';
import { View } from './ui/view.js';

/** @import { Facts, Figure, HistoryEntry, Message, Outcome, PassReport, Problem, Schema, Settings, Stats } from './types.js' */

// `lang` is not here, since every element reflects it already.
const REFLECTED = ['lesson', 'backend', 'src', 'state', 'controls', 'panels', 'hints', 'theme'];

export class PipelineLab extends HTMLElement {
  static observedAttributes = [...REFLECTED, 'lang'];

  static {
    for (const name of REFLECTED) {
      Object.defineProperty(this.prototype, name, {
        /** @this {PipelineLab} */
        get() {
          if (name === 'backend') return this.#session.shared?.backend ?? this.getAttribute(name) ?? 'auto';
          return this.getAttribute(name);
        },
        /** @this {PipelineLab} */
        set(value) {
          if (value === null || value === undefined) this.removeAttribute(name);
          else this.setAttribute(name, name === 'state' && typeof value === 'object' ? JSON.stringify(value) : value);
        },
      });
    }
  }

  /** @type {Session} */
  #session = new Session({
    attributes: () => ({
      lesson: this.getAttribute('lesson') || 'overview',
      backend: this.getAttribute('backend') || 'auto',
      state: this.getAttribute('state') ?? '',
    }),
    canvasFor: (backend) => this.#view.stage.canvasFor(backend),
    size: () => this.#view.stage.size(),
    onReplaced: () => {
      this.#player.hold();
      this.#view.rebuild();
    },
    onLost: () => this.#catchUp('device').catch(() => {}),
    onNotices: (topic, notices) => this.#view.messages.notify(topic, notices),
    onFailure: (topic, cause) => this.#fail(topic, cause),
  });
  /** @type {Player} */
  #player = new Player(this.#session, () => this.#view.showTime());
  /** @type {View} */
  #view = new View(this, this.#session, {
    change: (change) => this.#changeQuietly(change),
    reset: () => this.#reset(),
    useCourse: () => this.#useCourse(),
    load: (files) => void this.load(files).catch(() => {}),
    resize: () => {
      this.#session.figure?.resize(...this.#view.stage.size());
      this.#player.invalidate();
    },
    setVisible: (visible) => {
      if (visible) void this.ready;
      this.#player.setVisible(visible);
    },
  });
  /** @type {Promise<void> | undefined} */
  #ready;
  #srcIsNew = true;
  /** @type {Promise<unknown>} */
  #lastLoad = Promise.resolve();

  connectedCallback() {
    // A property that was assigned before the element was defined hides the real one.
    for (const name of REFLECTED.filter((name) => Object.hasOwn(this, name))) {
      const value = Reflect.get(this, name);
      Reflect.deleteProperty(this, name);
      Reflect.set(this, name, value);
    }
    this.#view.connect();
  }

  disconnectedCallback() {
    this.#view.disconnect();
    this.#player.setVisible(false);
    // By the time that this runs, an element that was only moved is back.
    this.#session.enqueue(() => {
      if (this.isConnected) return;
      this.#session.release();
      this.#ready = undefined;
    });
  }

  /**
   * @param {string} name
   * @param {string | null} before
   * @param {string | null} after
   */
  attributeChangedCallback(name, before, after) {
    if (before === after) return;
    if (name === 'src') {
      this.#srcIsNew = true;
      this.#view.needText('models');
    }
    if (name === 'lesson' && after && after !== 'overview') {
      expectCourse();
      this.#view.needText('course');
    }
    if (name === 'state') this.#reset();
    else if (name === 'lang') this.#view.translate();
    else if (!['lesson', 'backend', 'src'].includes(name)) this.#view.rebuild();
    else if (this.#ready) this.#start();
  }

  /** @returns {Promise<void>} */
  get ready() {
    return this.#ready ?? this.#start();
  }

  /** @returns {Record<string, Schema>} */
  schema() {
    return this.#figure.schema();
  }

  /** @returns {Settings} */
  get() {
    return this.#figure.get();
  }

  /** @param {Settings} changes */
  async set(changes) {
    // No `await` on the usual path, so that `get()` and `draw()` have the changes at once.
    if (!this.#session.settled) await this.#use(() => {});
    this.#change((figure) => figure.set(changes));
  }

  /** @returns {Problem[]} */
  problems() {
    return this.#view.problems().map(({ rule, keys, message }) => ({ rule, keys, message }));
  }

  /** @param {string | URL | File[] | FileList} source */
  async load(source) {
    void this.ready;
    this.#view.needText('models');
    const load = this.#session.beginLoad(source ?? null);
    // The figure stays live while the file is read.
    const show = () => this.#step('model', () => this.#session.show(load));
    const shown = this.#view.stage.waitFor(load.imported).then(show, show);
    this.#lastLoad = shown.catch(() => {});
    const notices = await shown;
    return { notices: notices.map((notice) => this.#view.text.tell(notice)) };
  }

  draw() {
    this.#player.draw();
  }

  /** @returns {Promise<void>} */
  finish() {
    return this.#use((_, { device }) => device.finish());
  }

  /** @returns {Promise<ImageData>} */
  async capture() {
    await this.#lastLoad;
    return this.#use((figure) => this.#fitted(figure).capture());
  }

  /** @returns {Promise<Stats>} */
  stats() {
    return this.#measure((figure) => figure.stats());
  }

  /** @returns {Promise<Outcome>} */
  async compare() {
    await this.#useCourse();
    return this.#measure((figure) => figure.compare());
  }

  /** @returns {Promise<Facts>} */
  async facts() {
    /** @type {Facts<Message>} */
    const { columns, rows, notes } = await this.#useCourse((figure) => figure.facts());
    const { text } = this.#view;
    return {
      columns: columns.map((key) => text.of(key)),
      rows: rows.map((row) => ({ ...row, name: text.tell(row.name) })),
      notes: notes.map((note) => text.tell(note)),
    };
  }

  /** @returns {Promise<PassReport[]>} */
  inspect() {
    return this.#useCourse((figure) => figure.inspect());
  }

  /**
   * @param {string} pass
   * @param {'color' | 'depth'} aspect
   * @returns {Promise<ImageData>}
   */
  attachment(pass, aspect) {
    return this.#useCourse((figure) => {
      /** @type {PassReport[]} */
      const passes = figure.inspect();
      const exists = passes.find(({ name }) => name === pass)?.attachments.some(({ depth }) => aspect === (depth ? 'depth' : 'color'));
      return (exists && figure.attachment(pass, aspect === 'depth')) || Promise.reject(message('attachment.none', { pass, aspect }));
    });
  }

  /**
   * @param {number} x
   * @param {number} y
   * @returns {Promise<HistoryEntry[]>}
   */
  pixelHistory(x, y) {
    return this.#useCourse((figure) => figure.pixelHistory(x, y));
  }

  /** @returns {Promise<string>} */
  takeHome() {
    return this.#useCourse((figure) => figure.takeHome());
  }

  get #figure() {
    if (!this.#session.figure) throw this.#error(message('figure.notReady'));
    return this.#session.figure;
  }

  #start() {
    if (this.#srcIsNew) this.#session.requestSource(this.getAttribute('src') || undefined);
    this.#srcIsNew = false;
    /** @type {Promise<void>} */
    const ready = this.#catchUp('start').then(() => (this.#ready && this.#ready !== ready ? this.#ready : this.finish()));
    // The element shows the cause, so a page need not handle it.
    ready.catch(() => {});
    return (this.#ready = ready);
  }

  #reset() {
    this.#session.requestReset();
    this.#view.endExperiment();
    if (this.#session.settled) {
      this.#view.messages.clearErrors('start');
      this.#changeQuietly(() => this.#session.resetIfDue());
    } else if (this.#ready) {
      this.#catchUp('settings').catch(() => {});
    }
  }

  /** @param {string} topic */
  #catchUp(topic) {
    return this.#step(topic, () => this.#session.catchUp());
  }

  /**
   * Does slow work in its turn, and then draws whatever there is to draw, even if the work failed.
   * @template T
   * @param {string} topic Which earlier error this attempt replaces.
   * @param {() => Promise<T>} work
   */
  #step(topic, work) {
    const step = async () => {
      const isFirst = !this.#session.lesson;
      const [outcome] = await Promise.allSettled([work(), this.#view.prepared()]);
      // The state that a figure starts in is not a change.
      if (isFirst) this.#session.figure?.takeChanges();
      if (this.#session.figure) this.#fitted(this.#session.figure);
      this.#player.draw();
      this.#view.refresh();
      if (outcome.status === 'rejected') throw this.#fail(topic, outcome.reason);
      this.#view.messages.clearErrors(topic, 'start');
      return outcome.value;
    };
    return this.#view.stage.waitFor(this.#session.enqueue(step)).finally(() => this.#announce());
  }

  /** @param {(figure: Figure) => void} change */
  #change(change) {
    try {
      change(this.#figure);
    } catch (cause) {
      throw this.#fail('settings', cause);
    }
    this.#view.messages.clearErrors('settings');
    this.#announce();
  }

  /** @param {(figure: Figure) => void} change For a change that has no caller to throw to. */
  #changeQuietly(change) {
    try {
      if (this.#session.figure) this.#change(change);
    } catch {
      // Already shown, and sent as an event.
    }
  }

  #announce() {
    const keys = this.#session.figure?.takeChanges();
    if (!keys?.length) return;
    this.#player.invalidate();
    this.#view.refresh();
    this.dispatchEvent(new CustomEvent('change', { bubbles: true, detail: { keys } }));
  }

  /**
   * @template T
   * @param {Parameters<typeof Session.prototype.use<T>>[0]} work
   */
  async #use(work) {
    void this.ready;
    try {
      return await this.#session.use(work);
    } catch (cause) {
      throw this.#error(cause);
    }
  }

  /**
   * As `#use`, for what only the course's build can do.
   * @param {(figure: Figure) => any} [work]
   */
  async #useCourse(work = () => {}) {
    this.#view.needText('course');
    await Promise.all([requireCourse(), this.#lastLoad, this.#view.prepared()]).catch((cause) => {
      throw this.#error(cause);
    });
    return this.#use((figure) => work(this.#fitted(figure)));
  }

  /** @param {(figure: Figure) => Promise<any>} work */
  async #measure(work) {
    // Waiting first keeps a figure that is still loading from holding the others still.
    await Promise.all([this.#lastLoad, this.#use(() => {})]);
    return undisturbed(() => this.#use((figure) => work(this.#fitted(figure))));
  }

  /**
   * Catches up with a change of size that has not been observed yet.
   * @param {Figure} figure
   */
  #fitted(figure) {
    figure.resize(...this.#view.stage.size());
    return figure;
  }

  /**
   * Shows the cause, and tells the page.
   * @param {string} topic
   * @param {unknown} cause
   */
  #fail(topic, cause) {
    if (isAbort(cause)) return cause;
    const error = this.#error(cause);
    this.#view.messages.showError(topic, asMessage(cause));
    this.dispatchEvent(new CustomEvent('error', { detail: { message: error.message, error } }));
    return error;
  }

  /** @param {unknown} cause */
  #error(cause) {
    return new Error(this.#view.text.tell(asMessage(cause)), { cause });
  }
}
