// What a figure has open: its lesson, the reader's draft and their answer to a task. It opens what the attributes ask
// for, and tells the page of each change to Rust's figure.
import { Draft } from './draft.js';
import { KeptAnswer } from './kept-answer.js';

/** @import { Figure, Host, LessonOutline, Status } from '../base/types.js' */
/** @import { Connection } from './connection.js' */
/** @import { Player } from './player.js' */
/** @import { Reports } from './reports.js' */

export class Contents {
  /** Counts the changes that may alter the picture, other than by playback. */
  revision = 0;
  /** Counts the returns to the attributes' settings. */
  resets = 0;
  /** @type {LessonOutline | undefined} */
  lesson;
  /** @type {Draft | undefined} */
  draft;
  /** @type {KeptAnswer | undefined} To the task that is open. */
  answer;

  #host;
  #reports;
  #connection;
  #player;
  #draftName = '';

  /**
   * @param {Host} host
   * @param {Reports} reports
   * @param {Connection} connection
   * @param {Player} player
   */
  constructor(host, reports, connection, player) {
    this.#host = host;
    this.#reports = reports;
    this.#connection = connection;
    this.#player = player;
  }

  /** The next change reads the draft from storage again. */
  forgetDraft() {
    this.#draftName = '';
  }

  /**
   * Resets the figure to the `lesson`, `state`, `link` and `task` attributes.
   * @param {Figure} figure
   */
  open(figure) {
    const reports = this.#reports;
    this.resets++;
    const isFirst = !this.lesson;
    const [lesson, state, link, task] = ['lesson', 'state', 'link', 'task'].map(
      (name) => this.#host.attribute(name) ?? '',
    );
    const { lessonError, stateError, taskError } = figure.open(lesson, state, link, task);
    const opened = !lessonError && !this.#host.isOffScreen && figure.status().task;
    this.answer = opened ? new KeptAnswer(opened) : undefined;
    this.answer?.giveTo(figure);
    if (lessonError) this.lesson = undefined;
    reports.clear('lesson', 'state', 'task', 'settings', 'shader');
    if (taskError) reports.fail('task', taskError);
    if (lessonError ?? stateError) reports.fail(lessonError ? 'lesson' : 'state', lessonError ?? stateError);
    // The state that a figure starts in is not a change.
    if (isFirst) figure.takeChanges();
    this.noteChange();
  }

  /** Tells the page and the view what Rust's figure now has. `isRequested` says that a call asked for the change. */
  noteChange({ isRequested = false } = {}) {
    const connection = this.#connection;
    const { figure } = connection;
    if (!figure) return;
    this.revision++;
    connection.forgetStatus();
    if (!this.#reports.errorOf('lesson')) this.#followLesson(figure);
    if (connection.status?.task) this.answer?.keep(connection.status.task);
    this.#reports.notify('link', connection.status?.linkNotices ?? []);
    this.#reports.notify('hiddenModel', connection.status?.modelNotices ?? []);
    /** @type {string[]} */
    const keys = figure.takeChanges();
    const isOfSettings = isRequested && keys.length > 0;
    // An edit shows once it has been checked. Drawing the last picture again would only make that check wait for the GPU.
    const isEdit = isOfSettings && keys.every((key) => key === 'shader' || key === 'frame');
    if (!isEdit || connection.status?.waitingFor !== 'shader')
      this.#player.invalidate({ mayBeDrag: isOfSettings && !keys.includes('playing') });
    if (keys.includes('frame')) this.#followControls(figure);
    this.#host.onUpdate();
    if (keys.length) this.#host.onChange(keys);
  }

  /** @param {Figure} figure */
  #followLesson(figure) {
    const { device, status } = this.#connection;
    const { lesson: id, subject, task } = /** @type {Status} */ (status);
    if (id !== this.lesson?.id || subject !== this.lesson.subject)
      this.lesson = /** @type {LessonOutline} */ (figure.outline());
    const name = `${id} ${subject} ${this.#host.attribute('link')} ${task?.id}`;
    if (name === this.#draftName) return;
    this.#draftName = name;
    const identity = this.#host.isOffScreen ? undefined : task ? [task.id] : this.#host.draftIdentity(subject);
    this.draft = device && this.lesson.hasShader ? new Draft(device.wasm, identity) : undefined;
    // A task's draft is only its history, since the stored answer has the text.
    if (this.draft && !task && this.#host.hasEditor()) figure.act({ openDraft: this.draft.read() });
    this.#connection.forgetStatus();
  }

  /** @param {Figure} figure Its frame brings controls of its own. The list is a new one only if they have changed. */
  #followControls(figure) {
    const { controls } = figure.outline();
    if (this.lesson && JSON.stringify(controls) !== JSON.stringify(this.lesson.controls))
      this.lesson.controls = controls;
  }
}
