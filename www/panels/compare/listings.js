// One pipeline in both APIs: its descriptor beside WebGL2's calls, and its WGSL beside GLSL.
import { latestOnly } from '../../base/latest-only.js';
import { joinModules, showListing } from '../../ui/listing.js';
import { describePipeline } from '../inspector/pixel.js';
import { passTitle } from '../../ui/words.js';
import { listing, section } from '../shared/pieces.js';
import { make } from '../../ui/dom.js';

/** @import { MakePanel } from '../index.js' */
/** @import { Line, PassReport } from '../../base/types.js' */

/** @type {(a: string, b: string) => boolean} One is the other, or lies inside it. */
const related = (a, b) => Boolean(a && b) && (`${a}.`.startsWith(`${b}.`) || `${b}.`.startsWith(`${a}.`));

/** @type {MakePanel} */
export function listingsPanel({ figure, text }) {
  const boxes = [listing('WebGPU'), listing('WebGL2')];
  const [wgsl, glsl] = [listing('WGSL'), listing('GLSL ES 3.00')];
  const menu = make('select', { ariaLabel: text.of('inspector.pipeline'), oninput: () => render() });
  /** @type {(PassReport['pipelines'][number] & { pass: string })[]} */
  let pipelines = [];
  /** @type {Line[][]} */
  let lines = [[], []];
  const cursors = [0, 0];

  /** @type {(side: number, index: number) => void} */
  function link(side, index) {
    cursors[side] = Math.max(0, Math.min(index, lines[side].length - 1));
    const field = lines[side][cursors[side]]?.field ?? '';
    boxes.forEach((box, each) => {
      // A line of the descriptor leads to all under it, and a call to the lines of its own field.
      const isLinked = (/** @type {number} */ i) =>
        each === side
          ? i === cursors[side]
          : each === 1
            ? related(field, lines[1][i].field)
            : `${lines[0][i].field}.`.startsWith(`${field}.`) && field !== '';
      [...box.children].forEach((line, i) => line.classList.toggle('linked', isLinked(i)));
      const first = /** @type {HTMLElement | null} */ (box.querySelector('.linked'));
      const isHidden =
        first &&
        (first.offsetTop < box.scrollTop || first.offsetTop + first.offsetHeight > box.scrollTop + box.clientHeight);
      if (isHidden) box.scrollTop = first.offsetTop - box.clientHeight / 3;
    });
  }
  boxes.forEach((box, side) => {
    box.onpointermove = box.onpointerdown = ({ target }) => {
      const index = [...box.children].findIndex((line) => line.contains(/** @type {Node} */ (target)));
      if (index >= 0) link(side, index);
    };
    box.onkeydown = (event) => {
      const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
      if (!step) return;
      event.preventDefault();
      link(side, cursors[side] + step);
    };
  });

  const translate = latestOnly(async () => {
    const pipeline = pipelines[menu.selectedIndex];
    if (!pipeline || !shaders.open) return;
    showListing(wgsl, joinModules(pipeline.wgsl));
    const parts = [];
    for (const stage of pipeline.stages) {
      const result = await figure
        .useShaderTools('translate', { ...stage, source: pipeline.wgsl[stage.module][1] })
        .catch(() => undefined);
      parts.push(
        `// @${stage.stage}\n${result && 'Ok' in result ? result.Ok : `// ${result ? text.of('stage.noGlsl', { reason: result.Err }) : text.of('compare.noTools')}`}`,
      );
    }
    showListing(glsl, parts.join('\n'));
  });

  function render() {
    const pipeline = pipelines[menu.selectedIndex];
    const calls = pipeline?.webgl2.length
      ? pipeline.webgl2
      : [{ field: '', code: `// ${text.of('compare.noCompute')}` }];
    lines = [pipeline?.lines ?? [], calls];
    boxes.forEach((box, side) => showListing(box, lines[side].map(({ code }) => code).join('\n')));
    translate();
  }

  const update = latestOnly(async () => {
    /** @type {PassReport[]} */
    const report = await figure.ask('inspect').catch(() => []);
    const latest = report.flatMap((pass) => pass.pipelines.map((pipeline) => ({ ...pipeline, pass: pass.name })));
    if (JSON.stringify(latest) === JSON.stringify(pipelines)) return;
    const index =
      latest.length === pipelines.length
        ? menu.selectedIndex
        : Math.max(
            0,
            latest.findIndex(({ pass }) => pass === 'forward'),
          );
    pipelines = latest;
    menu.replaceChildren(
      ...pipelines.map(
        ({ pass, label, surface }, i) =>
          new Option(`${i + 1}. ${passTitle(figure, pass)}: ${describePipeline(text, label, surface)}`),
      ),
    );
    menu.selectedIndex = index;
    render();
  });

  /** @type {(...pairs: [string, HTMLElement][]) => HTMLElement} */
  const columns = (...pairs) =>
    make('div', { className: 'columns' }, ...pairs.map(([title, box]) => make('div', {}, make('h4', {}, title), box)));
  const shaders = make(
    'details',
    { ontoggle: () => translate() },
    make('summary', {}, text.of('compare.shaders')),
    columns(['WGSL', wgsl], ['GLSL ES 3.00', glsl]),
  );
  const root = section(
    text.of('compare.listings'),
    make('div', { className: 'bar' }, menu, make('span', { className: 'hint' }, text.of('compare.linked'))),
    columns([text.of('compare.descriptor'), boxes[0]], [text.of('compare.calls'), boxes[1]]),
    make('p', { className: 'hint' }, text.of('compare.realCalls')),
    shaders,
  );
  // Once the settings are at rest, since a drag changes no pipeline.
  return { parts: [root], showStats: update };
}
