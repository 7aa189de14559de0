import { AmbientLight, DirectionalLight, InstancedMesh, Mesh, PerspectiveCamera, Scene } from 'three';
import { MeshoptDecoder } from 'three/addons/libs/meshopt_decoder.module.js';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';
import { DOME, FAR, FOV, HEIGHT, NEAR, SHADOW_SIZE, WIDTH, job, sunPosition } from './workload.js';

/**
 * @param {import('three').WebGLRenderer | import('three/webgpu').WebGPURenderer} renderer
 * @returns {Promise<import('./workload.js').Subject['draw']>}
 */
export async function sceneFor(renderer) {
  const loader = new GLTFLoader().setMeshoptDecoder(MeshoptDecoder);
  const [{ scene: model }, dome] = await Promise.all([
    loader.loadAsync(job.src),
    job.hasSky && loader.loadAsync(DOME.src),
  ]);
  model.updateMatrixWorld();
  /** @type {Mesh<import('three').BufferGeometry, import('three').Material>[]} */
  let meshes = [];
  model.traverse((object) => object instanceof Mesh && meshes.push(object));
  const scene = new Scene();
  if (job.isTuned) {
    meshes = [...Map.groupBy(meshes, (mesh) => `${mesh.geometry.uuid} ${mesh.material.uuid}`).values()].map((alike) => {
      const instanced = new InstancedMesh(alike[0].geometry, alike[0].material, alike.length);
      alike.forEach((mesh, index) => instanced.setMatrixAt(index, mesh.matrixWorld));
      return instanced;
    });
  }
  scene.add(...(job.isTuned ? meshes : [model]));
  for (const mesh of meshes) Object.assign(mesh, { castShadow: true, receiveShadow: true, matrixAutoUpdate: false });

  const { radius, target } = job.orbit;
  if (dome) {
    dome.scene.position.set(...target);
    dome.scene.scale.setScalar(DOME.radius);
    // After the model, so that the depth test skips what that covers.
    dome.scene.renderOrder = 1;
    scene.add(dome.scene);
  }
  const sun = new DirectionalLight('white', 3);
  sun.castShadow = true;
  sun.target.position.set(...target);
  sun.shadow.bias = -0.001;
  sun.shadow.mapSize.setScalar(SHADOW_SIZE);
  Object.assign(sun.shadow.camera, {
    left: -radius,
    right: radius,
    bottom: -radius,
    top: radius,
    near: NEAR,
    far: radius * 2.75,
  });
  scene.add(sun, sun.target, new AmbientLight('white', 0.5));

  const camera = new PerspectiveCamera(FOV, WIDTH / HEIGHT, NEAR, FAR);
  renderer.setSize(WIDTH, HEIGHT);
  renderer.shadowMap.enabled = true;
  return (eye, towardSun) => {
    sun.position.set(...sunPosition(towardSun));
    camera.position.set(...eye);
    camera.lookAt(...target);
    renderer.render(scene, camera);
  };
}
