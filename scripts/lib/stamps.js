// Skips slow steps whose inputs have not changed.
import { createHash } from 'node:crypto';
import { existsSync, readFileSync, readdirSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { inRoot } from './run.js';

/** @type {(path: string) => string[]} */
const filesUnder = (path) =>
  statSync(path).isDirectory()
    ? readdirSync(path)
        .sort()
        .flatMap((name) => filesUnder(join(path, name)))
    : [path];

/** @param {string[]} inputs Files and folders. */
export function digestOf(inputs) {
  const hash = createHash('sha256');
  for (const file of inputs.flatMap((input) => filesUnder(inRoot(input)))) hash.update(readFileSync(file));
  return hash.digest('hex');
}

/**
 * @param {string} folder Where the step's results go.
 * @param {string[]} inputs Files and folders.
 * @param {() => void | Promise<void>} step If it gives a promise, so does this.
 */
export function whenChanged(folder, inputs, step) {
  const digest = digestOf(inputs);
  const stamp = inRoot(folder, '.inputs');
  if (existsSync(stamp) && readFileSync(stamp, 'utf8') === digest) return;
  const record = () => writeFileSync(stamp, digest);
  const running = step();
  return running ? running.then(record) : record();
}
