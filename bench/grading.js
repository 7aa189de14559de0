// What a teacher waits for in grade.html: from pressing Grade until the table shows, for a class in one `.zip`.
import { readFileSync } from 'node:fs';
import { parseArgs } from 'node:util';
import { strToU8, zipSync } from 'fflate';
import { inRoot } from '../scripts/lib/run.js';
import { benchPage, printTable } from './page.js';

const { values } = parseArgs({
  options: { software: { type: 'boolean' }, students: { type: 'string', default: '300' } },
});

const read = (/** @type {string} */ path) => readFileSync(inRoot('shaders/lessons', path), 'utf8');
const [STAGES, SANDBOX] = [read('stages/start.wgsl'), read('sandbox/triangle.wgsl')];
const FRAME = read('sandbox/triangle.json5');

/**
 * Equal answers are checked once, so the two that are typed differ for every student, as typed ones do.
 * @type {{ lesson: string, task: object, answer: (student: number, isRight: boolean) => object }[]}
 */
const TASKS = [
  {
    lesson: 'culling',
    task: { start: { cause: 'exporter' }, goal: { 'primitive.frontFace': 'cw' }, editable: ['primitive.frontFace'] },
    answer: (_, isRight) => ({ 'primitive.frontFace': isRight ? 'cw' : 'ccw' }),
  },
  {
    lesson: 'prepass',
    task: { start: { prepass: false }, atMost: { overdraw: 1.05 }, editable: ['prepass'] },
    answer: (_, isRight) => ({ prepass: isRight }),
  },
  {
    lesson: 'overview',
    task: { start: { exposure: 4 }, goal: { exposure: 1 }, editable: ['exposure'] },
    answer: (student, isRight) => ({ exposure: isRight ? 1 : 2 + student / 1000 }),
  },
  {
    lesson: 'stages',
    task: { start: { shader: { replace: '0.75 * sun', with: '0.0' } }, goal: { shader: STAGES }, editable: ['shader'] },
    answer: (student, isRight) => ({
      shader: `${STAGES.replace('0.75', isRight ? '0.75' : '0.2')}\nconst student = ${student};`,
    }),
  },
  {
    lesson: 'sandbox',
    task: { experiment: 'triangle', goal: { 'uniforms.turn': 50 }, editable: ['shader', 'frame'] },
    answer: (student, isRight) => ({
      shader: `${SANDBOX}\nconst student = ${student};`,
      frame: FRAME.replace('turn: 0', `turn: ${isRight ? 50 : 20}`),
    }),
  },
];

/** @type {(student: number, task: number) => boolean} Three answers in four are. */
const isRight = (student, task) => (student + task) % 4 > 0;
const students = Array.from({ length: Number(values.students) }, (_, student) => student);

/** @param {number} student */
function handIn(student) {
  const answers = TASKS.map(({ lesson, answer }, index) => ({
    task: `${lesson}/bench`,
    settings: answer(student, isRight(student, index)),
  }));
  return strToU8(JSON.stringify({ format: 'pipeline-lab hand-in', version: 1, name: `Student ${student}`, answers }));
}

const archive = Buffer.from(zipSync(Object.fromEntries(students.map((it) => [`${it}.json`, handIn(it)]))));
const expected = students.flatMap((student) => TASKS.filter((_, index) => isRight(student, index))).length;

const { page, url, close } = await benchPage(values);
const links = TASKS.map(
  ({ lesson, task }) =>
    `${url}/embed.html?lesson=${lesson}#task=${encodeURIComponent(JSON.stringify({ id: 'bench', ...task }))}`,
);
const rows = [];
for (const backend of ['webgpu', 'webgl2']) {
  await page.goto(`${url}/grade.html?lang=en&backend=${backend}`);
  await page.locator('#links').fill(links.join('\n'));
  await page.locator('#files').setInputFiles({ name: 'class.zip', mimeType: 'application/zip', buffer: archive });
  const start = performance.now();
  await page.locator('#grade').dispatchEvent('click');
  await page.locator('#results:not([hidden]), #failure:not(:empty)').waitFor({ timeout: 0 });
  const seconds = (performance.now() - start) / 1000;
  const passed = await page.locator('td.passed').count();
  const said = (await page.locator('#status, #failure').allTextContents()).join('');
  if (passed !== expected) throw new Error(`${passed} answers passed, and ${expected} should have. ${said}`);
  rows.push([backend, students.length, TASKS.length, seconds.toFixed(1), said]);
}
await close();
printTable(['Back end', 'Students', 'Tasks', 'Seconds', 'The page says'], rows);
