// Share: the reader chooses what the figure is to offer, and takes it away as a link, a snippet or a picture.
import { tryStorage } from '../../base/storage.js';
import { labelOf } from '../../ui/controls.js';
import { button, make } from '../../ui/dom.js';
import { PANELS } from '../../ui/panel-names.js';
import { copyButton, hint, openDialog, paint, saveFile } from '../shared/pieces.js';
import { folderFrom, isLocal, snippets } from './snippets.js';

/** @import { Handle } from '../../base/types.js' */
/** @import { Stage } from '../../ui/stage.js' */

const CHOICES = ['full', 'compact', 'none', 'chosen'];
const ADDRESS_KEY = 'pipeline-lab:address';

/** @type {(legend: string, options: [value: string, label: string][], checked: string[]) => HTMLFieldSetElement} */
function checkboxes(legend, options, checked) {
  const boxes = options.map(([value, label]) =>
    make('label', {}, make('input', { type: 'checkbox', value, checked: checked.includes(value) }), label),
  );
  return make('fieldset', {}, make('legend', {}, legend), ...boxes);
}
const checkedIn = (/** @type {HTMLElement} */ group) =>
  [...group.querySelectorAll('input')].filter((box) => box.checked).map((box) => box.value);

/**
 * What is shared of the model and the settings. Files from the reader's disk have no address.
 * @param {Handle} figure
 */
function contentOf(figure) {
  const [settings, source] = [figure.get(), figure.status.model?.source];
  const isDropped = Array.isArray(source);
  const address = isDropped ? figure.attribute('src') : source;
  // The camera was framed for the model.
  for (const { key, schema } of figure.lesson?.controls ?? []) {
    if (!isDropped || !['camera.eye', 'camera.target'].includes(key)) continue;
    if (address) delete settings[key];
    else settings[key] = schema.default;
  }
  // A lesson's own texts would make a link long, and would keep it from following a later release's.
  for (const { key, schema } of figure.lesson?.isWrittenAsFrame ? figure.lesson.controls : []) {
    if (schema.type === 'text' && settings[key] === schema.default) delete settings[key];
  }
  // A relative address would lead somewhere else from another page.
  for (const image of figure.annotations.imageSources.filter((it) => URL.canParse(it, document.baseURI))) {
    const written = new RegExp(`(src['"]?\\s*:\\s*)(['"])${image.replace(/[^\w]/g, '\\$&')}\\2`, 'g');
    const whole = JSON.stringify(new URL(image, document.baseURI));
    if (!URL.canParse(image)) settings.frame = `${settings.frame}`.replace(written, (_, key) => key + whole);
  }
  return { settings, isDropped, src: address ? new URL(`${address}`, document.baseURI) : undefined };
}

/** @type {(figure: Handle, stage: Stage) => void} */
export function openShareDialog(figure, stage) {
  const { text, home, lesson: { id: lesson = '', subject = '', controls: declared = [] } = {} } = figure;
  const { settings, isDropped, src } = contentOf(figure);
  const words = (/** @type {string} */ name) => figure.attribute(name)?.trim().split(/\s+/);
  const given = words('controls')?.filter(Boolean) ?? [];

  const [width, height] = stage.size();

  const isHome = !isLocal(home.folder);
  const address = make('input', {
    type: 'text',
    inputMode: 'url',
    autocomplete: 'url',
    value: isHome ? home.folder.href : (tryStorage(() => localStorage.getItem(ADDRESS_KEY)) ?? ''),
  });
  const controls = make(
    'select',
    {},
    ...CHOICES.map((choice) => new Option(text.of(`share.controls.${choice}`), choice)),
  );
  controls.value = given.length === 0 ? 'full' : CHOICES.includes(given[0]) ? given[0] : 'chosen';
  const keys = checkboxes(
    text.of('share.controls.chosen'),
    declared.map((control) => [control.key, labelOf(text, control) ?? control.key]),
    given,
  );
  const panels = checkboxes(
    text.of('share.panels'),
    PANELS.map((it) => [it, text.of(`share.panel.${it}`)]),
    words('panels') ?? (controls.value === 'full' ? PANELS : []),
  );
  const homework = make('input', { type: 'checkbox', checked: figure.attribute('hints') === 'off' });
  const status = make('p', { className: 'warning', role: 'status' });
  const outputs = /** @type {const} */ (['link', 'iframe', 'tag']).map((name) => {
    const box = make('textarea', {
      name,
      readOnly: true,
      rows: name === 'link' ? 2 : 3,
      ariaLabel: text.of(`share.${name}`),
    });
    const copy = copyButton(
      text,
      () => box.value,
      () => box.select(),
    );
    const bar = make('div', { className: 'bar' }, make('h3', {}, text.of(`share.${name}`)), copy);
    return { name, box, root: make('div', {}, bar, box, name === 'tag' && hint(text.of('share.cors'))) };
  });

  function update() {
    const folder = address.value.trim() ? folderFrom(address.value) : undefined;
    status.textContent = folder ? '' : text.of(address.value.trim() ? 'share.badAddress' : 'share.local');
    keys.hidden = controls.value !== 'chosen';
    for (const { root } of outputs) root.hidden = !folder;
    if (!folder) return;
    if (!isHome) tryStorage(() => localStorage.setItem(ADDRESS_KEY, address.value));
    const carried = ['backend', 'lang', 'theme'].flatMap((name) =>
      figure.attribute(name) ? [[name, figure.attribute(name)]] : [],
    );
    // A model in the hosted folder moves with it.
    const model = src?.href.startsWith(home.folder.href)
      ? new URL(`./${src.href.slice(home.folder.href.length)}`, folder)
      : src;
    if (model && isLocal(model) && !isLocal(folder)) status.textContent = text.of('share.localModel');
    const attributes = {
      lesson,
      controls: controls.value === 'chosen' ? checkedIn(keys).join(' ') || 'none' : controls.value,
      panels: checkedIn(panels).join(' '),
      // The camera is shared as it is, so a narrower picture would lose its sides.
      aspect: `${Number((width / height).toFixed(3))}`,
      ...(homework.checked && { hints: 'off' }),
      ...(model && { src: model.href }),
      // A frame cannot see the language of the page around it.
      lang: text.language,
      ...Object.fromEntries(carried),
    };
    const made = snippets({
      folder,
      module: home.module,
      attributes,
      settings,
      title: text.of(`lesson.${subject}.picture`),
    });
    for (const { name, box } of outputs) box.value = made[name];
  }

  async function savePicture() {
    paint(make('canvas'), await figure.ask('capture')).toBlob(
      (blob) => blob && saveFile(`${lesson}.png`, blob.type, blob),
    );
  }

  update();
  const dialog = openDialog(
    stage.root,
    text,
    text.of('share.title'),
    { className: 'share', oninput: update },
    isDropped && make('p', { className: 'warning' }, text.of('share.model')),
    make('label', { className: 'address' }, text.of('share.address'), address),
    status,
    make(
      'div',
      { className: 'bar' },
      make('label', {}, text.of('share.controls'), controls),
      make('label', {}, homework, text.of('share.homework')),
    ),
    keys,
    panels,
    ...outputs.map(({ root }) => root),
  );
  dialog
    .querySelector('h2')
    ?.after(button(text.of('share.png'), () => savePicture().catch((error) => (status.textContent = error.message))));
  if (!address.value) address.focus();
}
