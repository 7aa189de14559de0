/** For tests that visit every lesson. These defaults are slow in software, and differ from these values only in number. */
export const LIGHT_STATES = {
  topology: { waves: 10 },
  prepass: { layers: 3, shaderWeight: 0 },
  variants: { objects: 40, variants: 3, 'shadow.size': 256 },
  compare: { subject: 'interpolation' },
};
