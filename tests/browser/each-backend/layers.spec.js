// Materials with layers, under the sun alone, against the formulas of their extensions.
import { CAPTURES_ONLY, expect, test } from '../support/fixtures.js';
import { HEAD_ON, SQUARE, matte, single, solid } from '../support/models.js';
import { expectColor, toLinear, toSrgb } from '../support/picture.js';
import { filmReflectance } from '../support/thin-film.js';

const SUN = [3.6, 3.2, 2.6];
const SIZE = 65;
const EXPOSURE = 0.25;
const COLOR = [0.5, 0.25, 0.1];
/** The extension's thin film has a coarser fit to the eye's response than `filmReflectance` has. */
const FILM_TOLERANCE = 4;

const dot = (a, b) => a.reduce((sum, it, i) => sum + it * b[i], 0);
const unit = (vector) => vector.map((it) => it / Math.hypot(...vector));
const halfway = (a, b) => unit(a.map((it, i) => it + b[i]));
const mix = (a, b, share) => a + (b - a) * share;
const schlick = (f0, f90, cosine) => mix(f0, f90, (1 - cosine) ** 5);

const NORMAL = [0, 0, 1];
/** From the front, and from near a grazing angle. */
const POSES = [
  [unit([0.1, 0, 1]), unit([-0.3, 0.2, 1])],
  [unit([2, 0, 1]), unit([-1.5, 0.4, 1])],
  [unit([2, 0, 1]), unit([1, 1, 1])],
];

/** GGX with Smith's visibility, times the cosine. */
function gloss(roughness, view, light, normal = NORMAL) {
  const [nv, nl, nh] = [view, light, halfway(view, light)].map((it) => dot(it, normal));
  const a2 = roughness ** 4;
  const distribution = a2 / (Math.PI * (nh * nh * (a2 - 1) + 1) ** 2);
  return (distribution * 0.5 * nl) / (nl * Math.sqrt(mix(nv * nv, 1, a2)) + nv * Math.sqrt(mix(nl * nl, 1, a2)));
}

function dielectric(view, light, { roughness, f0 = [0.04, 0.04, 0.04], f90 = 1 }) {
  const fresnel = f0.map((it) => schlick(it, f90, dot(view, halfway(view, light))));
  const matteShare = ((1 - Math.max(...fresnel)) * light[2]) / Math.PI;
  return COLOR.map((it, i) => it * matteShare + fresnel[i] * gloss(roughness, view, light));
}

/** The film's reflectance takes the place of Schlick's, and its brightest channel dims the matte surface. */
function iridescent(view, light, film, { f0, metallic }) {
  const [onDielectric, onMetal] = [[f0, f0, f0], COLOR].map((base) => filmReflectance(film, base, view[2]));
  const matteShare = ((1 - metallic) * (1 - Math.max(...onDielectric)) * light[2]) / Math.PI;
  return COLOR.map((it, i) => it * matteShare + mix(onDielectric[i], onMetal[i], metallic) * gloss(0.5, view, light));
}

/** "Charlie" with Ashikhmin's visibility, times the cosine. */
function sheen(roughness, view, light) {
  const [nv, nl, nh, power] = [view[2], light[2], halfway(view, light)[2], 1 / roughness ** 2];
  return (((2 + power) * (1 - nh * nh) ** (power / 2)) / (2 * Math.PI) / (4 * (nl + nv - nl * nv))) * nl;
}

function sheenAlbedo(roughness, view, steps = 60) {
  let sum = 0;
  for (let step = 0; step < steps * steps; step++) {
    const [z, turn] = [(Math.floor(step / steps) + 0.5) / steps, (2 * Math.PI * ((step % steps) + 0.5)) / steps];
    sum += sheen(roughness, view, [Math.sqrt(1 - z * z) * Math.cos(turn), Math.sqrt(1 - z * z) * Math.sin(turn), z]);
  }
  return (2 * Math.PI * sum) / steps ** 2;
}

/** `reflected(view, light)` gives the BRDF times the cosine. Full occlusion takes the sky away. */
async function expectReflection(mount, extensions, reflected, { tolerance = 1.5, metallic = 0 } = {}) {
  const model = single(SQUARE, (it) =>
    matte(COLOR, {
      pbr: { roughnessFactor: 0.5, metallicFactor: metallic },
      occlusionTexture: it.texture(solid(0, 0, 0)),
      extensions: extensions(it),
    }),
  );
  model.json.extensionsRequired = model.json.extensionsUsed = Object.keys(model.json.materials[0].extensions);
  const state = { ...HEAD_ON, shadows: false, prepass: false, mipmaps: false, exposure: EXPOSURE };
  const lab = await mount({ ...CAPTURES_ONLY, size: [SIZE, SIZE], state });
  expect(await lab.load(model)).toEqual({ notices: [] });
  for (const [view, light] of POSES) {
    const picture = await lab.capture({
      'camera.eye': view.map((it) => 3 * it),
      'camera.target': [0, 0, 0],
      'light.from': light,
    });
    const expected = reflected(view, light).map((it, i) => toSrgb(it * SUN[i] * EXPOSURE));
    expectColor(picture.at(SIZE / 2, SIZE / 2), expected, tolerance);
  }
  return lab;
}

