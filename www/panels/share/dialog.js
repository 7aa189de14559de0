// Share: the reader chooses what the figure is to offer, and takes it away as a link, a snippet or a picture.
import { ignore } from '../../base/message.js';
import { tryStorage } from '../../base/storage.js';
import { labelOf } from '../../ui/controls.js';
import { button, make } from '../../ui/dom.js';
import { PANELS } from '../../ui/panel-names.js';
import { copyButton, hint, openDialog, paint, saveFile } from '../shared/pieces.js';
import { checkboxes, checkedIn } from './checkboxes.js';
import { followMaking, startMaking } from './making.js';
import { folderFrom, isLocal, snippets } from './snippets.js';
import { taskForm } from './task-form.js';

/** @import { Handle } from '../../base/types.js' */
/** @import { Stage } from '../../ui/stage.js' */

const CHOICES = ['full', 'compact', 'none', 'chosen'];
/** A task never shows these. */
const HELPING_PANELS = ['text', 'experiments'];
const ADDRESS_KEY = 'pipeline-lab:address';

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
  const making = followMaking(figure);
  const form = making && taskForm(figure, { ...making, broken: settings, src: src?.href }, update);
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
    PANELS.filter((it) => !form || !HELPING_PANELS.includes(it)).map((it) => [it, text.of(`share.panel.${it}`)]),
    form ? [] : (words('panels') ?? (controls.value === 'full' ? PANELS : [])),
  );
  // A student's own link must not bring the hints back.
  const isHomework = figure.attribute('hints') === 'off';
  const homework = make('input', { type: 'checkbox', checked: isHomework, disabled: isHomework });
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
    const task = form?.task();
    const isReady = folder && (!form || task);
    for (const { root, box } of outputs) [root.hidden, box.value] = [!isReady, ''];
    if (!isReady) return;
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
      ...(!form && { controls: controls.value === 'chosen' ? checkedIn(keys).join(' ') || 'none' : controls.value }),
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
      settings: form?.start ?? settings,
      task,
      title: text.of(`lesson.${subject}.picture`),
    });
    for (const { name, box } of outputs) box.value = made[name];
  }

  async function savePicture() {
    paint(make('canvas'), await figure.ask('capture')).toBlob(
      (blob) => blob && saveFile(`${lesson}.png`, blob.type, blob),
    );
  }

  function makeTask() {
    if (figure.problems().length) return void (status.textContent = text.of('making.unsound'));
    dialog.close();
    figure.set(settings.playing ? { playing: false } : {}).catch(ignore);
    startMaking(figure, stage, contentOf(figure).settings, () => openShareDialog(figure, stage));
  }

  const offered = make(
    'div',
    { className: 'bar' },
    make('label', {}, text.of('share.controls'), controls),
    make('label', {}, homework, text.of('share.homework')),
  );
  update();
  const dialog = openDialog(
    stage.root,
    text,
    text.of(form ? 'making.finish' : 'share.title'),
    { className: 'share', oninput: update },
    isDropped && make('p', { className: 'warning' }, text.of('share.model')),
    ...(form ? [form.root, panels, form.status] : []),
    make('label', { className: 'address' }, text.of('share.address'), address),
    status,
    ...(form ? [] : [offered, keys, panels]),
    ...outputs.map(({ root }) => root),
  );
  if (form) {
    const grade = make('a', { href: new URL('grade.html', home.folder), target: '_blank' }, 'grade.html');
    dialog.append(hint(text.of('making.keepLink'), ' ', grade));
    return form.root.querySelector('textarea')?.focus();
  }
  const png = button(text.of('share.png'), () => savePicture().catch((error) => (status.textContent = error.message)));
  // `compare` has two pictures, and a task has one.
  const canBeTask = !isHomework && lesson === subject;
  dialog.querySelector('h2')?.after(...(canBeTask ? [button(text.of('making.start'), makeTask)] : []), png);
  if (!address.value) address.focus();
}
