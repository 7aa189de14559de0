// The buttons under the picture.
import { ignore } from '../base/message.js';
import { button, make, say } from './dom.js';
import { sandboxLink } from './sandbox-link.js';

/** @import { Handle } from '../base/types.js' */

export const BACKEND_NAMES = { webgpu: 'WebGPU', webgl2: 'WebGL2' };

/**
 * @param {Handle} figure
 * @param {string} choice The `controls` attribute.
 * @param {{ share: () => void, toggleFullScreen: () => void, focusPicture: () => void }} view
 */
export function toolbar(figure, choice, view) {
  const { text } = figure;
  const play = button('', () => figure.set({ playing: !figure.get().playing }).catch(ignore));
  const picker = make('input', { type: 'file', multiple: true, hidden: true });
  picker.onchange = () => {
    if (picker.files?.length) figure.load(picker.files).catch(ignore);
    // Otherwise choosing the same file again, once it is mended, would do nothing.
    picker.value = '';
  };
  const open = Object.assign(
    button(text.of('open'), () => picker.click()),
    { title: text.of('open.hint') },
  );
  const close = button(text.of('closeModel'), () => (view.focusPicture(), figure.closeModel()));
  const showModel = button(text.of('experiments.showModel'), () => (view.focusPicture(), figure.act('showModel')));
  const backend = make('span', { className: 'backend' });
  const sandbox = sandboxLink(figure);
  const others = [
    button(text.of('reset'), () => figure.reset()),
    ...(choice === 'full' && figure.lesson?.takesModels ? [open, picker] : []),
    showModel,
    close,
    // A link to a task has its goal in it.
    !figure.status.task && button(text.of('share'), view.share),
    document.fullscreenEnabled && button(text.of('fullScreen'), view.toggleFullScreen),
    sandbox.root,
    backend,
  ];
  return {
    // Even a bare picture's motion must be stoppable.
    root:
      choice === 'none'
        ? make('div', { className: 'pause' }, play)
        : make('div', { className: 'toolbar' }, play, ...others),
    /** @param {Handle['status']} status */
    update(status) {
      say(backend, status.backend ? BACKEND_NAMES[status.backend] : '');
      say(play, text.of(status.isPlaying ? 'pause' : 'play'));
      sandbox.update();
      play.hidden = !status.canMove;
      // An experiment's words have this button beside them.
      showModel.hidden = !status.isModelSetAside || Boolean(status.experiment || status.task);
      close.hidden = status.model?.origin !== 'reader';
    },
  };
}
