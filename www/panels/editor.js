// Keeps the editor, the `shader` setting and the reader's draft in step.
import { loadEditor } from '../extras.js';
import { button, make } from '../ui/dom.js';

/** @import { Keeper } from '../shader/keeper.js' */
/** @import { Editor } from '../shader/plain-editor.js' */
/** @import { Context, Panel } from './index.js' */

/** Keys that come faster than this are checked together. */
const REST_MS = 40;

const asEdited = (/** @type {unknown} */ text) => `${text}`.replace(/^\ufeff+/, '').replace(/\r\n?/g, '\n');

/** @type {(context: Context) => Panel} */
export function editorPanel({ lab, driver, actions, text, closed }) {
  const box = make('div', { className: 'code' });
  const status = make('span', { role: 'status' });
  const bar = make('div', { className: 'bar' }, button(text.of('shader.undo'), () => editor?.undo()), status);
  /** @type {Editor | undefined} */
  let editor;
  /** @type {Keeper} */
  let keeper;
  /** @type {unknown} The setting, as it was last seen. The editor may hold newer text, or text that was refused. */
  let known;
  let timer = 0;

  /** @param {boolean} typed */
  function save(typed) {
    const { draft, start } = keeper;
    if (!editor || !draft) return;
    draft.save({ start, text: editor.text === asEdited(start) ? undefined : editor.text, ...(typed && { typed: editor.text }) });
    status.textContent = draft.isStored ? '' : text.of('shader.notSaved');
  }

  function send() {
    actions.change((figure) => {
      figure.set({ shader: editor?.text });
      known = editor?.text;
    });
  }

  function update() {
    const shader = driver.session.figure?.get().shader;
    if (!editor || shader === undefined) return;
    if (shader !== known && asEdited(shader) !== editor.text) {
      clearTimeout(timer);
      editor.replace(asEdited(shader));
      save(false);
    }
    known = shader;
    if (asEdited(shader) !== editor.text || driver.figure.uncheckedShader() !== undefined) return;
    editor.mark(driver.view.problems().flatMap(({ diagnostic, message }) => (diagnostic?.place ? [{ ...diagnostic.place, message }] : [])));
  }

  Promise.all([loadEditor(), driver.keeper()]).then(([Editor, itsKeeper]) => {
    if (closed.aborted) return;
    keeper = itsKeeper;
    const onEdit = () => {
      save(true);
      clearTimeout(timer);
      timer = window.setTimeout(send, REST_MS);
    };
    // Starting from what was last typed leaves that an Undo away.
    editor = new Editor(box, keeper.draft?.saved.typed ?? asEdited(lab.get().shader), text.of('label.shader'), onEdit);
    closed.addEventListener('abort', () => {
      clearTimeout(timer);
      editor?.close();
    });
    update();
  });

  const revert = () => {
    known = undefined;
    // A reset that changes no setting brings no update.
    queueMicrotask(() => driver.session.settled && update());
  };
  return { root: make('div', {}, box, bar), update, revert };
}
