// Writes dist/: a wasm for each role, and the JavaScript around them.
import { cpSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { build, transform } from 'esbuild';
import { ask, inRoot, run, runPackage } from './run.js';
import { WASM_TARGET } from './setup.js';
import { whenChanged } from './stamps.js';

/** Each is a Cargo feature. */
const ROLES = ['webgpu', 'webgl2', 'import'];

export async function buildDist() {
  ROLES.forEach(buildWasm);
  rmSync(inRoot('dist'), { recursive: true, force: true });
  await build({
    entryPoints: [inRoot('www/pipeline-lab.js'), inRoot('www/import-worker.js')],
    outdir: inRoot('dist'),
    bundle: true,
    minify: true,
    format: 'esm',
    charset: 'utf8',
    plugins: [partsOfDist],
  });
  for (const role of ROLES) {
    const glue = readFileSync(inRoot('build', role, 'pipeline_lab.js'), 'utf8').replace('pipeline_lab_bg.wasm', `${role}.wasm`);
    writeFileSync(inRoot('dist', `${role}.js`), (await transform(glue, { minify: true, format: 'esm' })).code);
    cpSync(inRoot('build', role, 'pipeline_lab_bg.wasm'), inRoot('dist', `${role}.wasm`));
  }
  for (const folder of ['locales', 'page']) cpSync(inRoot('www', folder), inRoot('dist', folder), { recursive: true });
  for (const page of ['index.html', 'embed.html']) {
    writeFileSync(inRoot('dist', page), readFileSync(inRoot(page), 'utf8').replaceAll('="www/', '="'));
  }
  for (const licence of ['LICENSE-APACHE', 'LICENSE-MIT']) cpSync(inRoot(licence), inRoot('dist', licence));
}

/** @param {string} role */
function buildWasm(role) {
  const folder = join('build', role);
  whenChanged(folder, ['src', 'shaders', 'Cargo.toml', 'Cargo.lock', 'scripts/lib/dist.js'], () => {
    console.log(`Building ${role}.wasm`);
    const features = ['--no-default-features', '--features', role];
    run('cargo', 'rustc', '--locked', '--lib', '--crate-type', 'cdylib', '--profile', 'dist', '--target', WASM_TARGET, ...features);
    const { target_directory: targets } = JSON.parse(ask('cargo', 'metadata', '--no-deps', '--format-version', '1') ?? '');
    run('wasm-bindgen', '--target', 'web', '--out-dir', folder, join(targets, WASM_TARGET, 'dist', 'pipeline_lab.wasm'));
    const wasm = join(folder, 'pipeline_lab_bg.wasm');
    runPackage('binaryen', 'wasm-opt', wasm, '-Oz', '--strip-producers', '-o', wasm);
  });
}

/** @type {import('esbuild').Plugin} */
const partsOfDist = {
  name: 'parts of dist',
  setup(bundler) {
    bundler.onResolve({ filter: /\/parts\.js$/ }, () => ({ path: inRoot('www/parts.dist.js') }));
    bundler.onResolve({ filter: /^\.\.\/build\// }, ({ path }) => ({ path: `./${path.split('/')[2]}.js`, external: true }));
    bundler.onLoad({ filter: /\.css$/ }, async ({ path }) => {
      const { code } = await transform(readFileSync(path), { loader: 'css', minify: true });
      return { contents: code, loader: 'text' };
    });
  },
};
