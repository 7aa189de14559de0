// The element's shadow tree: which parts the attributes ask for, and keeping them in step with the figure.
import { ignore, message } from '../base/message.js';
import { aspectFrom } from './aspect.js';
import { Controls } from './controls.js';
import { make } from './dom.js';
import { acceptDrops } from './drops.js';
import { FallbackNotice, isFallback } from './fallback-notice.js';
import { FullScreen } from './full-screen.js';
import { keepKeysIn } from './keys.js';
import { Layout } from './layout.js';
import { Messages } from './messages.js';
import { PANELS } from './panel-names.js';
import { Stage } from './stage.js';
import { toolbar } from './toolbar.js';

/** @import { Handle, Report, TextKey } from '../base/types.js' */
/** @import { Panels } from '../panels/index.js' */

/** @type {Record<string, string[]>} Attributes that hold words from a list. */
const WORDS = { panels: PANELS, theme: ['auto', 'light', 'dark'], hints: ['on', 'off'] };

export class View {
  stage;
  layout;

  #host;
  #figure;
  #messages;
  #fallbackNotice;
  #fullScreen;
  #frame = make('div', { className: 'frame' });
  #picture = make('div', { className: 'picture' });
  /** The element's own children, which show where the figure cannot run. */
  #fallback = make('slot', { hidden: true });
  /** @type {Controls | undefined} */
  #controls;
  /** @type {ReturnType<typeof toolbar> | undefined} */
  #toolbar;
  /** @type {Panels | undefined} */
  #panels;
  /** @type {Report} What is wrong with the attributes that the view reads. */
  #misspelt = { kind: 'notice', messages: [] };
  /** @type {unknown[]} All that the present layout depends on. */
  #laidOutFor = [];
  #isDue = false;
  /** What the figure was last told that its size is. */
  #fittedSize = '';
  #connection = new AbortController();

