// `<pipeline-lab>`: the public attributes, members and events. docs/embedding.md is their reference.
import { expectBuild } from './devices.js';
import { Driver } from './driver.js';
import { loadCourse } from './late.js';

/** @import { EntryPoint, Facts, HistoryEntry, Outcome, PassReport } from './types.js' */
/** @import { Members, Probed, Problem, Progress, Schema, Settings, Stats } from './types.js' */

// `lang` is not here, since every element reflects it already.
const REFLECTED = ['lesson', 'backend', 'src', 'state', 'link', 'controls', 'panels', 'hints', 'theme'];

// A server that renders the page has no elements, and must still be able to import this.
const Base = globalThis.HTMLElement ?? Object;

/** @implements {Members} */
export class PipelineLab extends Base {
  static observedAttributes = [...REFLECTED, 'lang'];

  static {
    for (const name of REFLECTED) {
      Object.defineProperty(this.prototype, name, {
        /** @this {PipelineLab} */
        get() {
          if (name === 'backend') return this.#driver.session.shared?.backend ?? this.getAttribute(name) ?? 'auto';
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

  #driver = new Driver(this);

  connectedCallback() {
    // A property that was assigned before the element was defined hides the real one.
    for (const name of REFLECTED.filter((name) => Object.hasOwn(this, name))) {
      const value = Reflect.get(this, name);
      Reflect.deleteProperty(this, name);
      Reflect.set(this, name, value);
    }
    this.#driver.attach();
  }

  disconnectedCallback() {
    this.#driver.detach();
  }

  /**
   * @param {string} name
   * @param {string | null} before
   * @param {string | null} after
   */
  attributeChangedCallback(name, before, after) {
    if (before === after) return;
    const driver = this.#driver;
    if (name === 'lesson' && after && after !== 'overview') {
      expectBuild('webgpu-course');
      driver.view.needText('course');
    }
    if (name === 'src' && after) expectBuild('webgpu-models');
    if (name === 'lesson' || name === 'backend' || name === 'src') driver.restart(name);
    else if (name === 'state' || name === 'link') driver.reset();
    else if (name === 'lang') driver.view.translate();
    else driver.view.rebuild();
  }

  /** @returns {Promise<void>} */
  get ready() {
    return this.#driver.ready;
  }

  /** @returns {Record<string, Schema>} */
  schema() {
    return this.#driver.figure.schema();
  }

  /** @returns {Settings} */
  get() {
    return this.#driver.figure.get();
  }

  /** @param {Partial<Settings>} changes */
  set(changes) {
    return this.#driver.set(/** @type {Settings} */ (changes));
  }

  /** @returns {Problem[]} */
  problems() {
    return this.#driver.view.problems().map(({ rule, keys, message, diagnostic }) => ({ rule, keys, message, ...diagnostic?.place }));
  }

  /** @param {string | URL | File[] | FileList} source */
  async load(source) {
    const notices = await this.#driver.load(source);
    return { notices: notices.map((notice) => this.#driver.view.text.tell(notice)) };
  }

  draw() {
    this.#driver.draw();
  }

  /** @returns {Promise<void>} */
  finish() {
    return this.#driver.use((_, { device }) => device.finish());
  }

  /** @returns {Promise<ImageData>} */
  capture() {
    return this.#driver.useLoaded((figure) => figure.capture());
  }

  /** @returns {Promise<Stats>} */
  stats() {
    return this.#driver.measure((figure) => figure.stats());
  }

  /** @returns {Promise<Outcome>} */
  async compare() {
    await this.#driver.useCourse(() => {});
    return this.#driver.measure((figure) => figure.compare());
  }

  /** @returns {Promise<Facts>} */
  async facts() {
    return (await this.#members()).facts(this.#driver);
  }

  /**
   * @param {number} [x]
   * @param {number} [y]
   * @returns {Promise<Probed>}
   */
  async probe(x, y) {
    return (await this.#members()).probe(this.#driver, x, y);
  }

  /** @returns {Promise<EntryPoint[]>} */
  reflect() {
    return this.#driver.useCourse((figure) => figure.reflect());
  }

  /** @returns {Promise<Uint32Array>} */
  readBuffer() {
    return this.#driver.useCourse((figure) => figure.readBuffer());
  }

  /**
   * @param {string} name
   * @param {Progress & Record<string, unknown>} [options]
   * @returns {Promise<any>}
   */
  async measure(name, options = {}) {
    return (await this.#members()).measure(name, this, this.#driver, options);
  }

  /** @returns {Promise<PassReport[]>} */
  inspect() {
    return this.#driver.useCourse((figure) => figure.inspect());
  }

  /**
   * @param {string} pass
   * @param {'color' | 'depth'} aspect
   * @returns {Promise<ImageData>}
   */
  async attachment(pass, aspect) {
    return (await this.#members()).attachment(this.#driver, pass, aspect);
  }

  /**
   * @param {number} x
   * @param {number} y
   * @returns {Promise<HistoryEntry[]>}
   */
  pixelHistory(x, y) {
    return this.#driver.useCourse((figure) => figure.pixelHistory(x, y));
  }

  /** @returns {Promise<string>} */
  takeHome() {
    return this.#driver.useCourse((figure) => figure.takeHome());
  }

  async #members() {
    return (await this.#driver.useCourse(loadCourse)).members;
  }
}
