// What any lesson may add around its picture: labels on it, experiments to try, and a table of facts.
import { ignore } from '../../base/message.js';
import { button, make, say } from '../../ui/dom.js';
import { factsTable } from '../shared/pieces.js';

/** @import { ExperimentStatus } from '../../base/types.js' */
/** @import { MakePanel } from '../index.js' */

/** @type {MakePanel} They are page text, so they stay sharp and can be translated. */
export function labelsPanel({ figure, lesson, stage, text, closed }) {
  if (!lesson.hasLabels) return { parts: [] };
  const list = make('ul', { className: 'labels' });
  stage.root.querySelector('.legend')?.before(list);
  closed.addEventListener('abort', () => list.remove());
  const update = () => {
    const items = figure.annotations.labels.map(({ at: [x, y], number, clockwise, key }) => {
      const arrow =
        clockwise !== null && make('b', { role: 'img', ariaLabel: clockwise ? 'cw' : 'ccw' }, clockwise ? '↻' : '↺');
      const item = make(
        'li',
        { className: arrow ? 'triangle' : key ? 'caption' : 'vertex' },
        arrow,
        key ? text.of(key) : `${number}`,
      );
      Object.assign(item.style, { left: `${100 * x}%`, top: `${100 * y}%` });
      return item;
    });
    list.replaceChildren(...items);
  };
  return { parts: [], update };
}

/** @type {MakePanel} "Try this": each button sets a state, and says what to look for. */
export function experimentsPanel({ figure, lesson, text }) {
  const look = make('p', { role: 'status' });
  const buttons = lesson.experiments.map((id) =>
    // By its name, it keeps the focus if it changes the subject and the panels are made afresh.
    Object.assign(
      button(text.of(`experiment.${lesson.id}.${id}`), () => figure.act({ experiment: id })),
      { name: `experiment.${id}` },
    ),
  );
  const showModel = button(text.of('experiments.showModel'), () => {
    // This button is about to go.
    buttons[0].focus();
    figure.act('showModel');
  });
  const setAside = make('p', { hidden: true }, text.of('experiments.modelSetAside'), ' ', showModel);

  /** @param {ExperimentStatus} experiment */
  function wordsOf({ id, isAsDescribed, obstacle }) {
    if (obstacle) return text.tell(obstacle);
    const key = `experiment.${lesson.id}.${id}`;
    return [isAsDescribed && text.find(`${key}.look`), text.find(`${key}.next`)].filter(Boolean).join(' ');
  }
  const update = () => {
    const { experiment, isModelSetAside } = figure.status;
    buttons.forEach((each, index) => (each.ariaPressed = `${lesson.experiments[index] === experiment?.id}`));
    const words = experiment ? wordsOf(experiment) : '';
    say(look, words);
    setAside.hidden = !isModelSetAside;
  };
  return { parts: [make('div', {}, make('h3', {}, text.of('experiments')), ...buttons), look, setAside], update };
}

/** @type {MakePanel} */
export function factsPanel({ figure, text, slot, closed }) {
  const table = make('div');
  slot.hidden = true;
  const showStats = async () => {
    const facts = await figure.ask('facts').catch(ignore);
    if (!facts || closed.aborted) return;
    table.replaceChildren(factsTable(text, facts));
    slot.hidden = !facts.rows.length && !facts.notes.length;
    slot.ariaBusy = null;
  };
  return { parts: [table], update: () => (slot.ariaBusy = slot.hidden ? null : 'true'), showStats };
}
