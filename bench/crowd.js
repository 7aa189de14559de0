// The benchmark's scene: a crowd of rings, from 20 meshes and 40 materials, over a floor.
import { ModelWriter, seededRandom } from '../scripts/lib/model-writer.js';

const SHAPES = 20;
const MATERIALS = 40;
const HALF_WIDTH = 50;

/**
 * @param {number} segments
 * @param {number} sides
 * @param {number} thickness
 */
function ring(segments, sides, thickness) {
  /** @type {Record<'positions' | 'normals' | 'indices', number[]>} */
  const shape = { positions: [], normals: [], indices: [] };
  const count = segments * sides;
  for (let vertex = 0; vertex < count; vertex++) {
    const side = vertex % sides;
    const [along, around] = [(vertex - side) / count, side / sides].map((turns) => turns * 2 * Math.PI);
    const [x, z, outward, up] = [Math.cos(along), Math.sin(along), Math.cos(around), Math.sin(around)];
    shape.normals.push(x * outward, up, z * outward);
    shape.positions.push(x * (1 + thickness * outward), thickness * up, z * (1 + thickness * outward));
    const next = vertex - side + ((side + 1) % sides);
    const [ahead, nextAhead] = [(vertex + sides) % count, (next + sides) % count];
    shape.indices.push(vertex, next, ahead, ahead, next, nextAhead);
  }
  return shape;
}

/**
 * The objects shrink as they multiply, so the crowd fills the same space.
 * @param {number} objects
 */
export function crowd(objects) {
  const random = seededRandom(20270102);
  const between = (/** @type {number} */ low, /** @type {number} */ high) => low + (high - low) * random();
  /** @type {(color: number[], roughnessFactor: number) => object} */
  const plastic = (color, roughnessFactor) => ({
    pbrMetallicRoughness: { baseColorFactor: [...color, 1], metallicFactor: 0, roughnessFactor },
  });

  const model = new ModelWriter();
  for (let i = 0; i < MATERIALS; i++) model.add('materials', plastic([random(), random(), random()], between(0.25, 0.95)));
  for (let i = 0; i < SHAPES; i++) {
    const primitive = model.shape(ring(10 + i, 6 + (i % 5), between(0.25, 0.65)));
    for (let material = 0; material < MATERIALS; material++) model.add('meshes', { primitives: [{ ...primitive, material }] });
  }
  for (let i = 0; i < objects; i++) {
    const turn = Array.from({ length: 4 }, () => between(-1, 1));
    model.node({
      mesh: Math.floor(between(0, SHAPES * MATERIALS)),
      translation: [between(-HALF_WIDTH, HALF_WIDTH), between(1, 13), between(-HALF_WIDTH, HALF_WIDTH)],
      rotation: turn.map((part) => part / Math.hypot(...turn)),
      scale: Array(3).fill(between(0.54, 1.26) * Math.cbrt(5000 / objects)),
    });
  }
  const corners = [[-1, 1], [1, 1], [1, -1], [-1, -1]];
  const floor = {
    positions: corners.flatMap(([x, z]) => [x * (HALF_WIDTH + 5), 0, z * (HALF_WIDTH + 5)]),
    normals: corners.flatMap(() => [0, 1, 0]),
    indices: [0, 1, 2, 0, 2, 3],
  };
  return model.object(model.shape(floor), plastic([0.5, 0.5, 0.5], 0.9)).glb();
}
