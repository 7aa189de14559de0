// Fetches what the tests need ready built. It mostly waits for the network, so `npm test` compiles meanwhile.
import { installBrowser } from './lib/browser.js';
import { installOtherBrowsers } from './lib/other-browsers.js';
import { installOptionalTools, installPackages } from './lib/setup.js';

installPackages();
installOptionalTools();
installBrowser();
installOtherBrowsers();
