// A verdict, as the student's panel, the teacher's form and grade.html all put it.

/** @import { Text } from '../../base/text.js' */
/** @import { Judged, TaskStatus } from '../../base/types.js' */

/** @type {(text: Text, verdict: Judged, limits: TaskStatus['atMost']) => string} */
export function verdictInWords(text, { passed, share, unmet, counts, problem }, limits) {
  if (problem) return text.of('task.verdict.refused', { why: problem });
  if (passed) return text.of('task.verdict.passed');
  const percent = text.number(share, { style: 'percent', maximumSignificantDigits: 2 });
  const exceeded = limits.flatMap(([name, most], index) =>
    unmet.includes(name)
      ? text.of('task.verdict.over', { name: text.of(`task.count.${name}`), count: counts[index], most })
      : [],
  );
  return [text.of(share ? 'task.verdict.differs' : 'task.verdict.same', { percent }), ...exceeded].join(' ');
}
