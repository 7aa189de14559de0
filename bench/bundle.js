// Bundles each subject, and writes a page for it.
import { copyFileSync, mkdirSync, writeFileSync } from 'node:fs';
import { buildSync } from 'esbuild';
import { inRoot } from '../scripts/lib/run.js';
import { dome } from './scenes.js';

const PAGES = ['lab', 'three-webgpu', 'three-webgl2', 'playcanvas', 'babylon', 'empty'];

export function bundleSubjects() {
  mkdirSync(inRoot('build/bench'), { recursive: true });
  writeFileSync(inRoot('build/bench/dome.glb'), dome());
  // PlayCanvas imports the decoder, and Babylon.js runs it as a plain script.
  copyFileSync(inRoot('node_modules/meshoptimizer/meshopt_decoder.mjs'), inRoot('build/bench/meshopt-module.js'));
  copyFileSync(inRoot('node_modules/meshoptimizer/meshopt_decoder.cjs'), inRoot('build/bench/meshopt-script.js'));
  for (const name of PAGES) {
    buildSync({
      entryPoints: [inRoot(`bench/subjects/${name}.js`)],
      outdir: inRoot('build/bench'),
      bundle: true,
      minify: true,
      format: 'esm',
      external: ['node:*'],
    });
    const page = `<!doctype html><body style="margin: 0"><script type="module" src="${name}.js"></script>`;
    writeFileSync(inRoot(`build/bench/${name}.html`), page);
  }
}