test('specular-glossiness takes the place of metallic-roughness', ({ mount }) => {
  const texel = [255, 188, 137, 204];
  const extensions = (model) => ({
    KHR_materials_pbrSpecularGlossiness: {
      diffuseFactor: [...COLOR.map((it) => it / toLinear(188)), 1],
      diffuseTexture: model.texture(solid(188, 188, 188)),
      specularFactor: [0.3, 0.4, 0.5],
      glossinessFactor: 0.5,
      specularGlossinessTexture: model.texture(solid(...texel)),
    },
  });
  const f0 = [0.3, 0.4, 0.5].map((it, i) => it * toLinear(texel[i]));
  return expectReflection(mount, extensions, (view, light) =>
    dielectric(view, light, { roughness: 1 - 0.5 * 0.8, f0 }),
  );
});

test('specular and the index of refraction set the reflectance', ({ mount }) => {
  const extensions = (model) => {
    const map = model.texture(solid(255, 255, 137, 153));
    return {
      KHR_materials_ior: { ior: 3 },
      KHR_materials_specular: {
        specularFactor: 0.5,
        specularTexture: map,
        specularColorFactor: [1, 5, 2],
        specularColorTexture: map,
      },
    };
  };
  const f0 = [1, 5, 2 * toLinear(137)].map((it) => Math.min(0.25 * it, 1) * 0.3);
  return expectReflection(mount, extensions, (view, light) =>
    dielectric(view, light, { roughness: 0.5, f0, f90: 0.3 }),
  );
});

test('a clear coat has a roughness and a normal of its own', ({ mount }) => {
  const extensions = (model) => ({
    KHR_materials_clearcoat: {
      clearcoatFactor: 0.9,
      clearcoatTexture: model.texture(solid(204, 0, 0)),
      clearcoatRoughnessFactor: 0.5,
      clearcoatRoughnessTexture: model.texture(solid(0, 153, 0)),
      clearcoatNormalTexture: { ...model.texture(solid(115, 153, 255)), scale: 0.5 },
    },
  });
  const normal = unit([115, 153, 255].map((byte, i) => (byte / 127.5 - 1) * (i < 2 ? 0.5 : 1)));
  return expectReflection(mount, extensions, (view, light) => {
    const share = 0.9 * 0.8 * schlick(0.04, 1, dot(view, normal));
    return dielectric(view, light, { roughness: 0.5 }).map((it) => mix(it, gloss(0.3, view, light, normal), share));
  });
});

test('sheen adds its own light, and dims the surface under it by as much as it reflects', ({ mount }) => {
  const extensions = (model) => {
    const map = model.texture(solid(137, 255, 255, 153));
    return {
      KHR_materials_sheen: {
        sheenColorFactor: [1, 0.5, 0.9],
        sheenColorTexture: map,
        sheenRoughnessFactor: 0.8,
        sheenRoughnessTexture: map,
      },
    };
  };
  const [color, roughness] = [[toLinear(137), 0.5, 0.9], 0.8 * 0.6];
  const reflected = (view, light) =>
    dielectric(view, light, { roughness: 0.5 }).map(
      (it, i) => it * (1 - 0.9 * sheenAlbedo(roughness, view)) + color[i] * sheen(roughness, view, light),
    );
  // The shader has a fit in place of the integral.
  return expectReflection(mount, extensions, reflected, { tolerance: 2.5 });
});

test('a thin film has the colour of its interfering waves, by its two maps', async ({ mount }) => {
  const extensions = (model) => ({
    KHR_materials_ior: { ior: 1.2 },
    KHR_materials_iridescence: {
      iridescenceFactor: 0.9,
      iridescenceTexture: model.texture(solid(204, 0, 0)),
      iridescenceIor: 2,
      iridescenceThicknessMinimum: 150,
      iridescenceThicknessMaximum: 400,
      iridescenceThicknessTexture: model.texture(solid(0, 153, 0)),
    },
  });
  const [film, f0] = [{ ior: 2, thickness: mix(150, 400, 0.6) }, (0.2 / 2.2) ** 2];
  const reflected = (view, light) => {
    const bare = dielectric(view, light, { roughness: 0.5, f0: [f0, f0, f0] });
    return iridescent(view, light, film, { f0, metallic: 0 }).map((it, i) => mix(bare[i], it, 0.9 * 0.8));
  };
  const lab = await expectReflection(mount, extensions, reflected, { tolerance: FILM_TOLERANCE });
  expect(JSON.stringify(await lab.inspect())).toContain('has_iridescence');
});

test('a thin film with no map is at its thickest, and lies on metal too', ({ mount }) => {
  const extensions = () => ({ KHR_materials_iridescence: { iridescenceFactor: 1 } });
  const reflected = (view, light) => iridescent(view, light, { ior: 1.3, thickness: 400 }, { f0: 0.04, metallic: 0.7 });
  return expectReflection(mount, extensions, reflected, { tolerance: FILM_TOLERANCE, metallic: 0.7 });
});
