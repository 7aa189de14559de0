// The shape of the course's text. None of this needs a browser.
import { readFileSync } from 'node:fs';
import { LANGUAGES, courseContents } from '../../../scripts/lib/lesson-docs.js';
import { inRoot } from '../../../scripts/lib/run.js';
import { articleOf } from '../../../scripts/lib/articles.js';
import { LESSONS, expect, test } from '../support/fixtures.js';

const all = (pattern, text) => [...text.matchAll(pattern)].map(([whole, first]) => first ?? whole);
const TAG = /<\/?[a-z](?:'[^']*'|"[^"]*"|[^>])*>/g;
const defined = (html) => all(/<dfn\s*>\s*<a\s+href="\?term=(.+?)"/g, html);
const linked = (html) => all(/href="\?term=(.+?)"/g, html);
/** Without the readout and the tasks. */
const proseOf = (html) => html.slice(html.indexOf('<h2')).replace(/<lab-task[^]*<\/lab-task\s*>/, '');

test('the contents list is up to date: run `npm run docs`', () => {
  expect(readFileSync(inRoot('www/course/contents.json'), 'utf8')).toBe(courseContents());
});

for (const [index, lesson] of LESSONS.entries()) {
  test(`the article of ${lesson} has its length and its steps, in each language`, () => {
    const english = articleOf(lesson);
    const words = proseOf(english).replace(TAG, '').trim().split(/\s+/).length;
    expect(words).toBeGreaterThanOrEqual(300);
    expect(words).toBeLessThanOrEqual(700);
    const steps = all(/<section[^]*?<\/section>/g, english);
    expect([5, 6, 7, 8]).toContain(steps.length);
    expect(steps.map((step) => all(/<lab-set/g, step).length)).toEqual(steps.map(() => 1));
    expect(english).toMatch(/^<div slot="readout">[^]*<lab-value[^]*<lab-code[^]*<\/div>\s*<h2>/);

    const skeleton = (html) =>
      all(TAG, html.replace(/<lab-task[^]*<\/lab-task\s*>/, ''))
        .filter((tag) => /^<(section|h\d|p|lab-set|lab-code)\b/.test(tag))
        .map((tag) => tag.replace(/\s+/g, ''));
    const parts = (html) => [skeleton(html), defined(html).sort(), all(/<lab-value\s+name="(.+?)"/g, html).sort()];
    for (const language of LANGUAGES) expect(parts(articleOf(lesson, language)), language).toEqual(parts(english));
  });

  test(`the article of ${lesson} links only to lessons, and to terms that have been explained`, () => {
    for (const language of LANGUAGES) {
      const html = articleOf(lesson, language);
      const earlier = LESSONS.slice(0, index).flatMap((id) => defined(articleOf(id, language)));
      const known = [...earlier, ...defined(html)];
      expect(
        linked(html).filter((term) => !known.includes(term)),
        language,
      ).toEqual([]);
      expect(LESSONS).toEqual(expect.arrayContaining(all(/href="\?lesson=(.+?)"/g, html)));
    }
  });
}

for (const language of LANGUAGES) {
  test(`the glossary in ${language} has each term that a lesson explains, and leads to that lesson`, () => {
    const entries = all(/<div id="[^]*?<\/div>/g, articleOf('glossary', language));
    const listed = entries.map((entry) => `${entry.match(/id="(.+?)"/)[1]} ${all(/\?lesson=(.+?)"/g, entry).at(-1)}`);
    const taught = LESSONS.flatMap((id) => defined(articleOf(id, language)).map((term) => `${term} ${id}`));
    expect(listed.sort()).toEqual(taught.sort());
  });
}
