// The benchmarks' scenes. All are made of rings, and fill the same space over a floor.
import { statSync, writeFileSync } from 'node:fs';
import { PNG } from 'pngjs';
import { ModelWriter, seededRandom } from '../scripts/lib/model-writer.js';
import { fail, inRoot } from '../scripts/lib/run.js';

const SHAPES = 20;
const MATERIALS = 40;
const HALF_WIDTH = 50;

/**
 * @param {number} segments
 * @param {number} sides
 * @param {number} thickness
 * @param {number} [knobs] How far its surface rises and falls.
 */
function ring(segments, sides, thickness, knobs = 0) {
  /** @type {Record<'positions' | 'normals' | 'uvs' | 'indices', number[]>} */
  const shape = { positions: [], normals: [], uvs: [], indices: [] };
  const count = segments * sides;
  for (let vertex = 0; vertex < count; vertex++) {
    const side = vertex % sides;
    const [along, around] = [(vertex - side) / count, side / sides].map((turns) => turns * 2 * Math.PI);
    const [x, z, outward, up] = [Math.cos(along), Math.sin(along), Math.cos(around), Math.sin(around)];
    const tube = thickness + knobs * Math.sin(40 * along) * Math.sin(17 * around);
    // The slopes of the knobs, along the ring and around it.
    const forward = (40 * knobs * Math.cos(40 * along) * Math.sin(17 * around)) / (1 + tube * outward);
    const sideways = (17 * knobs * Math.sin(40 * along) * Math.cos(17 * around)) / tube;
    const [flat, rise] = [outward + sideways * up, up - sideways * outward];
    shape.normals.push(
      ...[x * flat + z * forward, rise, z * flat - x * forward].map((part) => part / Math.hypot(flat, rise, forward)),
    );
    shape.positions.push(x * (1 + tube * outward), tube * up, z * (1 + tube * outward));
    shape.uvs.push(x, up);
    const next = vertex - side + ((side + 1) % sides);
    const [ahead, nextAhead] = [(vertex + sides) % count, (next + sides) % count];
    shape.indices.push(vertex, next, ahead, ahead, next, nextAhead);
  }
  return shape;
}

/** @type {(color: number[], roughnessFactor: number, more?: object) => object} */
const plastic = (color, roughnessFactor, more) => ({
  pbrMetallicRoughness: { baseColorFactor: [...color, 1], metallicFactor: 0, roughnessFactor, ...more },
});

class Stage extends ModelWriter {
  random = seededRandom(20270102);

  /** @type {(low: number, high: number) => number} */
  between = (low, high) => low + (high - low) * this.random();

  /** A mesh for each pair of 20 shapes and 40 materials. */
  addRings() {
    for (let i = 0; i < MATERIALS; i++)
      this.add('materials', plastic([this.random(), this.random(), this.random()], this.between(0.25, 0.95)));
    for (let i = 0; i < SHAPES; i++) {
      const primitive = this.shape({ ...ring(10 + i, 6 + (i % 5), this.between(0.25, 0.65)), uvs: undefined });
      for (let material = 0; material < MATERIALS; material++)
        this.add('meshes', { primitives: [{ ...primitive, material }] });
    }
  }

  /**
   * The objects shrink as they multiply.
   * @param {number} objects
   * @param {(index: number) => number} meshOf
   */
  scatter(objects, meshOf) {
    const { between } = this;
    for (let i = 0; i < objects; i++) {
      const turn = Array.from({ length: 4 }, () => between(-1, 1));
      this.node({
        mesh: meshOf(i),
        translation: [between(-HALF_WIDTH, HALF_WIDTH), between(1, 13), between(-HALF_WIDTH, HALF_WIDTH)],
        rotation: turn.map((part) => part / Math.hypot(...turn)),
        scale: Array(3).fill(between(0.54, 1.26) * Math.cbrt(5000 / objects)),
      });
    }
  }

  anyRing = () => Math.floor(this.between(0, SHAPES * MATERIALS));
}

