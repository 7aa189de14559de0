// docs/lessons.md, www/element/settings.d.ts and www/course/contents.json, written from each lesson's schema and text.
import { existsSync, readFileSync } from 'node:fs';
import { idOfTask, tasksOf } from './articles.js';
import { inRoot } from './run.js';

/** @import { Schema } from '../../www/base/types.js' */

const readJson = (/** @type {string} */ path) => JSON.parse(readFileSync(inRoot(path), 'utf8'));

/** From the list that `build.rs` reads too. A lesson's id is its module's name, with hyphens. */
export const LESSONS = [
  ...readFileSync(inRoot('src/lessons/mod.rs'), 'utf8')
    .split('// The course')[1]
    .matchAll(/^pub mod (\w+);/gm),
].map(([, name]) => name.replaceAll('_', '-'));

/**
 * Every string of a language, the lessons' own among them.
 * @param {string} language
 * @returns {Record<string, string>}
 */
export function textIn(language) {
  const ofLessons = LESSONS.flatMap((id) => Object.entries(readJson(`src/lessons/text/${id}.json`)));
  return {
    ...readJson(`www/locales/${language}.json`),
    ...Object.fromEntries(ofLessons.map(([key, each]) => [key, each[language]])),
  };
}

export const LANGUAGES = ['en', 'es', 'ko'];

/** www/course/contents.json, with which the course page can be read before a renderer has arrived. */
export function courseContents() {
  const texts = LANGUAGES.map(textIn);
  const named = (/** @type {string} */ key) =>
    Object.fromEntries(LANGUAGES.map((it, index) => [it, texts[index][key]]));
  const chapterOf = (/** @type {string} */ id) => {
    const path = inRoot('src/lessons', id.replaceAll('-', '_'));
    const source = readFileSync(existsSync(path) ? `${path}/mod.rs` : `${path}.rs`, 'utf8');
    return source.match(/chapter: Chapter::(\w+)/)?.[1].toLowerCase();
  };
  const chapters = [...Map.groupBy(LESSONS, chapterOf)].map(([chapter, ids]) => ({
    title: named(`chapter.${chapter}`),
    lessons: ids.map((id) => ({ id, title: named(`lesson.${id}.title`), tasks: tasksOf(id).map(idOfTask) })),
  }));
  return `${JSON.stringify(chapters, null, 2)}\n`;
}

const TEXT = textIn('en');

const INTRODUCTION = `# Lessons

<!-- Written by \`npm run docs\`, from the lessons themselves. -->

Name a lesson with the \`lesson\` attribute, and give its settings in \`state\` or to \`set()\`. A key that is a WebGPU path
edits that field of the descriptor, and \`null\` leaves the field out. \`camera.eye\` and \`camera.target\` are in the model's
own units, with +Y up; \`camera.fov\` is vertical, in degrees; \`light.from\` points toward the sun. \`rows\` magnifies: the
canvas has at most that many rows of pixels, and \`capture()\` and \`stats()\` follow it.
`;

const code = (/** @type {unknown} */ value) => `\`${JSON.stringify(value).replaceAll('"', '')}\``;

/** @param {Schema} schema */
function allowed({ type, values, min, max, nullable }) {
  const range = `${min} to ${max}`;
  const words = {
    boolean: 'boolean',
    integer: `integer, ${range}`,
    number: range,
    vector: '`[x, y, z]`',
    color: '`#rrggbb`',
    text: 'Text, up to 64 KiB',
  };
  return (type === 'choice' ? values?.map(code).join(', ') : words[type]) + (nullable ? ', or `null`' : '');
}

/** @param {Record<string, Record<string, Schema>>} schemas By lesson. */
export function lessonDocs(schemas) {
  const sections = LESSONS.map((id) => {
    const experiments = Object.keys(TEXT).filter(
      (key) => key.startsWith(`experiment.${id}.`) && !/\.(look|next)$/.test(key),
    );
    return [
      `## \`${id}\`\n`,
      `![${TEXT[`lesson.${id}.picture`]}](images/${id}.jpg)\n`,
      `${TEXT[`lesson.${id}.text`]}\n`,
      ...experiments.map(
        (key) => `- **${TEXT[key]}.** ${[TEXT[`${key}.look`], TEXT[`${key}.next`]].filter(Boolean).join(' ')}`,
      ),
      '\n| Key | Control | Default | Values |\n| --- | --- | --- | --- |',
      ...Object.entries(schemas[id]).map(
        ([key, it]) =>
          `| \`${key}\` | ${TEXT[`label.${key}`] ?? ''} | ${it.type === 'text' ? 'An example' : code(it.default)} | ${allowed(it)} |`,
      ),
    ].join('\n');
  });
  return `${[INTRODUCTION, sections.join('\n\n')].join('\n')}\n`;
}

/** @param {Schema} schema */
function typeOf({ type, values, nullable }) {
  const plain = {
    boolean: 'boolean',
    integer: 'number',
    number: 'number',
    vector: 'number[]',
    color: '`#${string}`',
    text: 'string',
  };
  return (
    (type === 'choice' ? values?.map((it) => JSON.stringify(it)).join(' | ') : plain[type]) +
    (nullable ? ' | null' : '')
  );
}

/** @param {Record<string, Record<string, Schema>>} schemas By lesson. */
export function settingsTypes(schemas) {
  const lessons = LESSONS.map((id) => {
    const fields = Object.entries(schemas[id]).map(([key, schema]) => `    "${key}": ${typeOf(schema)};\n`);
    // Its settings follow its subject, or its frame.
    const isOpen = 'subject' in schemas[id] || 'frame' in schemas[id];
    return `  "${id}": {\n${fields.join('')}${isOpen ? '    [key: string]: unknown;\n' : ''}  };\n`;
  });
  return `// Written by \`npm run docs\`, from the lessons themselves.\nexport interface LessonSettings {\n${lessons.join('')}}\n`;
}
