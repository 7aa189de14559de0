// grade.html. In dist/, this script stands where the element's does, since both find their parts from there.
import { startPage } from './grading/page.js';

/** @type {(lesson: string) => URL} In dist/, this script's query is the build's hash. */
const articleUrl = (lesson) =>
  new URL(`course/articles/en/${lesson}.html${new URL(import.meta.url).search}`, import.meta.url);

startPage(articleUrl);
