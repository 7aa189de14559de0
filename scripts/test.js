// `npm test`. Arguments after `--` go to Playwright.
import './build.js';
import { installBrowser } from './lib/browser.js';
import { ask, run, runPackage } from './lib/run.js';
import { WASM_TARGET, installOptionalTools, installTestTools } from './lib/setup.js';

installTestTools();
installOptionalTools();
installBrowser();
run('wasm-pack', 'build', '--target', 'web');

run('cargo', 'fmt', '--check');
run('cargo', 'clippy', '--all-targets', '--no-default-features', '--features', 'fuzz,simplify,course,shaders', '--', '-D', 'warnings');
run('cargo', 'clippy', '--target', WASM_TARGET, '--', '-D', 'warnings');
run('cargo', 'clippy', '--target', WASM_TARGET, '--no-default-features', '--features', 'webgpu', '--', '-D', 'warnings');
run('cargo', 'clippy', '--target', WASM_TARGET, '--no-default-features', '--features', 'webgpu,models', '--', '-D', 'warnings');
runPackage('eslint', 'eslint', '.');
runPackage('typescript', 'tsc');
if (ask('actionlint', '--version')) run('actionlint', '.github/workflows/publish.yml');
else console.log('actionlint is not installed, so the workflow is not checked.');

run('cargo', 'test', '--no-default-features', '--features', 'import,files,simplify,course,shaders');
runPackage('@playwright/test', 'playwright', 'test', ...process.argv.slice(2));
