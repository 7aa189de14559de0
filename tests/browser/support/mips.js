import { Picture, toLinear, toSrgb } from './picture.js';

/** The next level, where each texel is the mean of the area above it. Colour is averaged in linear light. */
export function nextLevel(above, srgb) {
  const [decode, encode] = srgb ? [toLinear, toSrgb] : [Number, Number];
  const [width, height] = [above.width, above.height].map((side) => Math.max(1, side >> 1));
  const shares = (index, from, to) => {
    const [start, end] = [(index * from) / to, ((index + 1) * from) / to];
    const covered = Array.from({ length: Math.ceil(end) - Math.floor(start) }, (_, i) => Math.floor(start) + i);
    return covered.map((at) => [at, (Math.min(end, at + 1) - Math.max(start, at)) / (end - start)]);
  };
  return Picture.of(width, height, (x, y) => {
    const sum = [0, 0, 0];
    for (const [column, across] of shares(x, above.width, width)) {
      for (const [row, down] of shares(y, above.height, height)) {
        above.at(column, row).forEach((byte, channel) => (sum[channel] += decode(byte) * across * down));
      }
    }
    return sum.map((mean) => Math.round(encode(mean)));
  });
}
