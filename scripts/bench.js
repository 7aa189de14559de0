// `npm run bench -- [SUITE] [OPTIONS]`. With no arguments, it runs `peers` and then `compare`.
import './build.js';
import { installBrowser } from './lib/browser.js';
import { fail, inRoot, run } from './lib/run.js';

const SUITES = [
  'peers',
  'compare',
  'shaders',
  'sandbox',
  'lessons',
  'motion',
  'loading',
  'visits',
  'course',
  'questions',
  'grading',
];

installBrowser();
const { bundleSubjects } = await import('../bench/bundle.js');
bundleSubjects();

const given = process.argv.slice(2);
const isNamed = given.length > 0 && !given[0].startsWith('-');
if (isNamed && !SUITES.includes(given[0])) fail(`There is no suite "${given[0]}". Use one of: ${SUITES.join(', ')}.`);
for (const suite of isNamed ? [given.shift()] : SUITES.slice(0, given.length ? 1 : 2)) {
  run(process.execPath, inRoot('bench', `${suite}.js`), ...given);
}
