// Builds one wasm for each role, with wasm-bindgen's JavaScript for it, into build/<role>/.
import { readdirSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { capture, packageCommand, run, runBeside } from './run.js';
import { WASM_TARGET } from './setup.js';
import { whenChanged } from './stamps.js';

/** Each is a Cargo feature, except the transcoder, which is a crate of its own. */
export const WASMS = ['webgpu', 'webgl2', 'import', 'simplify', 'shaders', 'transcoder'];

export async function buildWasm() {
  // Panic messages name source files, and would otherwise carry this machine's folders to every reader.
  const registry = join(process.env.CARGO_HOME ?? join(homedir(), '.cargo'), 'registry', 'src');
  run('cargo', 'fetch', '--locked', '--target', WASM_TARGET);
  const remaps = readdirSync(registry).map((source) => `--remap-path-prefix=${join(registry, source)}=`);
  // Every browser that can run the rest has SIMD, which makes the code smaller as well as quicker.
  const config = `target.${WASM_TARGET}.rustflags=${JSON.stringify([...remaps, '-Ctarget-feature=+simd128'])}`;
  const { target_directory: targets } = JSON.parse(capture('cargo', 'metadata', '--no-deps', '--format-version', '1'));

  const building = WASMS.map((role) => {
    const folder = join('build', role);
    const isTranscoder = role === 'transcoder';
    const sources = isTranscoder ? ['transcoder'] : ['src', 'shaders', 'build.rs'];
    return whenChanged(folder, [...sources, 'Cargo.toml', 'Cargo.lock', 'scripts/lib/wasm.js'], () => {
      console.log(`Building ${role}.wasm`);
      const isForSpeed = role === 'simplify' || isTranscoder;
      const crate = isTranscoder ? 'pipeline-lab-transcoder' : 'pipeline-lab';
      const options = ['--package', crate, '--profile', 'dist', '--target', WASM_TARGET];
      if (!isTranscoder) options.push('--no-default-features', '--features', role);
      if (isForSpeed) options.push('--', '-Copt-level=3');
      run('cargo', 'rustc', '--locked', '--lib', '--crate-type', 'cdylib', '--config', config, ...options);
      const compiled = join(targets, WASM_TARGET, 'dist', `${crate.replaceAll('-', '_')}.wasm`);
      const output = ['--out-dir', folder, '--out-name', 'pipeline_lab'];
      run('wasm-bindgen', '--target', 'web', '--omit-default-module-path', ...output, compiled);
      const wasm = join(folder, 'pipeline_lab_bg.wasm');
      // Inlining every function that has one caller would make the gzipped file larger.
      const level = isForSpeed ? ['-O3'] : ['-Oz', '--one-caller-inline-max-function-size=0'];
      // It uses one core, so the next role compiles meanwhile.
      return runBeside(packageCommand('binaryen', 'wasm-opt'), wasm, ...level, '--strip-producers', '-o', wasm);
    });
  });
  await Promise.all(building);
}
