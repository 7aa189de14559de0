// What the tests of tasks share.
import { readFileSync } from 'node:fs';
import { inRoot } from '../../../scripts/lib/run.js';

export const stored = (name) => readFileSync(inRoot('tests/stored', name), 'utf8');

/** A shader for `stages` that is white in each column of pixels `x` where the condition holds, and else black. */
export const stripes = (condition) => `
  @vertex fn v(@builtin(vertex_index) i: u32) -> @builtin(position) vec4f {
    return select(vec4f(0), vec4f(vec2f(vec2(i % 2, i / 2)) * 4 - 1, 0, 1), i < 3);
  }
  @fragment fn f(@builtin(position) at: vec4f) -> @location(0) vec4f {
    let x = u32(at.x);
    return vec4f(vec3f(f32(${condition})), 1);
  }`;

export const taskLink = (page, lesson, task, state = {}) =>
  `${page}?lesson=${lesson}#v=1&${new URLSearchParams({ state: JSON.stringify(state), task })}`;

/** Gives the text of the file that pressing a button saves. */
export async function savedBy(button) {
  const [download] = await Promise.all([button.page().waitForEvent('download'), button.click()]);
  return readFileSync(await download.path(), 'utf8');
}
