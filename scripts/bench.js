// `npm run bench`. Arguments after `--` go to bench/run.js.
import './build.js';
import { installBrowser } from './lib/browser.js';

installBrowser();
const { bundleSubjects } = await import('../bench/bundle.js');
bundleSubjects();
await import('../bench/run.js');
