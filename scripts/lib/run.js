// Running other programs, the same way on every system. Nothing here needs a package to be installed.
import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readFileSync } from 'node:fs';
import { delimiter, dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';

const ROOT = fileURLToPath(new URL('../..', import.meta.url));

/** @param {string[]} parts */
export const inRoot = (...parts) => join(ROOT, ...parts);

/**
 * Runs a script beside this process, which ends at the `await` if the script has failed.
 * @param {string} script
 * @param {string[]} args
 */
export async function runBeside(script, ...args) {
  const child = spawn(process.execPath, [script, ...args], { cwd: ROOT, stdio: 'inherit' });
  process.on('exit', () => child.kill());
  const [status] = await once(child, 'exit');
  if (status !== 0) fail(`${script} failed`);
}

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
  const { status, stdout } = spawnSync(program, args, { cwd: ROOT, encoding: 'utf8', maxBuffer: Infinity });
  return status === 0 ? stdout.trim() : undefined;
}

/** @type {(program: string, ...args: string[]) => string} As `ask`, but ends this process if the program fails. */
export const capture = (program, ...args) => ask(program, ...args) ?? fail(`${[program, ...args].join(' ')} failed`);

/**
 * The script behind a package's command. On Windows, node_modules/.bin holds only batch files.
 * @param {string} name The package.
 * @param {string} command
 */
export function packageCommand(name, command) {
  const manifest = inRoot('node_modules', name, 'package.json');
  const { bin } = JSON.parse(readFileSync(manifest, 'utf8'));
  return join(dirname(manifest), typeof bin === 'string' ? bin : bin[command]);
}

/** @type {(name: string, command: string, ...args: string[]) => void} */
export const runPackage = (name, command, ...args) => run(process.execPath, packageCommand(name, command), ...args);

/** @param {string} program */
export const findOnPath = (program) =>
  process.env.PATH?.split(delimiter)
    .map((folder) => join(folder, program))
    .find((path) => existsSync(path));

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
