// Small models whose pictures can be worked out on paper.
import { readFileSync } from 'node:fs';
import { ModelWriter } from '../../../scripts/lib/model-writer.js';
import { inRoot } from '../../../scripts/lib/run.js';
import { Picture } from './picture.js';

export { ModelWriter };

/** From -1 to 1 in X and Y, facing +Z. */
export const SQUARE = {
  positions: [-1, -1, 0, 1, -1, 0, 1, 1, 0, -1, 1, 0],
  normals: [0, 0, 1, 0, 0, 1, 0, 0, 1, 0, 0, 1],
  uvs: [0, 1, 1, 1, 1, 0, 0, 0],
  indices: [0, 1, 2, 0, 2, 3],
};

/** From -1 to 1, closed, with no normals. */
export const CUBE = {
  positions: [...Array(8).keys()].flatMap((corner) => [1, 2, 4].map((bit) => (corner & bit ? 1 : -1))),
  indices: [
    [4, 5, 7, 6],
    [1, 0, 2, 3],
    [5, 1, 3, 7],
    [0, 4, 6, 2],
    [6, 7, 3, 2],
    [0, 1, 5, 4],
  ].flatMap(([a, b, c, d]) => [a, b, c, a, c, d]),
};

/** Looks down -Z. At z = 0, a square picture spans -2 to 2, so SQUARE fills its middle half. */
export const HEAD_ON = {
  'camera.eye': [0, 0, 2],
  'camera.target': [0, 0, 0],
  'camera.fov': 90,
  ground: false,
  background: '#000000',
  'multisample.count': 1,
};

export const NEAREST = { magFilter: 9728, minFilter: 9728 };

export const matte = (color, { pbr, ...rest } = {}) => ({
  pbrMetallicRoughness: { baseColorFactor: [...color, 1].slice(0, 4), metallicFactor: 0, ...pbr },
  ...rest,
});

export const solid = (...texel) => Picture.of(1, 1, () => texel).png();

/** `material` may be a function of the model, to add textures to it. */
export function single(shape, material = matte([1, 1, 1]), node = {}) {
  const model = new ModelWriter();
  return model.object(model.shape(shape), material instanceof Function ? material(model) : material, node);
}

/** One of tests/ktx2/, whose README says what is in it. */
export const ktx2 = (name) => readFileSync(inRoot(`tests/ktx2/${name}.ktx2`));

/** As `model.texture`, for a KTX2 image and perhaps a PNG to fall back on. */
export function basisTexture(model, file, fallback) {
  const source = model.add('images', { bufferView: model.view(file), mimeType: 'image/ktx2' });
  const index = fallback ? model.texture(fallback).index : model.add('textures', {});
  model.json.textures[index].extensions = { KHR_texture_basisu: { source } };
  model.json.extensionsUsed = ['KHR_texture_basisu'];
  if (!fallback) model.json.extensionsRequired = model.json.extensionsUsed;
  return { index };
}
