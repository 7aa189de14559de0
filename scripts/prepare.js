// npm runs this for `npm pack` and for an install from a git URL, which need dist/. It also runs it whenever this
// project's own packages are installed, as the build itself does.
import { realpathSync } from 'node:fs';
import { inRoot } from './lib/run.js';

const { npm_command: command = '', INIT_CWD: startedIn = '.' } = process.env;
const installsOwnPackages = ['ci', 'install'].includes(command) && realpathSync(startedIn) === realpathSync(inRoot());
if (!installsOwnPackages) await import('./build.js');
