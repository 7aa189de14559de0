import { CAPTURES_ONLY, LESSONS, expect, test } from '../support/fixtures.js';
import { LIGHT_STATES } from '../support/light-states.js';

// Too slow in software, and different from the other values only in number.
const TOO_HEAVY = { segments: [96, 192], shaderWeight: [32, 64, 256], objects: [20000], 'shadow.size': [4096] };
/** Surfaces fight under these, so each back end's own rounding decides the picture. */
const FIGHTS = { depth: { 'camera.near': 0.00001 } };
// With one pipeline, all 64 variants are compared for the price of one compile.
const STATES = { ...LIGHT_STATES, variants: { ...LIGHT_STATES.variants, objects: 64, strategy: 'uniform' } };
/** Other states to start from, where a setting does nothing in the default one. */
const STARTS = {
  interpolation: [{ interpolate: 'linear' }],
  descriptor: [{ 'depthStencil.format': 'depth24plus-stencil8', 'pass.stencilReference': 1 }],
  mipmaps: [{ show: 'level' }],
  topology: [{ scene: 'terrain', waves: 10 }],
  culling: [{ scene: 'leaves', 'primitive.cullMode': 'none' }, { scene: 'glass' }],
  'depth-clip': [{ scene: 'volumes' }],
  multisample: [{ scene: 'mask' }, { scene: 'foliage' }],
};

/** From one of those, only what may act differently there is tried again. */
const isTriedAgain = (lesson, key) =>
  lesson === 'descriptor' ? /stencil/i.test(key) : !['background', 'camera.fov', 'time'].includes(key);

function choices({ type, values, min, max, nullable }) {
  const listed = {
    boolean: [false, true],
    choice: values,
    integer: [min, Math.min(min + 5, max), max],
    number: [min, max],
  }[type];
  return [...(listed ?? []), ...(nullable ? [null] : [])];
}

for (const lesson of LESSONS.filter((id) => id !== 'compare')) {
  test(`${lesson}: through every choice of every setting, WebGL2 agrees with WebGPU or reports a problem`, async ({
    mount,
  }) => {
    const options = {
      lesson,
      // The two APIs may light different pixels of a line, which is too large a share of a smaller picture.
      size: lesson === 'topology' ? [128, 72] : [64, 36],
      state: STATES[lesson],
    };
    const [webgpu, webgl2] = [
      await mount({ ...CAPTURES_ONLY, ...options, backend: 'webgpu' }),
      await mount({ ...options, backend: 'webgl2' }),
    ];
    const [defaults, schema] = [await webgpu.get(), await webgpu.schema()];
    const disagreements = [];
    for (const start of [{}, ...(STARTS[lesson] ?? [])]) {
      const isTried = (key) => key !== 'playing' && (!Object.keys(start).length || isTriedAgain(lesson, key));
      for (const [key, entry] of Object.entries(schema).filter(([key]) => isTried(key))) {
        for (const value of choices(entry).filter(
          (it) =>
            it !== { ...defaults, ...start }[key] && !TOO_HEAVY[key]?.includes(it) && it !== FIGHTS[lesson]?.[key],
        )) {
          const settings = { ...defaults, ...start, [key]: value };
          await Promise.all([webgpu.set(settings), webgl2.set(settings)]);
          const [onWebGpu, onWebGl2] = [await webgpu.problems(), await webgl2.problems()];
          expect(onWebGl2).toEqual(expect.arrayContaining(onWebGpu));
          if (onWebGl2.length) continue;
          const { mean } = (await webgpu.capture()).differenceFrom(await webgl2.capture());
          // Only WebGPU has invocations past the end to show.
          if (mean >= 1 && !(lesson === 'compute' && key === 'size'))
            disagreements.push(`${JSON.stringify(start)} ${key}: ${value} differs by ${mean.toFixed(1)}`);
        }
      }
    }
    expect(disagreements).toEqual([]);
  });
}
