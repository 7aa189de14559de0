import * as babylon from '@babylonjs/core';
import '@babylonjs/loaders/glTF/2.0/index.js';
import { DOME, FAR, FOV, NEAR, SHADOW_SIZE, addCanvas, drain, job, race, sunPosition } from './workload.js';

const { Vector3 } = babylon;
babylon.MeshoptCompression.Configuration = { decoder: { url: '/meshopt-script.js' } };
const canvas = addCanvas();
const engine =
  job.backend === 'webgpu'
    ? await babylon.WebGPUEngine.CreateAsync(canvas, { antialias: true })
    : new babylon.Engine(canvas, true);
const scene = Object.assign(new babylon.Scene(engine), { useRightHandedSystem: true });
await babylon.AppendSceneAsync(job.src, scene);

const { radius } = job.orbit;
const target = new Vector3(...job.orbit.target);
const camera = Object.assign(new babylon.TargetCamera('camera', Vector3.One()), {
  fov: (FOV / 180) * Math.PI,
  minZ: NEAR,
  maxZ: FAR,
});
const sun = new babylon.DirectionalLight('sun', Vector3.Down());
Object.assign(sun, { intensity: 3, shadowFrustumSize: 2 * radius, shadowMinZ: NEAR, shadowMaxZ: radius * 2.75 });
new babylon.HemisphericLight('sky', Vector3.Up()).intensity = 0.2;
const shadows = new babylon.ShadowGenerator(SHADOW_SIZE, sun);
Object.assign(shadows, {
  usePercentageCloserFiltering: true,
  filteringQuality: babylon.ShadowGenerator.QUALITY_MEDIUM,
  bias: 0.002,
});
Object.assign(shadows.getShadowMap() ?? {}, { renderList: [...scene.meshes] });
for (const mesh of scene.meshes) if (!mesh.isAnInstance) mesh.receiveShadows = true;
if (job.hasSky) {
  const [dome] = (await babylon.ImportMeshAsync(DOME.src, scene)).meshes;
  dome.position = target;
  dome.scaling.setAll(DOME.radius);
}
await scene.whenReadyAsync(true);

await race({
  draw(eye, towardSun) {
    camera.position.set(...eye);
    camera.setTarget(target);
    sun.position = new Vector3(...sunPosition(towardSun));
    sun.setDirectionToTarget(target);
    engine.beginFrame();
    scene.render();
    engine.endFrame();
  },
  finish: () =>
    job.backend === 'webgpu'
      ? Reflect.get(engine, '_device').queue.onSubmittedWorkDone()
      : drain(Reflect.get(engine, '_gl')),
  settle() {
    if (!job.isTuned) return;
    for (const mesh of scene.meshes) Object.assign(mesh.freezeWorldMatrix(), { alwaysSelectAsActiveMesh: true });
    scene.freezeActiveMeshes();
    engine.compatibilityMode = false;
  },
});
