// Bundles each subject, and writes a page for it.
import { mkdirSync, writeFileSync } from 'node:fs';
import { buildSync } from 'esbuild';
import { inRoot } from '../scripts/lib/run.js';
import { dome } from './scenes.js';

const PAGES = ['lab', 'three-webgpu', 'three-webgl2', 'playcanvas', 'babylon', 'empty'];

export function bundleSubjects() {
  mkdirSync(inRoot('build/bench'), { recursive: true });
  writeFileSync(inRoot('build/bench/dome.glb'), dome());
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
