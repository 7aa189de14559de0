import * as pc from 'playcanvas';
import {
  DOME,
  FAR,
  FOV,
  HEIGHT,
  NEAR,
  SHADOW_SIZE,
  WIDTH,
  addCanvas,
  drain,
  job,
  race,
  sunPosition,
} from './workload.js';

pc.meshoptInitialize({ url: '/meshopt-module.js' });
const canvas = addCanvas();
const graphicsDevice = await pc.createGraphicsDevice(canvas, { deviceTypes: [job.backend], antialias: true });
const options = new pc.AppOptions();
options.graphicsDevice = graphicsDevice;
options.batchManager = pc.BatchManager;
options.componentSystems = [pc.RenderComponentSystem, pc.CameraComponentSystem, pc.LightComponentSystem];
options.resourceHandlers = [pc.ContainerHandler, pc.TextureHandler];
const app = new pc.AppBase(canvas);
app.init(options);
graphicsDevice.setResolution(WIDTH, HEIGHT);
app.scene.ambientLight.set(0.4, 0.4, 0.4);
app.scene.clusteredLightingEnabled = false;

/** @type {(url: string) => Promise<pc.Entity>} */
async function load(url) {
  const container = new pc.Asset(url, 'container', { url });
  await new Promise((resolve, reject) => {
    container.once('load', resolve);
    container.once('error', reject);
    app.assets.add(container);
    app.assets.load(container);
  });
  return /** @type {pc.ContainerResource} */ (container.resource).instantiateRenderEntity();
}

const [model, dome] = await Promise.all([load(job.src), job.hasSky && load(DOME.src)]);
app.root.addChild(model);
if (job.isTuned) {
  const { id } = app.batcher.addGroup('model', false, Infinity);
  for (const part of model.findComponents('render')) Object.assign(part, { batchGroupId: id });
  app.batcher.generate();
}

const { radius, target } = job.orbit;
const [camera, sun] = [new pc.Entity(), new pc.Entity()];
const parts = /** @type {pc.RenderComponent[]} */ (model.findComponents('render'));
const hasGlass = parts.some((part) => part.meshInstances.some((it) => Object(it.material).useDynamicRefraction));
camera.addComponent('camera', { fov: FOV, nearClip: NEAR, farClip: FAR, renderSceneColorMap: hasGlass });
if (dome) {
  dome.setPosition(...target);
  dome.setLocalScale(DOME.radius, DOME.radius, DOME.radius);
  for (const part of dome.findComponents('render'))
    Object.assign(part, { castShadows: false, layers: [pc.LAYERID_SKYBOX] });
  app.root.addChild(dome);
}
sun.addComponent('light', {
  type: 'directional',
  castShadows: true,
  shadowType: pc.SHADOW_PCF3_32F,
  shadowResolution: SHADOW_SIZE,
  shadowDistance: job.orbit.distance + radius,
  shadowBias: 0.3,
  normalOffsetBias: radius / 800,
});
app.root.addChild(camera);
app.root.addChild(sun);

const { wgpu, gl } = /** @type {any} */ (graphicsDevice);
await race({
  draw(eye, towardSun) {
    camera.setPosition(...eye);
    camera.lookAt(...target);
    sun.setPosition(...sunPosition(towardSun));
    sun.lookAt(...target);
    // A light shines along its -Y axis.
    sun.rotateLocal(90, 0, 0);
    app.update(1 / 60);
    app.render();
  },
  finish: () => (wgpu ? wgpu.queue.onSubmittedWorkDone() : drain(gl)),
});
