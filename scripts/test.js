// `npm test`. Arguments after `--` go to Playwright.
import { ask, inRoot, run, runBeside, runPackage } from './lib/run.js';
import { installOptionalTools, installRustTools, installTestTools } from './lib/setup.js';

const downloading = runBeside('scripts/download.js');
installRustTools();
await downloading;
// Linking and wasm-opt use one core, so the checks run meanwhile.
const building = runBeside('scripts/build.js');
installOptionalTools();
installTestTools();

// The example then reuses what the two have in common.
process.env.CARGO_TARGET_DIR ??= inRoot('target');
// These builds are only tried, so they need not be quick or small. The build of dist/ has an environment of its own.
process.env.CARGO_PROFILE_RELEASE_OPT_LEVEL ??= '0';
// Clippy stands in for rustc, so one build both lints a crate and compiles it.
const LINTING = { RUSTC_WORKSPACE_WRAPPER: 'clippy-driver', CARGO_BUILD_WARNINGS: 'deny' };
Object.assign(process.env, LINTING);
for (const crate of ['.', 'examples/minimal']) {
  run('wasm-pack', 'build', crate, '--target', 'web', '--', '--locked');
  run('cargo', 'fmt', '--manifest-path', `${crate}/Cargo.toml`, '--all', '--check');
}
// With this feature, the fuzzers are compiled too.
run('cargo', 'test', '--no-default-features', '--features', 'fuzz');
for (const name of Object.keys(LINTING)) delete process.env[name];
runPackage('prettier', 'prettier', '--check', '.');
runPackage('eslint', 'eslint', '.');
await building;

runPackage('typescript', 'tsc');
if (ask('actionlint', '--version')) run('actionlint', '.github/workflows/publish.yml');
else console.log('actionlint is not installed, so the workflow is not checked.');

runPackage('@playwright/test', 'playwright', 'test', ...process.argv.slice(2));
