// `<lab-code>`: a pipeline's code as it is now, with the last change marked.
import { ignore } from '../base/message.js';
import { labelOf } from '../ui/controls.js';
import { make } from '../ui/dom.js';
import { joinModules, revealChanges, showListing } from '../ui/listing.js';
import { passTitle } from '../ui/words.js';
import { LabPart } from './lab-part.js';
import { inWords } from './lab-value.js';

/** @import { PassReport, Settings } from '../base/types.js' */
/** @import { Session } from '../runtime/session.js' */

/** @typedef {PassReport['pipelines'][number]} Pipeline */
/** @typedef {{ lesson: string, settings: Settings, passes: PassReport[] }} Moment */
/** @typedef {{ pass: string, label: string, language: string, code: string, earlier?: string }} Listing */

const LANGUAGES = ['javascript', 'rust', 'wgsl'];
const BLOCKS = ['layout', 'vertex', 'primitive', 'depthStencil', 'multisample', 'fragment'];

export class LabCode extends LabPart {
  static observedAttributes = this.reflect(['for', 'pass', 'block', 'language']);

  #caption = make('span', { className: 'caption', part: 'caption' });
  #changes = make('span', { className: 'changes' });
  #code = make('pre', { part: 'code', tabIndex: 0, role: 'group' });
  /** @type {Moment | undefined} */
  #now;
  /** @type {Moment | undefined} As the figure was before it last changed. */
  #before;
  /** @type {Listing | undefined} */
  #listing;
  /** @type {unknown[]} */
  #askedFor = [];
  #shownAs = '';

