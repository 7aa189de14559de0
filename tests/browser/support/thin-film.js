// The colour of a thin film, by adding up its waves at each wavelength. The shader uses a fitted series instead.

const WAVELENGTHS = Array.from({ length: 200 }, (_, step) => 380 + 2 * step);
/** Wyman, Sloan and Shirley's fit to CIE 1931's X, Y and Z. A lobe is a height, a peak, and a width on either side. */
const LOBES = [
  [
    [1.056, 599.8, 37.9, 31.0],
    [0.362, 442.0, 16.0, 26.7],
    [-0.065, 501.1, 20.4, 26.2],
  ],
  [
    [0.821, 568.8, 46.9, 40.5],
    [0.286, 530.9, 16.3, 31.1],
  ],
  [
    [1.217, 437.0, 11.8, 36.0],
    [0.681, 459.0, 26.0, 13.8],
  ],
];
const RGB_FROM_XYZ = [
  [3.2406, -1.5372, -0.4986],
  [-0.9689, 1.8758, 0.0415],
  [0.0557, -0.204, 1.057],
];

const sum = (values) => values.reduce((a, b) => a + b);

function sensitivity(lobes, wavelength) {
  const heightOf = ([height, peak, below, above]) =>
    height * Math.exp(-0.5 * ((wavelength - peak) / (wavelength < peak ? below : above)) ** 2);
  return sum(lobes.map(heightOf));
}

function seen(spectrum, channel) {
  const xyz = LOBES.map((lobes) => {
    const weights = WAVELENGTHS.map((it) => sensitivity(lobes, it));
    return sum(WAVELENGTHS.map((it, i) => spectrum(it) * weights[i])) / sum(weights);
  });
  return sum(xyz.map((it, i) => it * RGB_FROM_XYZ[channel][i]));
}

/** The amplitude that a boundary reflects. The extension takes its size from Schlick's formula. */
function amplitude(from, to, cosine) {
  const f0 = ((from - to) / (from + to)) ** 2;
  return Math.sign(from - to) * Math.sqrt(f0 + (1 - f0) * (1 - cosine) ** 5);
}

/** Airy's formula, for a film in air over a base that reflects `baseF0`. The thickness is in nanometres. */
export function filmReflectance({ ior, thickness }, baseF0, cosine) {
  const inside = Math.cos(Math.asin(Math.sin(Math.acos(cosine)) / ior));
  return baseF0.map((f0, channel) => {
    const [a, b] = [amplitude(1, ior, cosine), amplitude(ior, (1 + Math.sqrt(f0)) / (1 - Math.sqrt(f0)), inside)];
    const airy = (wavelength) => {
      const cross = 2 * a * b * Math.cos((4 * Math.PI * ior * thickness * inside) / wavelength);
      return (a * a + b * b + cross) / (1 + a * a * b * b + cross);
    };
    // The extension keeps the mean over all phases grey, and gives a colour only to the rest.
    const mean = (a * a + b * b - 2 * a * a * b * b) / (1 - a * a * b * b);
    return Math.max(mean + seen((wavelength) => airy(wavelength) - mean, channel), 0);
  });
}
