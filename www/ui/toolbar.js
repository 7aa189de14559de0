// The buttons under the picture.
import { button, make } from './dom.js';

/** @import { Text } from '../text.js' */
/** @import { Settings } from '../types.js' */
/** @import { Actions } from './view.js' */

export class Toolbar {
  root;
  #play;
  #text;

  /**
   * @param {{ backend: string, opensModels: boolean }} options
   * @param {Text} text
   * @param {Actions} actions
   */
  constructor({ backend, opensModels }, text, actions) {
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
    const name = make('span', { className: 'backend' }, backend === 'webgpu' ? 'WebGPU' : 'WebGL2');
    const reset = button(text.of('reset'), actions.reset);
    this.root = make('div', { className: 'toolbar' }, this.#play, reset, opensModels && open, opensModels && picker, name);
  }

  /**
   * @param {Settings} settings
   * @param {boolean} canMove
   */
  show({ playing }, canMove) {
    this.#play.hidden = !canMove;
    this.#play.textContent = this.#text.of(playing ? 'pause' : 'play');
  }
}
