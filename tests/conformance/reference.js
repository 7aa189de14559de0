// Runs in the page: three.js's picture of a model's base colour, and of its normals in world space.
import {
  Box3,
  PerspectiveCamera,
  Scene,
  SRGBColorSpace,
  Sphere,
  Vector3,
  WebGLRenderTarget,
  WebGLRenderer,
} from 'three';
import { MeshoptDecoder } from 'three/addons/libs/meshopt_decoder.module.js';
import { DRACOLoader } from 'three/addons/loaders/DRACOLoader.js';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';

const renderer = new WebGLRenderer();
const loader = new GLTFLoader()
  .setMeshoptDecoder(MeshoptDecoder)
  .setDRACOLoader(new DRACOLoader().setDecoderPath('/draco/'))
  .register((parser) => ({
    name: 'diffuse as base colour',
    beforeRoot: () => parser.json.materials?.forEach(useDiffuse),
  }));

/** three.js does not read specular-glossiness, whose diffuse colour takes the place of the base colour. */
function useDiffuse(material) {
  const json = material.extensions?.KHR_materials_pbrSpecularGlossiness;
  if (json)
    material.pbrMetallicRoughness = { baseColorFactor: json.diffuseFactor, baseColorTexture: json.diffuseTexture };
}

// An alpha of 0 marks a pixel that has no normal to compare: one of a point, a line or an unlit material.
const OUTPUTS = {
  baseColor: () => 'gl_FragColor.rgb = diffuseColor.rgb;',
  normals: (hasNormal) =>
    `gl_FragColor = ${hasNormal ? 'vec4(normalize((vec4(normal, 0.0) * viewMatrix).xyz) * 0.5 + 0.5, 1.0)' : 'vec4(0.0)'};`,
};

function draw(scene, camera, view, size) {
  scene.traverse((object) => {
    const { material } = object;
    if (!material) return;
    const line = OUTPUTS[view](
      material.isMeshStandardMaterial && (object.isMesh || 'normal' in object.geometry.attributes),
    );
    material.onBeforeCompile = (shader) =>
      (shader.fragmentShader = shader.fragmentShader.replace('#include <tonemapping_fragment>', line));
    material.customProgramCacheKey = () => line;
    // In these views, the lab shows glass as solid.
    Object.assign(material, { needsUpdate: true }, material.transmission && { transmission: 0 });
  });
  const target = new WebGLRenderTarget(size, size, view === 'baseColor' ? { colorSpace: SRGBColorSpace } : {});
  renderer.setRenderTarget(target);
  renderer.setClearColor(0, 1);
  renderer.render(scene, camera);
  const pixels = new Uint8Array(size * size * 4);
  renderer.readRenderTargetPixels(target, 0, 0, size, size, pixels);
  target.dispose();
  const rows = Array.from({ length: size }, (_, y) => [...pixels.subarray(y * size * 4, (y + 1) * size * 4)]);
  return new Uint8Array(rows.reverse().flat()).toBase64();
}

window.reference = async ({ url, settings, size }) => {
  const gltf = await loader.loadAsync(url);
  const scene = new Scene().add(gltf.scene ?? gltf.scenes[0]);
  scene.traverse((object) => (object.frustumCulled = false));
  const eye = new Vector3(...settings['camera.eye']);
  const bounds = new Box3().setFromObject(scene, true).getBoundingSphere(new Sphere());
  const far = 2 * (eye.distanceTo(bounds.center) + bounds.radius);
  const camera = new PerspectiveCamera(settings['camera.fov'], 1, far / 2000, far);
  camera.position.copy(eye);
  camera.lookAt(...settings['camera.target']);
  return Object.fromEntries(Object.keys(OUTPUTS).map((view) => [view, draw(scene, camera, view, size)]));
};
