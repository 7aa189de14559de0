// Writes dist/: the element, its pages, and the parts that it loads. Each part has the build's hash in its name.
import { cpSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { build } from 'esbuild';
import { thirdPartyNotices } from './notices.js';
import { inRoot } from './run.js';
import { digestOf } from './stamps.js';
import { WASMS, buildWasm } from './wasm.js';

/** By their names in dist/. Each is bundled alone, so that no page waits for a chain of shared chunks. */
const SCRIPTS = {
  webgpu: 'build/webgpu/pipeline_lab.js',
  webgl2: 'build/webgl2/pipeline_lab.js',
  panels: 'www/panels/index.js',
  codemirror: 'www/panels/editor/codemirror.js',
  chart: 'www/panels/shared/chart.js',
  worker: 'www/workers/worker.js',
  draco: 'www/workers/draco.js',
  meshopt: 'www/workers/meshopt.js',
};

/** Older than those that a figure runs in, so that they can still read the element and be told so. */
const SYNTAX = ['chrome91', 'firefox90', 'safari15'];

/** Where a page names one of the files in www/. */
const OWN_FILE = /="www\/(.+?)"/g;

export async function buildDist() {
  await buildWasm();
  const wasms = WASMS.map((role) => [`${role}.wasm`, `build/${role}/pipeline_lab_bg.wasm`]);
  const hash = digestOf([...wasms.map(([, path]) => path), 'www', 'package-lock.json', 'scripts/lib/dist.js']).slice(
    0,
    10,
  );
  const hashed = (/** @type {string} */ name) => name.replace(/\.\w+$/, `-${hash}$&`);
  rmSync(inRoot('dist'), { recursive: true, force: true });

  const entryPoints = Object.entries(SCRIPTS).map(([name, path]) => ({ in: inRoot(path), out: `${name}-${hash}` }));
  const { metafile } = await build({
    entryPoints: [
      ...['pipeline-lab', 'grade'].map((name) => ({ in: inRoot(`www/${name}.js`), out: name })),
      ...entryPoints,
    ],
    outdir: inRoot('dist'),
    bundle: true,
    minify: true,
    format: 'esm',
    target: SYNTAX,
    metafile: true,
    charset: 'utf8',
    external: ['node:*'],
    // wasm-bindgen warns of a server that sends wasm with the wrong type, which works well enough.
    pure: ['console.warn'],
    plugins: [partsOfDist(hash)],
  });
  // A host's bundler must leave the import of a part alone, and minifying drops the comments that tell it so.
  for (const path of [inRoot('dist', 'pipeline-lab.js'), inRoot('dist', hashed('worker.js'))]) {
    const marked = readFileSync(path, 'utf8').replace(
      /import\((?=[\w$]+\.href\))/,
      'import(/* @vite-ignore *//* webpackIgnore: true */',
    );
    writeFileSync(path, marked);
  }

  const locales = ['es.json', 'ko.json'].map((name) => [name, `www/locales/${name}`]);
  const draco = ['draco.wasm', 'node_modules/draco3dgltf/draco_decoder_gltf.wasm'];
  for (const [name, path] of [...wasms, ...locales, draco]) cpSync(inRoot(path), inRoot('dist', hashed(name)));
  for (const path of ['www/element/api.d.ts', 'www/element/settings.d.ts', 'LICENSE-APACHE', 'LICENSE-MIT']) {
    cpSync(inRoot(path), inRoot('dist', basename(path)));
  }
  writeFileSync(inRoot('dist/THIRD-PARTY-NOTICES.txt'), thirdPartyNotices(Object.keys(metafile.inputs)));
  await buildPages(hash);
}

/** @param {string} hash A page asks for its files with it, so a cache never gives it those of another build. */
async function buildPages(hash) {
  const pages = ['index.html', 'embed.html', 'grade.html'].map((name) => ({
    name,
    html: readFileSync(inRoot(name), 'utf8'),
  }));
  await build({
    entryPoints: [
      ...new Set(pages.flatMap(({ html }) => [...html.matchAll(OWN_FILE)].map(([, path]) => inRoot('www', path)))),
    ].filter((path) => basename(dirname(path)) === 'course'),
    format: 'esm',
    outdir: inRoot('dist/course'),
    bundle: true,
    minify: true,
    charset: 'utf8',
    loader: { '.svg': 'copy' },
  });
  for (const { name, html } of pages) writeFileSync(inRoot('dist', name), html.replace(OWN_FILE, `="$1?${hash}"`));
  cpSync(inRoot('www/course/articles'), inRoot('dist/course/articles'), { recursive: true });
}

/** @type {(hash: string) => import('esbuild').Plugin} */
const partsOfDist = (hash) => ({
  name: 'parts of dist',
  setup(bundler) {
    bundler.onResolve({ filter: /\/parts\.js$/ }, ({ path, resolveDir }) => ({
      path: join(resolveDir, path.replace(/js$/, 'dist.js')),
    }));
    bundler.onLoad({ filter: /parts\.dist\.js$/ }, ({ path }) => ({
      contents: readFileSync(path, 'utf8').replaceAll('HASH', hash),
    }));
    bundler.onLoad({ filter: /\.css$/ }, async ({ path }) => {
      const { outputFiles } = await build({ entryPoints: [path], bundle: true, minify: true, write: false });
      return { contents: outputFiles[0].text, loader: 'text' };
    });
  },
});