/** @type {Record<string, (stage: Stage, count: number) => void>} */
const SCENES = {
  /** So many objects, in a layer. */
  crowd(stage, count) {
    stage.addRings();
    stage.scatter(count, stage.anyRing);
  },

  /** So many objects, flat on a grid, where none hides another. */
  sparse(stage, count) {
    stage.addRings();
    const side = Math.ceil(Math.sqrt(count));
    const step = (2 * HALF_WIDTH) / side;
    for (let i = 0; i < count; i++) {
      const translation = [(i % side) * step - HALF_WIDTH, step / 2, Math.floor(i / side) * step - HALF_WIDTH];
      stage.node({ mesh: stage.anyRing(), translation, scale: Array(3).fill(step / 4) });
    }
  },

  /** So many different meshes, with a texture for every ten. */
  unique(stage, count) {
    const textures = Math.ceil(count / 10);
    for (let i = 0; i < textures; i++) {
      const [png, color] = [new PNG({ width: 256, height: 256 }), [0, 1, 2].map(() => stage.between(60, 255))];
      png.data.forEach((_, at) => (png.data[at] = at % 4 === 3 || ((at >> 7) + (at >> 15)) & 1 ? 255 : color[at % 4]));
      stage.add('materials', plastic([1, 1, 1], 0.6, { baseColorTexture: stage.texture(PNG.sync.write(png)) }));
    }
    stage.scatter(count, (i) => {
      const primitive = stage.shape(ring(16 + (i % 23), 8 + (i % 7), stage.between(0.25, 0.65)));
      return stage.add('meshes', { primitives: [{ ...primitive, material: i % textures }] });
    });
  },

  /** One mesh of about so many triangles. */
  mesh(stage, count) {
    const sides = Math.round(Math.sqrt(count / 5));
    const shape = { ...ring(Math.round(count / 2 / sides), sides, 0.4, 0.02), uvs: undefined };
    stage.object(stage.shape(shape), plastic([0.7, 0.3, 0.1], 0.4), { translation: [0, 10, 0], scale: [22, 22, 22] });
  },
};

/** For the peers, a sky that costs as little as one can: the inside of a ball of radius 1, unlit and coloured at its vertices. */
export function dome() {
  const [AROUND, UP] = [24, 12];
  /** @type {Record<'positions' | 'colors' | 'indices', number[]>} */
  const shape = { positions: [], colors: [], indices: [] };
  for (let vertex = 0; vertex < AROUND * (UP + 1); vertex++) {
    const [column, row] = [vertex % AROUND, Math.floor(vertex / AROUND)];
    const [longitude, latitude] = [(column / AROUND) * 2 * Math.PI, (row / UP - 0.5) * Math.PI];
    const [outward, height] = [Math.cos(latitude), Math.sin(latitude)];
    shape.positions.push(outward * Math.cos(longitude), height, outward * Math.sin(longitude));
    const blue = Math.min(Math.max((height + 0.3) / 0.7, 0), 1);
    shape.colors.push(0.74 - 0.54 * blue, 0.72 - 0.36 * blue, 0.7, 1);
    const next = row * AROUND + ((column + 1) % AROUND);
    if (row < UP) shape.indices.push(vertex, next, vertex + AROUND, vertex + AROUND, next, next + AROUND);
  }
  const model = new ModelWriter();
  model.json.extensionsUsed = ['KHR_materials_unlit'];
  return model.object(model.shape(shape), { extensions: { KHR_materials_unlit: {} } }).glb();
}

/**
 * Gives the file's path. It is written again only if this script is newer.
 * @param {string} name Such as `crowd-5000`.
 */
export function sceneFile(name) {
  const path = inRoot(`build/bench/${name}.glb`);
  const [file, script] = [path, new URL(import.meta.url)].map(
    (it) => statSync(it, { throwIfNoEntry: false })?.mtimeMs ?? 0,
  );
  if (file < script) writeFileSync(path, scene(name));
  return path;
}

/** @param {string} name */
export function scene(name) {
  const [kind, count] = name.split('-');
  if (!Object.hasOwn(SCENES, kind) || !(Number(count) > 0))
    fail(`There is no scene "${name}". Use ${Object.keys(SCENES).join('-N, ')}-N.`);
  const stage = new Stage();
  SCENES[kind](stage, Number(count));
  const corners = [
    [-1, 1],
    [1, 1],
    [1, -1],
    [-1, -1],
  ];
  const floor = {
    positions: corners.flatMap(([x, z]) => [x * (HALF_WIDTH + 5), 0, z * (HALF_WIDTH + 5)]),
    normals: corners.flatMap(() => [0, 1, 0]),
    indices: [0, 1, 2, 0, 2, 3],
  };
  return stage.object(stage.shape(floor), plastic([0.5, 0.5, 0.5], 0.9)).glb();
}
