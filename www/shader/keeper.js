// Decides when a figure's shader may run: once naga and the device have passed it, and unless it came in a link or was
// running when the device was lost. Those wait for the reader.
import { asMessage } from '../failure.js';
import { Draft } from './draft.js';
import { useTools } from './tools.js';

/** @import { SharedDevice } from '../devices.js' */
/** @import { Driver } from '../driver.js' */
/** @import { PipelineLab } from '../element.js' */
/** @import { Figure } from '../types.js' */

export class Keeper {
  /** @type {Draft | undefined} */
  #draft;
  #lab;
  #driver;
  #opened = '';
  /** @type {string | undefined} */
  #allowed;
  /** @type {WeakSet<SharedDevice>} */
  #watched = new WeakSet();

  /**
   * @param {PipelineLab} lab
   * @param {Driver} driver
   */
  constructor(lab, driver) {
    this.#lab = lab;
    this.#driver = driver;
  }

  /** There is none between a change of lesson or link and the next step, so that no text goes into another's draft. */
  get draft() {
    return this.#opened === this.#identity() ? this.#draft : undefined;
  }

  /** The shader that the page starts this figure with. */
  get start() {
    return this.#driver.session.figure?.initial().shader;
  }

  /** Does the next thing that the figure is waiting for. */
  async step() {
    const { session } = this.#driver;
    await session.idle();
    const { figure, shared } = session;
    if (!figure || !shared) return;
    // What a lost device was doing may never end.
    await Promise.race([shared.lost, this.#work(figure, shared)]).catch(async (cause) => {
      if (asMessage(cause).key !== 'device.lost') throw cause;
      await shared.lost;
    });
  }

  /** The reader has asked for the shader to run. */
  allow() {
    const text = (this.#allowed = `${this.#lab.get().shader}`);
    this.draft?.save({ suspect: undefined });
    this.#driver.figure.reopenShader(text);
    this.#lab.set({}).catch(() => {});
  }

  /**
   * @param {Figure} figure
   * @param {SharedDevice} shared
   */
  async #work(figure, shared) {
    if (figure.uncheckedShader() === undefined) return figure.compileAhead();
    const draft = this.#openDraft(figure);
    this.#watch(shared);
    const [text, request, isOwn] = [figure.uncheckedShader(), figure.shaderRequest(), figure.isOwnShader()];
    if (text === undefined || !request) return;
    const { session, view } = this.#driver;
    if (!isOwn && text === draft.saved.suspect) return figure.withholdShader(text, 'lost-device', '');
    if (!isOwn && text === session.linked.shader && text !== this.#allowed) return figure.withholdShader(text, 'from-link', '');

    const [checked] = await Promise.allSettled([useTools('check', request)]);
    if (figure !== session.figure) return;
    if (checked.status === 'rejected') return figure.withholdShader(text, 'tools-missing', view.text.tell(asMessage(checked.reason)));
    if (!checked.value) return figure.withholdShader(text, 'too-complex', '');
    const report = await figure.tryShader(text, checked.value);
    if (figure !== session.figure || shared.isLost) return;
    figure.acceptReport(text, report);
    if (isOwn || figure.shown().shader !== text) return;

    // A shader that hangs the GPU may take the tab with it, so it is a suspect until it has finished a frame.
    draft.save({ suspect: text });
    figure.draw();
    await shared.device.finish();
    if (!shared.isLost) draft.save({ suspect: undefined });
  }

  /** @param {Figure} figure */
  #openDraft(figure) {
    const { view } = this.#driver;
    if (this.draft) return this.draft;
    this.#opened = this.#identity();
    const draft = (this.#draft = new Draft(Draft.keyOf(this.#lab, figure.subject())));
    const { start, text } = draft.saved;
    try {
      // If the page's own shader has changed since, that one shows, and the reader's is an Undo away.
      if (view.hasEditor && text !== undefined && start === this.start && figure.get().shader === start) figure.set({ shader: text });
    } catch {
      // It is too long to run, and is an Undo away too.
    }
    return draft;
  }

  #identity() {
    return JSON.stringify([this.#lab.getAttribute('lesson'), this.#driver.session.figure?.subject(), this.#lab.getAttribute('link')]);
  }

  /** @param {SharedDevice} shared */
  #watch(shared) {
    if (this.#watched.has(shared)) return;
    this.#watched.add(shared);
    // A removed figure must not be kept alive by its device.
    const keeper = new WeakRef(this);
    shared.lost.then(() => keeper.deref()?.suspectShown());
  }

  suspectShown() {
    const { figure } = this.#driver.session;
    const text = figure?.shown().shader;
    if (text !== undefined && text !== figure?.schema().shader.default) this.draft?.save({ suspect: text });
  }
}
