// From a lesson that is written as a frame to the sandbox, where the reader can edit that frame.
import { fragmentOf } from '../base/link.js';
import { make } from './dom.js';

/** @import { Handle } from '../base/types.js' */

/** The settings that the sandbox has for every frame. */
const COMMON_KEYS = /^(shader|frame|playing|time|camera\..+)$/;

/** @param {Handle} figure */
export function sandboxLink(figure) {
  const course = new URL('index.html', figure.home.folder);
  const isOnCourse = [course.href, figure.home.folder.href].includes(location.origin + location.pathname);
  const root = make('a', { target: isOnCourse ? '' : '_blank' }, figure.text.of('openInSandbox'));

  function update() {
    const { lesson, text } = figure;
    // The sandbox would offer the fixes that homework hides.
    root.hidden = !lesson?.isWrittenAsFrame || figure.attribute('hints') === 'off';
    if (!lesson?.isWrittenAsFrame) return;
    const settings = figure.get();
    const carried = lesson.controls.filter(({ key, isOfFrame }) => isOfFrame || COMMON_KEYS.test(key));
    const fragment = fragmentOf(Object.fromEntries(carried.map(({ key }) => [key, settings[key]])));
    root.href = `${course}?lesson=sandbox&lang=${text.language}${fragment}`;
  }
  // Playback moves `time` on without an update.
  root.onclick = update;
  return { root, update };
}
