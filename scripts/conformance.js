// `npm run conformance -- DIR [--shots DIR]`.
import './build.js';
import { installBrowser } from './lib/browser.js';
import { inRoot, run } from './lib/run.js';

installBrowser();
run(process.execPath, inRoot('tests/conformance/run.js'), ...process.argv.slice(2));
