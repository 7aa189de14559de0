// Running other programs, the same way on every system. Nothing here needs a package to be installed.
import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { delimiter, dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const ROOT = fileURLToPath(new URL('../..', import.meta.url));

/** @param {string[]} parts */
export const inRoot = (...parts) => join(ROOT, ...parts);

/**
 * Ends this process if the program fails.
 * @param {string} program
 * @param {string[]} args
 */
export function run(program, ...args) {
  const { status, error } = spawnSync(program, args, { cwd: ROOT, stdio: 'inherit' });
  if (status !== 0) fail(`${[program, ...args].join(' ')} failed${error ? `: ${error.message}` : ''}`);
}

/**
 * @param {string} program
 * @param {string[]} args
 * @returns {string | undefined} What it printed, unless it is missing or it failed.
 */
export function ask(program, ...args) {
  const { status, stdout } = spawnSync(program, args, { cwd: ROOT, encoding: 'utf8' });
  return status === 0 ? stdout.trim() : undefined;
}

/**
 * Runs a package's command through Node.js, since on Windows node_modules/.bin holds only batch files.
 * @param {string} name The package.
 * @param {string} command
 * @param {string[]} args
 */
export function runPackage(name, command, ...args) {
  const manifest = inRoot('node_modules', name, 'package.json');
  run(process.execPath, join(dirname(manifest), JSON.parse(readFileSync(manifest, 'utf8')).bin[command]), ...args);
}

/** @param {string} folder */
export function putOnPath(folder) {
  process.env.PATH = folder + delimiter + process.env.PATH;
}

/**
 * @param {string} message
 * @returns {never}
 */
export function fail(message) {
  console.error(`\n${message}`);
  process.exit(1);
}
