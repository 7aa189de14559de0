// Share: the reader chooses what the figure is to offer, and takes it away as a link, a snippet or a picture.
import { HOME } from '../extras.js';
import { copyButton } from '../inspector/copy.js';
import { download } from '../inspector/download.js';
import { paint } from '../inspector/strip.js';
import { button, make } from '../ui/dom.js';
import { PANELS } from '../ui/words.js';
import { folderFrom, isLocal, snippets } from './snippets.js';

/** @import { Driver } from '../driver.js' */
/** @import { PipelineLab } from '../element.js' */

const CHOICES = ['full', 'compact', 'none', 'chosen'];
const ADDRESS_KEY = 'pipeline-lab:address';

/** @type {<T>(use: (storage: Storage) => T) => T | undefined} A sandbox has no storage. */
function stored(use) {
  try {
    return use(localStorage);
  } catch {
    return undefined;
  }
}

/** @type {(legend: string, options: [value: string, label: string][], checked: string[]) => HTMLFieldSetElement} */
function checkboxes(legend, options, checked) {
  const boxes = options.map(([value, label]) => make('label', {}, make('input', { type: 'checkbox', value, checked: checked.includes(value) }), label));
  return make('fieldset', {}, make('legend', {}, legend), ...boxes);
}
const checkedIn = (/** @type {HTMLElement} */ group) => [...group.querySelectorAll('input')].filter((box) => box.checked).map((box) => box.value);

/**
 * What is shared of the model and the settings. Files from the reader's disk have no address.
 * @param {PipelineLab} lab
 * @param {Driver} driver
 */
function contentOf(lab, { loads: { source }, figure }) {
  const [settings, schema] = [lab.get(), lab.schema()];
  const isDropped = Array.isArray(source);
  const address = isDropped ? lab.getAttribute('src') : source;
  // The camera was framed for the model.
  for (const key of ['camera.eye', 'camera.target']) {
    if (isDropped && key in settings) settings[key] = schema[key].default;
    if (isDropped && address) delete settings[key];
  }
  return { settings, isDropped, src: address ? new URL(`${address}`, document.baseURI) : undefined, subject: figure.subject?.() ?? 'overview' };
}

/**
 * @param {PipelineLab} lab
 * @param {Driver} driver
 */
export function openShareDialog(lab, driver) {
  const { text, stage } = driver.view;
  const { lesson } = driver.session;
  const { settings, isDropped, src, subject } = contentOf(lab, driver);
  const words = (/** @type {string} */ name) => lab.getAttribute(name)?.trim().split(/\s+/);
  const given = words('controls')?.filter(Boolean) ?? [];

  const isHome = !isLocal(HOME.folder);
  const address = make('input', { type: 'text', inputMode: 'url', autocomplete: 'url', value: isHome ? HOME.folder.href : (stored((it) => it.getItem(ADDRESS_KEY)) ?? '') });
  const controls = make('select', {}, ...CHOICES.map((choice) => new Option(text.of(`share.controls.${choice}`), choice)));
  controls.value = given.length === 0 ? 'full' : CHOICES.includes(given[0]) ? given[0] : 'chosen';
  const labelOf = (/** @type {string} */ key) => (text.has(`label.${key}`) ? text.of(`label.${key}`) : key);
  const keys = checkboxes(text.of('share.controls.chosen'), Object.keys(lab.schema()).map((key) => [key, labelOf(key)]), given);
  const panels = checkboxes(text.of('share.panels'), PANELS.map((it) => [it, text.of(`share.panel.${it}`)]), words('panels') ?? (controls.value === 'full' ? PANELS : []));
  const homework = make('input', { type: 'checkbox', checked: lab.getAttribute('hints') === 'off' });
  const status = make('p', { className: 'warning', role: 'status' });
  const outputs = /** @type {const} */ (['link', 'iframe', 'tag']).map((name) => {
    const box = make('textarea', { name, readOnly: true, rows: name === 'link' ? 2 : 3, ariaLabel: text.of(`share.${name}`) });
    const copy = copyButton(text, () => box.value, () => box.select());
    return { name, box, root: make('div', {}, make('div', { className: 'bar' }, make('h3', {}, text.of(`share.${name}`)), copy), box) };
  });

  function update() {
    const folder = address.value.trim() ? folderFrom(address.value) : undefined;
    status.textContent = folder ? '' : text.of(address.value.trim() ? 'share.badAddress' : 'share.local');
    keys.hidden = controls.value !== 'chosen';
    for (const { root } of outputs) root.hidden = !folder;
    if (!folder) return;
    if (!isHome) stored((it) => it.setItem(ADDRESS_KEY, address.value));
    const carried = ['backend', 'lang', 'theme'].flatMap((name) => (lab.getAttribute(name) ? [[name, lab.getAttribute(name)]] : []));
    // A model in the hosted folder moves with it.
    const model = src?.href.startsWith(HOME.folder.href) ? new URL(`./${src.href.slice(HOME.folder.href.length)}`, folder) : src;
    if (model && isLocal(model) && !isLocal(folder)) status.textContent = text.of('share.localModel');
    const attributes = {
      lesson,
      controls: controls.value === 'chosen' ? checkedIn(keys).join(' ') || 'none' : controls.value,
      panels: checkedIn(panels).join(' '),
      ...(homework.checked && { hints: 'off' }),
      ...(model && { src: model.href }),
      // A frame cannot see the language of the page around it.
      lang: text.language,
      ...Object.fromEntries(carried),
    };
    const height = attributes.panels ? 900 : attributes.controls === 'none' ? 450 : 620;
    const made = snippets({ folder, module: HOME.module, attributes, settings, title: text.of(`lesson.${subject}.picture`), height });
    for (const { name, box } of outputs) box.value = made[name];
  }

  async function savePicture() {
    const canvas = make('canvas');
    paint(canvas, await lab.capture());
    canvas.toBlob((blob) => blob && download(`${lesson}.png`, blob.type, blob));
  }

  const dialog = make(
    'dialog',
    { className: 'share', ariaLabel: text.of('share.title'), oninput: update, onclose: () => dialog.remove() },
    make('div', { className: 'bar' }, make('h2', {}, text.of('share.title')), button(text.of('share.png'), () => savePicture().catch((error) => (status.textContent = error.message))), button(text.of('dismiss'), () => dialog.close())),
    isDropped && make('p', { className: 'warning' }, text.of('share.model')),
    make('label', { className: 'address' }, text.of('share.address'), address),
    status,
    make('div', { className: 'bar' }, make('label', {}, text.of('share.controls'), controls), make('label', {}, homework, text.of('share.homework'))),
    keys,
    panels,
    ...outputs.map(({ root }) => root),
  );
  update();
  stage.root.parentElement?.append(dialog);
  dialog.showModal();
  if (!address.value) address.focus();
}
