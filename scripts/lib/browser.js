// The Chromium that tests and benchmarks run in.
import { existsSync } from 'node:fs';
import { ask, findOnPath, run, runPackage } from './run.js';

const QUIET = ['--disable-background-networking', '--disable-component-update', '--disable-sync', '--disable-quic'];
const WEBGPU = ['--no-first-run', '--enable-unsafe-webgpu', ...QUIET];
const SHELL = 'chromium-headless-shell';
const IS_LINUX = process.platform === 'linux';

/** With fewer of these, the device is lost at the first present. */
export const SOFTWARE_FLAGS = [
  ...WEBGPU,
  ...(IS_LINUX ? ['--enable-features=Vulkan', '--use-vulkan=swiftshader'] : []),
  '--use-webgpu-adapter=swiftshader',
  '--use-angle=swiftshader',
  '--enable-unsafe-swiftshader',
  // Text and boxes are painted sooner by the CPU itself than by a GPU that it imitates.
  '--disable-gpu-rasterization',
  // Much of a test's time goes to compiling shaders for the CPU. With these, pipelines that have the same shader share
  // that work, and WebGL2 compiles each program in one form only.
  '--enable-dawn-features=vulkan_monolithic_pipeline_cache',
  '--disable-angle-features=supportsGraphicsPipelineLibrary,preferMonolithicPipelinesOverLibraries,warmUpPipelineCacheAtLink',
];

export const GPU_FLAGS = [
  ...WEBGPU,
  ...(IS_LINUX
    ? ['--enable-features=Vulkan', '--use-angle=vulkan', '--use-vulkan=native', '--disable-vulkan-surface']
    : []),
  '--ignore-gpu-blocklist',
  '--enable-gpu',
];

/** The one that `CHROMIUM` names, else the one on the PATH, else Playwright's own. */
export function chromium() {
  const executablePath = process.env.CHROMIUM ?? findOnPath('chromium');
  return executablePath ? { executablePath } : { channel: 'chromium' };
}

/** For tests in software. The headless shell has no window to set up, and so opens a page in a third of the time. */
export function lightChromium() {
  const executablePath = process.env.CHROMIUM ?? findOnPath(SHELL);
  return executablePath ? { executablePath } : chromium();
}

/** Ubuntu's packages of browsers are only stand-ins for snaps. */
export const canInstallDebianPackages = () =>
  process.getuid?.() === 0 && existsSync('/etc/debian_version') && ask('lsb_release', '-is') !== 'Ubuntu';

export function installBrowser() {
  if (process.env.CHROMIUM) return;
  const missing = ['chromium', SHELL].filter((name) => !findOnPath(name));
  // A container is often root, and lacks the libraries that Playwright's download needs. Debian's package brings them.
  if (missing.length && canInstallDebianPackages()) {
    process.env.DEBIAN_FRONTEND = 'noninteractive';
    run('apt-get', 'update', '-qq');
    run('apt-get', 'install', '-y', '-qq', ...missing);
  } else if (missing.includes('chromium')) {
    runPackage('@playwright/test', 'playwright', 'install', 'chromium');
  }
}
