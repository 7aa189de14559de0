// Writes dist/: a wasm for each role, and the JavaScript around them.
import { cpSync, readFileSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { basename, join } from 'node:path';
import { build, transform, transformSync } from 'esbuild';
import { capture, inRoot, packageCommand, run } from './run.js';
import { WASM_TARGET } from './setup.js';
import { whenChanged } from './stamps.js';

/** @type {Record<string, string>} Each role's Cargo features. */
const FEATURES = {
  webgpu: 'webgpu',
  'webgpu-models': 'webgpu,models',
  'webgpu-course': 'webgpu,course',
  webgl2: 'webgl2,course',
  import: 'import',
  files: 'files',
  simplify: 'simplify',
  shaders: 'shaders',
};
/** Worth their time only for the small builds that a first visit waits for. */
const SLOW_PASSES = ['--flatten', '--rereloop', '-Oz', '--gufa'];
/** Each is bundled alone, so that no page waits for a chain of shared chunks. */
const ENTRIES = ['pipeline-lab', 'course', 'worker', 'editor', 'chart', 'draco', 'meshopt'];
/** The other roles' glue is bundled with what uses it. */
const LATE_GLUE = ['webgpu', 'webgpu-models', 'webgpu-course', 'webgl2'];
const ROLES = Object.keys(FEATURES);

export async function buildDist() {
  // Panic messages name source files, and would otherwise carry this machine's folders to every reader.
  const registry = join(process.env.CARGO_HOME ?? join(homedir(), '.cargo'), 'registry', 'src');
  run('cargo', 'fetch', '--locked', '--target', WASM_TARGET);
  const remaps = readdirSync(registry).map((source) => `--remap-path-prefix=${join(registry, source)}=`);
  // Every browser that can run the rest has SIMD, which makes the code smaller as well as quicker.
  const flags = JSON.stringify([...remaps, '-Ctarget-feature=+simd128']);
  for (const role of ROLES) buildWasm(role, `target.${WASM_TARGET}.rustflags=${flags}`);
  rmSync(inRoot('dist'), { recursive: true, force: true });
  await build({
    entryPoints: ENTRIES.map((name) => inRoot('www', `${name}.js`)),
    outdir: inRoot('dist'),
    bundle: true,
    minify: true,
    format: 'esm',
    charset: 'utf8',
    external: ['node:*'],
    plugins: [partsOfDist],
  });
  // A host's bundler must leave the import of a decoder alone, and minifying drops the comments that tell it so.
  const worker = inRoot('dist/worker.js');
  writeFileSync(worker, readFileSync(worker, 'utf8').replace('import(', 'import(/* @vite-ignore *//* webpackIgnore: true */'));
  cpSync(inRoot('node_modules/draco3dgltf/draco_decoder_gltf.wasm'), inRoot('dist/draco.wasm'));
  for (const role of ROLES) {
    if (LATE_GLUE.includes(role)) cpSync(inRoot('build', role, 'minified.js'), inRoot('dist', `${role}.js`));
    cpSync(inRoot('build', role, 'minified.wasm'), inRoot('dist', `${role}.wasm`));
  }
  cpSync(inRoot('www/locales'), inRoot('dist/locales'), { recursive: true });
  await build({ entryPoints: [inRoot('www/page/*')], outdir: inRoot('dist/page'), minify: true, loader: { '.svg': 'copy' } });
  for (const page of ['index.html', 'embed.html']) {
    writeFileSync(inRoot('dist', page), readFileSync(inRoot(page), 'utf8').replaceAll('="www/', '="').replace(/^ +/gm, ''));
  }
  for (const types of ['api.d.ts', 'settings.d.ts']) cpSync(inRoot('www', types), inRoot('dist', types));
  for (const licence of ['LICENSE-APACHE', 'LICENSE-MIT']) cpSync(inRoot(licence), inRoot('dist', licence));
}

/**
 * @param {string} role
 * @param {string} config For Cargo.
 */
function buildWasm(role, config) {
  const folder = join('build', role);
  whenChanged(folder, ['src', 'shaders', 'build.rs', 'Cargo.toml', 'Cargo.lock', 'scripts/lib/dist.js'], () => {
    console.log(`Building ${role}.wasm`);
    const features = ['--no-default-features', '--features', FEATURES[role], '--config', config];
    const profile = role === 'simplify' ? 'quick' : 'dist';
    run('cargo', 'rustc', '--locked', '--lib', '--crate-type', 'cdylib', '--profile', profile, '--target', WASM_TARGET, ...features);
    const { target_directory: targets } = JSON.parse(capture('cargo', 'metadata', '--no-deps', '--format-version', '1'));
    run('wasm-bindgen', '--target', 'web', '--out-dir', folder, join(targets, WASM_TARGET, profile, 'pipeline_lab.wasm'));
    minify(role, folder);
  });
}

/**
 * The long names of imports and exports make up a tenth of the download, so wasm-opt shortens them too.
 * @param {string} role
 * @param {string} folder
 */
function minify(role, folder) {
  const [input, output] = [join(folder, 'pipeline_lab_bg.wasm'), join(folder, 'minified.wasm')];
  // What the skipped passes make is smaller as it is, and larger once gzipped.
  const passes = [
    ...['memory-packing', 'code-folding', 'local-cse'].map((pass) => `--skip-pass=${pass}`),
    '--zero-filled-memory',
    '--low-memory-unused',
    ...(['webgpu', 'webgpu-models', 'import'].includes(role) ? SLOW_PASSES : []),
    role === 'simplify' ? '-O3' : '-Oz',
    '--reorder-functions-by-name',
    '--strip-producers',
    '--strip-target-features',
  ];
  const options = [...passes, '--minify-imports-and-exports-and-modules'];
  const report = capture(process.execPath, packageCommand('binaryen', 'wasm-opt'), input, ...options, '-o', output);
  /** @type {Record<'imports' | 'exports', string[][]>} Each entry ends with the old name and the new. */
  const { imports, exports } = JSON.parse(report);
  const [importNames, exportNames] = [imports, exports].map((list) => new Map(list.map((entry) => [entry.at(-2), entry.at(-1)])));
  const glue = readFileSync(inRoot(folder, 'pipeline_lab.js'), 'utf8')
    .replace(/\b(__wb\w+)(?=: function)/g, (name) => importNames.get(name) ?? name)
    .replace(/(?<![\w./'"])wasm\.(\w+)/g, (whole, name) => (exportNames.has(name) ? `wasm.${exportNames.get(name)}` : whole))
    .replace('"./pipeline_lab_bg.js":', 'a:')
    .replace('pipeline_lab_bg.wasm', `${role}.wasm`);
  const used = glue.replace('export { initSync, ', 'export { ');
  writeFileSync(inRoot(folder, 'minified.js'), transformSync(used, { minify: true, format: 'esm', pure: ['console.warn'] }).code);
}

/** @type {import('esbuild').Plugin} */
const partsOfDist = {
  name: 'parts of dist',
  setup(bundler) {
    bundler.onResolve({ filter: /\/(parts|extras|wasm)\.js$/ }, ({ path, resolveDir }) => ({ path: join(resolveDir, path.replace(/js$/, 'dist.js')) }));
    bundler.onResolve({ filter: /\/build\// }, ({ path, resolveDir, kind }) =>
      kind === 'dynamic-import' ? { path: `./${path.split('/')[2]}.js`, external: true } : { path: join(resolveDir, path, '../minified.js') },
    );
    bundler.onResolve({ filter: /^\./ }, ({ path, kind }) =>
      kind === 'dynamic-import' ? { path: `./${basename(path)}`, external: true } : undefined,
    );
    bundler.onLoad({ filter: /\.css$/ }, async ({ path }) => {
      const { code } = await transform(readFileSync(path), { loader: 'css', minify: true });
      return { contents: code, loader: 'text' };
    });
  },
};
