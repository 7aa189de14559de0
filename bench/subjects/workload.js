// What every subject draws, and how it is timed. The runner passes the job in the page's URL.

/** @typedef {[number, number, number]} Point */

/**
 * @typedef {object} Job
 * @property {'webgpu' | 'webgl2'} backend
 * @property {boolean} [hasSky] Else the background is plain.
 * @property {boolean} [isTuned] Of a peer: with what an expert would add by hand for a crowd.
 * @property {boolean} [isSunStill]
 * @property {object} [state] Of Pipeline Lab.
 * @property {string} src
 * @property {{ target: Point, distance: number, height: number, radius: number }} orbit `radius` holds the model.
 * @property {[number, number]} size
 * @property {number} frames In a round. With none, only the first frame is timed.
 */

/**
 * @typedef {object} Subject
 * @property {(eye: Point, towardSun: Point) => void} draw
 * @property {() => unknown} finish
 * @property {() => unknown} [settle]
 */

export const [FOV, SHADOW_SIZE] = [50, 2048];
const ROUNDS = 5;
const MAX_ROUND_MS = 1000;

/** @type {Job} */
export const job = JSON.parse(decodeURIComponent(location.hash.slice(1)));
export const [WIDTH, HEIGHT] = job.size;
export const [NEAR, FAR] = [job.orbit.radius / 160, job.orbit.radius * 8];
export const DOME = { src: '/dome.glb', radius: job.orbit.radius * 5 };

/** Where an engine should put a sun that needs a position. */
export const sunPosition = (/** @type {Point} */ towardSun) =>
  /** @type {Point} */ (job.orbit.target.map((centre, axis) => centre + towardSun[axis] * job.orbit.radius * 1.25));

export function addCanvas() {
  return document.body.appendChild(Object.assign(document.createElement('canvas'), { width: WIDTH, height: HEIGHT }));
}

/**
 * Reading a pixel waits for all earlier work, which `gl.finish()` does not in Chromium.
 * @param {WebGL2RenderingContext} gl
 */
export function drain(gl) {
  // An engine may have left a multisampled target bound, and reading that would fail at once.
  const bound = gl.getParameter(gl.READ_FRAMEBUFFER_BINDING);
  gl.bindFramebuffer(gl.READ_FRAMEBUFFER, null);
  gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(4));
  gl.bindFramebuffer(gl.READ_FRAMEBUFFER, bound);
}

/**
 * The camera and the sun both move, so that nothing can be kept from the last frame.
 * @param {Subject} subject
 * @param {number} frame
 */
function drawFrame(subject, frame) {
  const {
    target: [x, y, z],
    distance,
    height,
  } = job.orbit;
  const [camera, sun] = [frame / 300, job.isSunStill ? 1 : frame / 600 + 1];
  const eye = /** @type {Point} */ ([x + distance * Math.cos(camera), y + height, z + distance * Math.sin(camera)]);
  subject.draw(eye, [0.507 * Math.cos(sun), 0.862, 0.507 * Math.sin(sun)]);
}

/** @param {Subject} subject */
export async function race(subject) {
  drawFrame(subject, 0);
  await subject.finish();
  const firstMs = performance.now();
  if (!job.frames) return void Object.assign(window, { result: { firstMs } });
  await subject.settle?.();

  const [frameMs, cpuMs] = /** @type {number[][]} */ ([[], []]);
  for (let round = 0; round <= ROUNDS; round++) {
    const start = performance.now();
    let [frames, cpu] = [0, 0];
    while (frames < job.frames && (frames < 2 || performance.now() - start < MAX_ROUND_MS)) {
      await new Promise(requestAnimationFrame);
      const before = performance.now();
      drawFrame(subject, ++frames);
      cpu += performance.now() - before;
    }
    await subject.finish();
    // The first round is a warm-up.
    if (round === 0) continue;
    frameMs.push((performance.now() - start) / frames);
    cpuMs.push(cpu / frames);
  }
  Object.assign(window, { result: { firstMs, frameMs, cpuMs } });
}
