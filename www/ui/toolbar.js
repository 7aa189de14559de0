// The buttons under the picture.
import { button, make } from './dom.js';

/** @import { Text } from '../text.js' */
/** @import { Actions } from './view.js' */

export class Toolbar {
  root;
  #play;
  #close;
  #backend = make('span', { className: 'backend' });
  #text;

  /**
   * @param {string} choice The `controls` attribute.
   * @param {Text} text
   * @param {Actions} actions
   */
  constructor(choice, text, actions) {
    this.#text = text;
    this.#play = button('', () => actions.change((figure) => figure.set({ playing: !figure.get().playing })));
    const picker = make('input', { type: 'file', multiple: true, hidden: true });
    picker.onchange = () => {
      if (picker.files?.length) actions.load([...picker.files]);
      // Otherwise choosing the same file again, once it is mended, would do nothing.
      picker.value = '';
    };
    const open = button(text.of('open'), () => picker.click());
    open.title = text.of('open.hint');
    this.#close = button(text.of('closeModel'), actions.closeModel);
    const reset = button(text.of('reset'), actions.reset);
    // Even a bare picture's motion must be stoppable.
    this.root = choice === 'none' ? make('div', { className: 'pause' }, this.#play) : make(
      'div',
      { className: 'toolbar' },
      this.#play,
      reset,
      ...(choice === 'full' ? [open, picker] : []),
      this.#close,
      button(text.of('share'), () => actions.driver.view.share()),
      document.fullscreenEnabled && button(text.of('fullScreen'), () => actions.driver.view.toggleFullScreen()),
      this.#backend,
    );
  }

  /** @param {{ playing: unknown, canMove: boolean, canClose: boolean, backend?: string }} state */
  show({ playing, canMove, canClose, backend }) {
    this.#backend.textContent = backend === 'webgpu' ? 'WebGPU' : 'WebGL2';
    this.#close.hidden = !canClose;
    this.#play.hidden = !canMove;
    this.#play.textContent = this.#text.of(playing ? 'pause' : 'play');
  }
}