  /**
   * @param {HTMLElement} host
   * @param {Handle} figure
   * @param {CSSStyleSheet} styleSheet
   */
  constructor(host, figure, styleSheet) {
    this.#host = host;
    this.#figure = figure;
    this.stage = new Stage(figure);
    this.#messages = new Messages(figure, () => this.stage.focus());
    this.#fallbackNotice = new FallbackNotice(figure, () => this.stage.focus());
    this.#fullScreen = new FullScreen(this.#frame, this.stage.root);
    this.#picture.append(this.stage.root, this.#messages.root, this.#fallback, this.#fallbackNotice.root);
    this.layout = new Layout(this.#frame, this.#picture, () => this.#panels?.fillSlots());
    this.layout.readout.addEventListener('slotchange', () => this.update());
    const shadow = host.attachShadow({ mode: 'open' });
    shadow.adoptedStyleSheets = [styleSheet];
    shadow.append(make('div', { className: 'strut' }), this.#frame);
    acceptDrops(host, this.stage.root, (files) => figure.load(files).catch(ignore));
    keepKeysIn(this.#frame);
    // A transform may have changed, and no observer tells of that.
    this.#frame.onpointerenter = this.#refit;
  }

  connect() {
    const { signal } = (this.#connection = new AbortController());
    const resizes = new ResizeObserver(this.#refit);
    /** @type {IntersectionObserverCallback} */
    const onSighting = (entries) => {
      this.#figure.moveTo({ isVisible: entries[entries.length - 1].isIntersecting, isRemoved: false });
      this.#refit();
      this.update();
    };
    const sightings = new IntersectionObserver(onSighting, { rootMargin: '100px' });
    resizes.observe(this.stage.root);
    sightings.observe(this.#host);
    signal.onabort = () => [resizes, sightings].forEach((observer) => observer.disconnect());
    // After the page's own listeners, which may scale its slides.
    addEventListener('resize', () => setTimeout(this.#refit), { signal });
    addEventListener('resize', () => this.#fullScreen.fit(), { signal });
    followPixelRatio(this.#refit, signal);
    addEventListener('transitionend', this.#refit, { signal });
    // Not every browser prints a GPU's canvas.
    addEventListener('beforeprint', () => (this.#figure.draw(), this.stage.showStill(Infinity)), { signal });
    addEventListener('afterprint', () => this.#figure.resize(), { signal });
    this.#figure.moveTo({ isVisible: false, isRemoved: false });
    this.layout.tabs.scroll();
    this.#panels?.fillSlots();
    this.update();
  }

  disconnect() {
    this.#connection.abort();
    this.#fallbackNotice.show();
    this.#figure.moveTo({ isVisible: false, isRemoved: true });
    // An element that is only being moved is back by then, and keeps its panels.
    setTimeout(() => this.#panels?.fillSlots());
  }

  /** The picture's, which depends on what is laid out beside it. */
  size() {
    this.#layOut();
    return this.stage.size();
  }

  /** The settings that the `controls` attribute gives an editor. */
  get textKeys() {
    const [choice, { lesson }] = [this.#choiceOfControls(), this.#figure];
    if (lesson?.isWrittenAsFrame && !this.#figure.status.task) return [];
    /** @type {TextKey[]} */
    const keys = lesson?.hasFrame ? ['shader', 'frame'] : lesson?.hasShader ? ['shader'] : [];
    if (Array.isArray(choice)) return keys.filter((key) => choice.includes(key));
    // A frame names the few controls that matter, and a compact figure has just those.
    return choice === 'full' || (choice === 'compact' && !lesson?.hasFrame) ? keys : [];
  }

  /** Brings everything up to date, once the code that is now running has made all of its changes. */
  update() {
    if (this.#isDue) return;
    this.#isDue = true;
    queueMicrotask(() => {
      this.#figure.catchUp();
      this.#layOut();
      this.#isDue = false;
      const { status, lesson } = this.#figure;
      const reports = status.reports.filter((report) => !isFallback(report));
      this.#messages.show(this.#misspelt.messages.length ? [...reports, this.#misspelt] : reports);
      this.#fallbackNotice.show(status.reports.find(isFallback));
      this.stage.update(status, Boolean(this.#controls));
      this.#fallback.hidden = Boolean(lesson) || !status.reports.some(({ kind }) => kind === 'error');
      // It holds the focus only while the canvas cannot.
      if (this.#picture.matches(':focus')) this.stage.focus();
      this.#controls?.update();
      this.#toolbar?.update(status);
      this.#panels?.update(status);
    });
  }

  showPlayback() {
    this.#controls?.showValues();
    this.#panels?.showPlayback();
  }

  /** They download apart, since a first frame can do without them. */
  async loadPanels() {
    const figure = this.#figure;
    const module = await figure.loadModule('panels').catch((cause) => {
      figure.report('panels', cause, () => this.loadPanels().catch(ignore));
      throw cause;
    });
    figure.report('panels', undefined);
    this.#panels ??= new /** @type {typeof import('../panels/index.js')} */ (module).Panels(figure, this);
    this.update();
    return this.#panels;
  }

  #layOut() {
    const [figure, { lesson, text }] = [this.#figure, this.#figure];
    // Laying out again would lose the focus, the open folds and the inspector's place.
    const inputs = [
      lesson,
      text,
      this.layout.hasReadout,
      ...['controls', 'aspect', ...Object.keys(WORDS)].map(figure.attribute),
    ];
    if (inputs.every((input, index) => input === this.#laidOutFor[index])) return;
    this.#laidOutFor = inputs;
    const focused = this.#host.shadowRoot?.activeElement;

    const choice = this.#choiceOfControls();
    const panels = this.#words('panels') ?? (choice === 'full' ? PANELS : []);
    const [hasEditor, hasTask] = [this.textKeys.length > 0, Boolean(lesson && figure.status.task)];
    this.#controls = lesson && choice !== 'none' ? new Controls(figure, choice) : undefined;
    this.#toolbar?.root.remove();
    this.#toolbar =
      lesson &&
      toolbar(figure, `${choice}`, {
        share: () => this.loadPanels().then((loaded) => loaded.share(), ignore),
        toggleFullScreen: () => this.#fullScreen.toggle(),
        focusPicture: () => this.stage.focus(),
      });
    if (this.#toolbar) this.#fallbackNotice.root.before(this.#toolbar.root);

    // In a task, their diagnosis would tell the answer.
    const hasOwnDraws =
      !hasTask && choice !== 'none' && !lesson?.isWrittenAsFrame && Boolean(lesson?.hasShader || lesson?.isAboutCode);
    this.layout.arrange({
      lesson,
      text,
      controls: this.#controls?.root,
      panels: panels.filter((name) => name !== 'experiments' || figure.attribute('hints') !== 'off'),
      hasEditor,
      hasDiagnosis: hasOwnDraws,
      hasTask,
    });
    this.#frame.lang = text.language;
    this.#frame.classList.toggle('bare', choice === 'none' && !panels.length && !this.layout.hasReadout);
    this.#frame.classList.toggle('full', choice === 'full' && Boolean(lesson) && !lesson?.picturePanel);
    this.#frame.classList.toggle('is-shaped', Boolean(aspectFrom(figure.attribute('aspect'))));
    this.#frame.style.setProperty('--aspect', `${aspectFrom(figure.attribute('aspect')) ?? 'initial'}`);
    this.#misspelt = { kind: 'notice', messages: this.#misspeltWords() };

    if (this.#panels) this.#panels.rebuild();
    else if (
      lesson &&
      (panels.length ||
        hasTask ||
        hasEditor ||
        hasOwnDraws ||
        lesson.picturePanel ||
        lesson.overlay ||
        lesson.hasLabels)
    )
      this.loadPanels().catch(ignore);
    this.#controls?.update();
    const again = focused?.isConnected
      ? focused
      : this.#frame.querySelector(`[name="${CSS.escape(`${focused?.getAttribute('name')}`)}"]`);
    if (again instanceof HTMLElement) again.focus({ preventScroll: true });
    else if (focused) this.stage.focus();
  }

  #refit = () => {
    const size = `${this.stage.size()}`;
    if (size === this.#fittedSize) return;
    this.#fittedSize = size;
    this.#figure.resize();
  };

  #choiceOfControls() {
    const words = this.#words('controls') ?? [];
    if (!words.length) return 'full';
    return /** @type {const} */ (['full', 'compact', 'none']).find((choice) => choice === words.join()) ?? words;
  }

  /** @param {string} name */
  #words(name) {
    return this.#figure.attribute(name)?.split(/\s+/).filter(Boolean);
  }

  #misspeltWords() {
    const [choice, known] = [this.#choiceOfControls(), this.#figure.lesson?.controls.map(({ key }) => key)];
    const unknownKeys = known && Array.isArray(choice) ? choice.filter((key) => !known.includes(key)) : [];
    const ofWords = Object.entries(WORDS).flatMap(([name, values]) => {
      const unknown = this.#words(name)?.filter((word) => !values.includes(word)) ?? [];
      return unknown.map((value) => message('attribute.choice', { name, value, values }));
    });
    const aspect = this.#figure.attribute('aspect');
    if (aspect && !aspectFrom(aspect)) ofWords.push(message('attribute.aspect', { value: aspect }));
    return [...ofWords, ...unknownKeys.map((key) => message('setting.unknown', { key, known }))];
  }
}

/** @type {(onChange: () => void, signal: AbortSignal) => void} A move to another screen changes no size in CSS pixels. */
function followPixelRatio(onChange, signal) {
  const again = () => (onChange(), followPixelRatio(onChange, signal));
  matchMedia(`(resolution: ${devicePixelRatio}dppx)`).addEventListener('change', again, { once: true, signal });
}