  constructor() {
    super();
    this.build(this.#caption, this.#changes, this.#code);
    new ResizeObserver(() => revealChanges(this.#code)).observe(this.#code);
    this.#code.onfocus = () => revealChanges(this.#code);
  }

  /** @param {Session} session */
  async show(session) {
    const asked = [session, session.status.revision];
    if (this.isWatched && asked.some((part, index) => part !== this.#askedFor[index])) {
      // The figure shows any failure itself.
      const passes = await session.ask('inspect').catch(ignore);
      if (!passes || !session.lesson) return;
      if (session !== this.#askedFor[0]) this.#now = undefined;
      this.#askedFor = asked;
      this.#note({ lesson: session.lesson.id, settings: markedSettings(session), passes });
    }
    if (this.#now) this.#render(session, this.#now);
  }

  clear() {
    [this.#now, this.#askedFor, this.#shownAs] = [undefined, [], ''];
    for (const part of [this.#caption, this.#changes, this.#code]) part.replaceChildren();
  }

  /** @param {Moment} moment */
  #note(moment) {
    const last = this.#now;
    if (last?.lesson !== moment.lesson) [this.#before, this.#listing] = [undefined, undefined];
    else if (changedKeys(last, moment).length) this.#before = last;
    this.#now = moment;
  }

  /** @type {(session: Session, now: Moment) => void} */
  #render(session, now) {
    const { text } = session;
    const [block, language] = [this.choice('block', BLOCKS), this.choice('language', LANGUAGES)];
    const all = this.#listings(session, now, language ? [language] : block ? ['javascript'] : ['javascript', 'wgsl']);
    const changed = all.find(({ code, earlier }) => earlier !== undefined && code !== earlier);
    const added = this.#before && all.find(({ earlier }) => earlier === undefined);
    const isSame = (/** @type {Listing} */ it) => it.pass === this.#listing?.pass && it.label === this.#listing.label;
    const listing = (this.#listing = changed ?? added ?? all.find(isSame) ?? all[0]);

    const isRefused = session.problems().length > 0;
    const keys = this.#before && (isRefused || !changed) ? changedKeys(this.#before, now) : [];
    const settings = keys.map((key) => {
      const control = session.lesson?.controls.find((it) => it.key === key);
      const value =
        control?.schema.type === 'text' ? '…' : inWords(text, control?.textKey ?? key, now.settings[key], 'null');
      return `${(control && labelOf(text, control)) ?? key}: ${value}`;
    });
    // The reader may only have switched the pass off, so that is no fault.
    const [name, known] = [this.getAttribute('pass'), now.passes.map((pass) => pass.name)];
    const absence = known.includes(name ?? known[0])
      ? text.of('inspector.empty')
      : `// ${text.of('part.noPass', { name, known })}`;
    const shownAs = JSON.stringify([listing ?? absence, settings, isRefused, text.language]);
    if (shownAs === this.#shownAs) return;
    this.#shownAs = shownAs;

    const title = listing ? passTitle(session, listing.pass) : '';
    const wasSame = JSON.stringify(this.#before?.passes) === JSON.stringify(now.passes);
    const remark = isRefused ? text.of('part.refused') : wasSame && text.of('part.samePipelines');
    this.#caption.textContent = [title, listing?.language === 'wgsl' ? 'WGSL' : block, remark]
      .filter(Boolean)
      .join(' · ');
    this.#changes.replaceChildren(...settings.map((words) => make('mark', {}, words)));
    this.#code.ariaLabel = `${title}: ${text.of('inspector.code')}`;
    showListing(this.#code, listing?.code ?? absence, listing?.earlier);
  }

  /** @type {(session: Session, now: Moment, languages: string[]) => Listing[]} All that it could show, best first. */
  #listings({ text, lesson }, now, languages) {
    const [name, block] = [this.getAttribute('pass'), this.getAttribute('block')];
    const passes = now.passes.filter((pass) => (name ?? pass.name) === pass.name);
    const rank = (/** @type {PassReport} */ pass) => Number(pass.name !== lesson?.mainPass);
    /** @type {(pipeline: Pipeline, language: string) => string} */
    const codeOf = (pipeline, language) => {
      if (language === 'wgsl') return joinModules(pipeline.wgsl);
      const code = pipeline[language === 'rust' ? 'rust' : 'javascript'];
      return block ? (blockOf(code, block) ?? `// ${text.of('part.leftOut', { block })}`) : code;
    };
    return languages.flatMap((language) =>
      passes
        .toSorted((a, b) => rank(a) - rank(b))
        .flatMap(({ name: pass, pipelines }) => {
          const before = this.#before?.passes.find((it) => it.name === pass)?.pipelines ?? [];
          return pipelines.map((pipeline) => {
            const [label, earlier] = [pipeline.label, counterpart(pipeline, pipelines, before)];
            return {
              pass,
              label,
              language,
              code: codeOf(pipeline, language),
              earlier: earlier && codeOf(earlier, language),
            };
          });
        }),
    );
  }
}

/** @param {Session} session Looking from another side, or at another moment, leaves the marks as they are. */
function markedSettings(session) {
  const settings = session.get();
  // Some steps do nothing but magnify the picture.
  for (const { key, isOfViewpoint } of session.lesson?.controls ?? [])
    if (isOfViewpoint && key !== 'rows') delete settings[key];
  return settings;
}

/** @type {(before: Moment, after: Moment) => string[]} */
const changedKeys = ({ settings: before }, { settings: after }) =>
  Object.keys(after).filter((key) => key in before && `${before[key]}` !== `${after[key]}`);

/** @type {(pipeline: Pipeline, all: Pipeline[], before: Pipeline[]) => Pipeline | undefined} The one that it replaced. */
function counterpart(pipeline, all, before) {
  const nameOf = (/** @type {Pipeline} */ { label, surface }) => `${label} ${surface}`;
  const namesakes = before.filter((it) => nameOf(it) === nameOf(pipeline));
  const replaced = before.find((old) => all.every((it) => nameOf(it) !== nameOf(old)));
  return namesakes.find((it) => it.javascript === pipeline.javascript) ?? namesakes[0] ?? replaced;
}

/** @type {(descriptor: string, block: string) => string | undefined} The lines of one of its fields, in either language. */
function blockOf(descriptor, block) {
  const [, ...lines] = descriptor.split('\n');
  const indent = lines[0].search(/\S/);
  const nameOf = (/** @type {string} */ line) => line.slice(indent).match(/^\w+/)?.[0].replace('_s', 'S');
  const start = lines.findIndex((line) => nameOf(line) === block);
  const end = lines.findIndex((line, index) => index > start && (nameOf(line) || index === lines.length - 1));
  return start < 0
    ? undefined
    : lines
        .slice(start, end)
        .map((line) => line.slice(indent))
        .join('\n');
}
