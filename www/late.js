// The part of the element that a first frame of `overview` can do without.
import { message } from './failure.js';

export const loadCourse = () =>
  import('./course.js').catch((cause) => Promise.reject(message('build.download', { url: 'course.js', reason: String(cause) })));
