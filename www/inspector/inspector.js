// Each pass of the frame and its pipelines: their code, their attachments, their counts and their time.
import { button, make } from '../ui/dom.js';
import { paint, passFigures } from './strip.js';
import { copyButton } from './copy.js';
import { download } from './download.js';
import { joinModules, showListing } from './listing.js';
import { PixelPanel, describePipeline } from './pixel.js';

/** @import { Driver } from '../driver.js' */
/** @import { PipelineLab } from '../element.js' */
/** @import { Text } from '../text.js' */
/** @import { PassReport, Stats } from '../types.js' */

const LANGUAGES = { javascript: 'WebGPU JavaScript', rust: 'wgpu Rust', wgsl: 'WGSL' };
/** @type {Record<string, string>} The pass that a lesson is about, where that is not the forward pass. */
const FIRST_PASS = { shadows: 'shadow', mipmaps: 'mipmap', compute: 'compute' };
/** A drag changes the settings in every frame, and the code need not keep up. */
const UPDATE_MS = 60;

export class Inspector {
  root;
  #lab;
  #text;
  #pixels;
  #closed = new AbortController();
  #timer = 0;
  #pass;
  #pipeline;
  #language;
  #code;
  #facts = make('section');
  #warning = make('p', { className: 'warning', hidden: true });
  /** @type {PassReport[]} */
  #report = [];
  /** @type {PassReport[]} As it was before its code last changed. */
  #earlier = [];
  /** @type {Stats | undefined} */
  #stats;
  #chosenPass;

  /**
   * @param {PipelineLab} lab
   * @param {Text} text
   * @param {string} lesson
   * @param {Driver} driver
   */
  constructor(lab, text, lesson, { view, session }) {
    this.#lab = lab;
    this.#text = text;
    this.#chosenPass = FIRST_PASS[lesson] ?? 'forward';
    this.#pixels = new PixelPanel(lab, text, view.stage, this.#closed.signal, () => Boolean(session.model?.levels));
    const menu = (/** @type {string} */ key, /** @type {() => void} */ oninput) => make('select', { ariaLabel: text.of(key), oninput });
    this.#pass = menu('inspector.pass', () => {
      this.#chosenPass = this.#pass.value;
      this.#pipeline.selectedIndex = 0;
      this.#render();
    });
    this.#pipeline = menu('inspector.pipeline', () => this.#render());
    this.#language = menu('inspector.language', () => this.#render());
    this.#language.append(...Object.entries(LANGUAGES).map(([id, name]) => new Option(name, id)));
    this.#code = make('pre', { tabIndex: 0, role: 'region', ariaLabel: text.of('inspector.code') });

    const copy = copyButton(text, () => this.#code.textContent, () => getSelection()?.selectAllChildren(this.#code));
    const takeHome = button(
      text.of('inspector.takeHome'),
      () => this.#attempt(lab.takeHome().then((html) => download('pipeline.html', 'text/html', html))),
    );
    const bar = make('div', { className: 'bar' }, this.#pass, this.#pipeline, this.#language, copy, lesson === 'descriptor' && takeHome);
    this.root = make(
      'div',
      { className: 'inspector' },
      bar,
      this.#warning,
      this.#code,
      make('div', { className: 'side' }, this.#pixels.root, this.#facts),
    );
    this.#load();
  }

  close() {
    this.#closed.abort();
    clearTimeout(this.#timer);
    this.root.remove();
  }

  /** The settings have changed. */
  update() {
    this.showStats(undefined);
    this.#timer ||= window.setTimeout(() => {
      this.#timer = 0;
      this.#load();
      this.#pixels.update();
    }, UPDATE_MS);
  }

  /** @param {Stats | undefined} stats */
  showStats(stats) {
    if (stats === this.#stats) return;
    this.#stats = stats;
    this.#facts.querySelector('dl')?.replaceWith(this.#figures());
  }

  /** @param {string} [text] */
  #warn(text) {
    this.#warning.hidden = !text;
    this.#warning.textContent = text ?? '';
  }

  /** @param {Promise<unknown>} work */
  #attempt(work) {
    work.catch((error) => this.#warn(error.message));
  }

  async #load() {
    this.#warn(this.#lab.problems().length ? this.#text.of('inspector.stale') : undefined);
    // The element shows any failure itself.
    const report = await this.#lab.inspect().catch(() => this.#report);
    if (JSON.stringify(report) === JSON.stringify(this.#report)) return;
    const code = (/** @type {PassReport[]} */ passes) => passes.flatMap((pass) => pass.pipelines.map((it) => it.javascript)).join();
    if (code(report) !== code(this.#report)) this.#earlier = this.#report;
    this.#report = report;
    this.#render();
  }

  #render() {
    const text = this.#text;
    const pass = this.#report.find(({ name }) => name === this.#chosenPass) ?? this.#report.at(-1);
    if (!pass) return;
    this.#pass.replaceChildren(...this.#report.map(({ name }) => new Option(text.of(`pass.${name}`), name, false, name === pass.name)));
    const index = Math.max(0, Math.min(this.#pipeline.selectedIndex, pass.pipelines.length - 1));
    const names = pass.pipelines.map(({ label, surface }, i) => `${i + 1}. ${describePipeline(text, label, surface)}`);
    this.#pipeline.replaceChildren(...names.map((name, i) => new Option(name, name, false, i === index)));
    this.#pipeline.hidden = names.length < 2;

    const language = /** @type {keyof typeof LANGUAGES} */ (this.#language.value);
    const [now, before] = [pass, this.#earlier.find(({ name }) => name === pass.name)].map((it) => it?.pipelines[index]);
    if (language !== 'wgsl') showListing(this.#code, now?.[language] ?? text.of('inspector.empty'), before?.[language]);
    else showListing(this.#code, joinModules(now?.wgsl ?? []));

    const attachments = pass.attachments.map(({ depth, format, size: [width, height], samples, loaded }) => {
      const label = text.of(depth ? 'attachment.depth' : 'attachment.color');
      const details = text.of(loaded ? 'attachment.loaded' : 'attachment.cleared', { width, height, samples });
      const view = format !== 'stencil8' && button(text.of('attachment.view'), () => this.#attempt(this.#view(pass.name, depth, label)));
      return make('li', {}, make('span', {}, label, ' ', make('code', {}, format), make('small', {}, details)), view);
    });
    this.#facts.replaceChildren(make('h3', {}, text.of('inspector.thePass')), make('ul', {}, ...attachments), this.#figures());
  }

  #figures() {
    const pass = this.#stats?.passes.find(({ name }) => name === this.#pass.value);
    return pass ? passFigures(this.#text, pass, [[this.#text.of('stat.switches'), `${pass.pipelineSwitches}`]]) : make('dl');
  }

  /**
   * @param {string} pass
   * @param {boolean} depth
   * @param {string} label
   */
  async #view(pass, depth, label) {
    const canvas = make('canvas', { role: 'img', ariaLabel: label });
    paint(canvas, await this.#lab.attachment(pass, depth ? 'depth' : 'color'));
    // One texel to one pixel of the screen.
    canvas.style.width = `${canvas.width / devicePixelRatio}px`;
    const dialog = make('dialog', { ariaLabel: label, onclose: () => dialog.remove() });
    const title = `${this.#text.of(`pass.${pass}`)}: ${label}, ${canvas.width} × ${canvas.height}`;
    dialog.append(make('div', { className: 'bar' }, title, button(this.#text.of('dismiss'), () => dialog.close())), canvas);
    this.root.append(dialog);
    dialog.showModal();
  }
}
