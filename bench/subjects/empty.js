// Clears a canvas and no more: the part of each frame, and of the first, that belongs to the browser.
import { addCanvas, drain, job, race } from './workload.js';

if (job.backend === 'webgl2') {
  const gl = /** @type {WebGL2RenderingContext} */ (addCanvas().getContext('webgl2', { antialias: true }));
  await race({ draw: () => gl.clear(gl.COLOR_BUFFER_BIT), finish: () => drain(gl) });
} else {
  const adapter = /** @type {GPUAdapter} */ (await navigator.gpu.requestAdapter());
  const device = await adapter.requestDevice();
  const context = /** @type {GPUCanvasContext} */ (addCanvas().getContext('webgpu'));
  context.configure({ device, format: navigator.gpu.getPreferredCanvasFormat() });
  const draw = () => {
    const encoder = device.createCommandEncoder();
    const view = context.getCurrentTexture().createView();
    encoder.beginRenderPass({ colorAttachments: [{ view, loadOp: 'clear', storeOp: 'store' }] }).end();
    device.queue.submit([encoder.finish()]);
  };
  await race({ draw, finish: () => device.queue.onSubmittedWorkDone() });
}
