// Each pass of the frame and its pipelines: their code, their attachments, their counts and their time.
import { button, make } from '../../ui/dom.js';
import { latestOnly } from '../../base/latest-only.js';
import { joinModules, showListing } from '../../ui/listing.js';
import { mebibytes, passTitle } from '../../ui/words.js';
import { copyButton, openDialog, paint, saveFile } from '../shared/pieces.js';
import { funnelsPanel } from './diagnosis.js';
import { describePipeline } from './pixel.js';
import { passFigures } from './strip.js';

/** @import { PassReport, Stats } from '../../base/types.js' */
/** @import { MakePanel } from '../index.js' */

const LANGUAGES = { javascript: 'WebGPU JavaScript', rust: 'wgpu Rust', wgsl: 'WGSL' };
/** A drag changes the settings in every frame, and the code need not keep up. */
const UPDATE_MS = 60;

const codeOf = (/** @type {PassReport[]} */ passes) =>
  passes.flatMap((pass) => pass.pipelines.map((it) => it.javascript)).join();

/** @type {MakePanel} */
export function inspectorPanel(context) {
  const { figure, lesson, text, closed } = context;
  /** @type {PassReport[][]} The second is as it was before its code last changed. */
  let [report, earlier] = [[], []];
  /** @type {Stats | undefined} */
  let stats;
  let chosenPass = lesson.mainPass;

  const menu = (/** @type {string} */ key, oninput = render) => make('select', { ariaLabel: text.of(key), oninput });
  const passes = menu('inspector.pass', () => {
    [chosenPass, pipelines.selectedIndex] = [passes.value, 0];
    render();
  });
  const [pipelines, languages] = [menu('inspector.pipeline'), menu('inspector.language')];
  languages.append(...Object.entries(LANGUAGES).map(([id, name]) => new Option(name, id)));
  const code = make('pre', { tabIndex: 0, role: 'region', ariaLabel: text.of('inspector.code') });
  const [facts, warning] = [make('section'), make('p', { className: 'warning', hidden: true })];
  const funnels = funnelsPanel(context);
  const warn = (words = '') => Object.assign(warning, { hidden: !words, textContent: words });
  const showFailure = (/** @type {Error} */ error) => warn(error.message);

  function figures() {
    const pass = stats?.passes.find(({ name }) => name === passes.value);
    return pass ? passFigures(text, pass, { switches: `${pass.pipelineSwitches}` }) : make('dl');
  }

  /** @type {(pass: string, aspect: string) => Promise<void>} */
  async function viewAttachment(pass, aspect) {
    const label = text.of(`attachment.${aspect}`);
    const canvas = paint(
      make('canvas', { role: 'img', ariaLabel: label }),
      await figure.ask('attachment', { pass, aspect }),
    );
    // One texel to one pixel of the screen.
    canvas.style.width = `${canvas.width / devicePixelRatio}px`;
    openDialog(code, text, `${passTitle(figure, pass)}: ${label}, ${canvas.width} × ${canvas.height}`, {}, canvas);
  }

  function render() {
    const pass = report.find(({ name }) => name === chosenPass) ?? report.at(-1);
    if (!pass) return;
    passes.replaceChildren(
      ...report.map(({ name }) => new Option(passTitle(figure, name), name, false, name === pass.name)),
    );
    const index = Math.max(0, Math.min(pipelines.selectedIndex, pass.pipelines.length - 1));
    const names = pass.pipelines.map(({ label, surface }, i) => `${i + 1}. ${describePipeline(text, label, surface)}`);
    pipelines.replaceChildren(...names.map((name, i) => new Option(name, name, false, i === index)));
    pipelines.hidden = names.length < 2;

    const language = /** @type {keyof typeof LANGUAGES} */ (languages.value);
    const [now, before] = [pass, earlier.find(({ name }) => name === pass.name)].map((it) => it?.pipelines[index]);
    if (language !== 'wgsl') showListing(code, now?.[language] ?? text.of('inspector.empty'), before?.[language]);
    else showListing(code, joinModules(now?.wgsl ?? []));

    const attachments = pass.attachments.map(({ depth, format, size: [width, height], samples, loaded }) => {
      const aspect = depth ? 'depth' : 'color';
      const details = make(
        'small',
        {},
        text.of(loaded ? 'attachment.loaded' : 'attachment.cleared', { width, height, samples }),
      );
      const view =
        format !== 'stencil8' &&
        button(text.of('attachment.view'), () => viewAttachment(pass.name, aspect).catch(showFailure));
      return make(
        'li',
        {},
        make('span', {}, text.of(`attachment.${aspect}`), ' ', make('code', {}, format), details),
        view,
      );
    });
    const maps = pass.maps.map(({ format, count, bytes }) => {
      const details = make('small', {}, text.of('inspector.mapsSize', { count, size: mebibytes(text, bytes) }));
      return make('li', {}, make('span', {}, text.of('inspector.maps'), ' ', make('code', {}, format), details));
    });
    facts.replaceChildren(
      make('h3', {}, text.of('inspector.thePass')),
      make('ul', {}, ...attachments, ...maps),
      figures(),
    );
  }

  const load = latestOnly(async () => {
    if (closed.aborted) return;
    warn(figure.problems().length ? text.of('inspector.stale') : '');
    // The figure shows any failure itself.
    const latest = await figure.ask('inspect').catch(() => report);
    if (JSON.stringify(latest) !== JSON.stringify(report)) {
      if (codeOf(latest) !== codeOf(report)) earlier = report;
      report = latest;
      render();
    }
    await new Promise((resolve) => setTimeout(resolve, UPDATE_MS));
  });

  /** @param {Stats} [latest] */
  function showStats(latest) {
    stats = latest;
    facts.querySelector('dl')?.replaceWith(figures());
  }

  const copy = copyButton(
    text,
    () => code.textContent,
    () => getSelection()?.selectAllChildren(code),
  );
  const takeHome = () =>
    figure.ask('takeHome').then((html) => saveFile('pipeline.html', 'text/html', html), showFailure);
  const bar = make(
    'div',
    { className: 'bar' },
    passes,
    pipelines,
    languages,
    copy,
    lesson.hasTakeHome && button(text.of('inspector.takeHome'), takeHome),
  );
  const listed = make('div', { className: 'listed' }, bar, warning, code);
  return {
    parts: [make('div', { className: 'inspector' }, listed, facts, ...funnels.parts)],
    update: () => (showStats(), funnels.update?.(), load()),
    atRest: funnels.atRest,
    showPlayback: funnels.showPlayback,
    showStats,
  };
}
