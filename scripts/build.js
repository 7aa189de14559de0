// `npm run build`. Other scripts import this to get a fresh dist/.
import { installPackages, installRustTools } from './lib/setup.js';

installPackages();
installRustTools();
// It needs the packages, so it can be imported only now.
const { buildDist } = await import('./lib/dist.js');
await buildDist();
