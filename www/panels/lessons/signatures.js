// What each stage receives and returns, and the GLSL that the same source becomes. All of it is naga's reading.
import { latestOnly } from '../../base/latest-only.js';
import { showListing } from '../../ui/listing.js';
import { make } from '../../ui/dom.js';
import { hint, listing, section } from '../shared/pieces.js';

/** @import { Text } from '../../base/text.js' */
/** @import { EntryPoint, Message, Port } from '../../base/types.js' */
/** @import { MakePanel } from '../index.js' */

const ORDER = ['vertex', 'compute', 'fragment'];

/** @type {(title: string, ports: Port[]) => HTMLElement | false} */
function portList(title, ports) {
  const items = ports.map(({ attributes, name, type }) =>
    make(
      'li',
      { className: attributes.startsWith('@builtin') ? 'builtin' : '' },
      make('small', {}, attributes),
      name ? `${name}: ${type}` : type,
    ),
  );
  return ports.length > 0 && make('div', {}, make('h4', {}, title), make('ul', {}, ...items));
}

/** @type {(text: Text, entry: EntryPoint) => HTMLElement} */
function stageBox(text, { stage, name, inputs, outputs, resources, workgroupSize }) {
  const title = `@${stage}${stage === 'compute' ? ` @workgroup_size(${workgroupSize.join(', ')})` : ''} fn ${name}`;
  const lists = [
    portList(text.of('stage.inputs'), inputs),
    portList(text.of('stage.outputs'), outputs),
    portList(text.of('stage.resources'), resources),
  ];
  return make('li', { className: 'stage-box' }, make('code', {}, title), make('div', {}, ...lists));
}

/** @type {MakePanel} */
export function signaturesPanel({ figure, text }) {
  const diagram = make('ol', { className: 'diagram' });
  const glsl = listing('GLSL ES 3.00');
  const glslSection = section(text.of('stage.glsl'), glsl);
  const whyNot = hint();
  let shown = '';
  const update = latestOnly(async () => {
    /** @type {EntryPoint[]} */
    let entries = [];
    let why = '';
    try {
      entries = await figure.ask('reflect');
    } catch (cause) {
      // A shader that only the browser can read runs, and has nothing to show here.
      const error = /** @type {Error & { cause?: Message }} */ (cause);
      if (error.cause?.key === 'shader.unread') why = error.message;
    }
    [whyNot.textContent, whyNot.hidden, glslSection.hidden] = [why, !why, Boolean(why)];
    entries.sort((a, b) => ORDER.indexOf(a.stage) - ORDER.indexOf(b.stage));
    if (JSON.stringify(entries) === shown) return;
    shown = JSON.stringify(entries);
    const between = (/** @type {number} */ index) =>
      entries[index - 1]?.stage === 'vertex' && entries[index].stage === 'fragment'
        ? [make('li', { className: 'between' }, text.of('stage.rasteriser'))]
        : [];
    diagram.replaceChildren(...entries.flatMap((entry, index) => [...between(index), stageBox(text, entry)]));
    const code = entries.map(
      ({ stage, name, glsl }) =>
        `// @${stage} fn ${name}\n${'Ok' in glsl ? glsl.Ok : `// ${text.of('stage.noGlsl', { reason: glsl.Err })}\n`}`,
    );
    showListing(glsl, code.join('\n'));
  });
  const columns = [section(text.of('stage.title'), whyNot, diagram), glslSection];
  return { parts: [make('div', { className: 'columns' }, ...columns)], update };
}
