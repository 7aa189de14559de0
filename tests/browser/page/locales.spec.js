import { readFileSync, readdirSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { textIn } from '../../../scripts/lib/lesson-docs.js';
import { inRoot } from '../../../scripts/lib/run.js';
import { LESSONS, expect, test } from '../support/fixtures.js';

const read = (path) => readFileSync(inRoot(path), 'utf8');
const english = textIn('en');
const files = ['src', 'www'].flatMap((folder) =>
  readdirSync(inRoot(folder), { recursive: true }).map((name) => join(folder, name)),
);
/** Without comments, where any word may turn up. */
const codeOf = (paths) =>
  paths
    .filter((path) => /\.(rs|js)$/.test(path))
    .map(read)
    .join('\n')
    .replace(/^\s*(\/\/|\/?\*).*/gm, '');
const source = codeOf(files);
const quotedIn = (code) => new Set([...code.matchAll(/(?<=["'`])[\w.[\]-]+(?=["'`])/g)].flat());
const quoted = quotedIn(source);

test('every key that the code names has a text', async ({ mount }) => {
  const families = new Set(
    Object.keys(english)
      .filter((key) => key.includes('.'))
      .map((key) => key.split('.')[0]),
  );
  // Here it begins the paths of WebGPU's fields.
  families.delete('vertex');
  const settings = await settingsOfAllLessons(mount);
  const isKey = (word) =>
    families.has(word.match(/^(\w+)\.[\w.-]*\w$/)?.[1]) && !/\.(js|json|csv|html|png|wasm)$/.test(word);
  expect([...quoted].filter((word) => isKey(word) && !(word in english) && !settings.has(word))).toEqual([]);
});

/** The values of each setting that is a choice, by key. */
async function settingsOfAllLessons(mount) {
  const [lab, settings] = [await mount({ size: [8, 8] }), new Map()];
  for (const lesson of LESSONS) {
    const schema = await lab.run((element, id) => Object.assign(element, { lesson: id, state: '' }).schema(), lesson);
    for (const [key, { values = [] }] of Object.entries(schema))
      settings.set(key, [...(settings.get(key) ?? [null]), ...values]);
  }
  // The strings of a frame's controls go by its lesson and their paths.
  for (const file of readdirSync(inRoot('shaders/lessons'), { recursive: true }).filter((it) =>
    it.endsWith('.json5'),
  )) {
    const state = JSON.stringify({ frame: read(join('shaders/lessons', file)) });
    const schema = await lab.run(
      (element, it) => Object.assign(element, { lesson: 'sandbox', state: it }).schema(),
      state,
    );
    for (const [path, { values = [] }] of Object.entries(schema)) {
      const key = `${dirname(file)}.${path}`;
      settings.set(key, [...(settings.get(key) ?? []), ...values]);
    }
  }
  return settings;
}

test('every text is used: by its whole key, or by a pattern in the code and a name that fits it', async ({ mount }) => {
  const settings = await settingsOfAllLessons(mount);
  // Rust gives the page the names of its enums' variants and its structs' fields, in another letter case.
  const plain = (name) => name.toLowerCase().replace(/[-_]/g, '');
  const declared = [...source.matchAll(/(?:^ +(?:pub )?|[{,] )(\w+)(?=[,:]| [{}])/gm)].map(([, name]) => plain(name));
  const isName = (word) => quoted.has(word) || declared.includes(plain(word));
  const templates = new Set(
    [...source.matchAll(/`(\w+\.[\w.]*\$\{[^`]+|\$\{\w+\}\.\w+)`/g)].map(([, template]) => template),
  );
  const patterns = [...templates].map(
    (it) =>
      new RegExp(
        `^${it
          .split(/\$\{.*?\}/)
          .map(RegExp.escape)
          .join('([\\w-]+)')}$`,
      ),
  );

  const isUsed = (key) => {
    const [family, second, third] = key.split('.');
    if (family === 'label') return settings.has(key.slice('label.'.length));
    if (family === 'value')
      return (
        /^value\.(true|false)$/.test(key) ||
        [...settings].some(([name, values]) => values.some((it) => key === `value.${name}.${it}`))
      );
    if (family === 'experiment')
      return codeOf(files.filter((path) => path.includes(join('lessons', second.replace('-', '_'))))).match(
        `(Experiment::new|example!)\\("${third}"`,
      );
    return quoted.has(key) || patterns.some((pattern) => key.match(pattern)?.slice(1).every(isName));
  };
  expect(Object.keys(english).filter((key) => !isUsed(key))).toEqual([]);
  expect(['rule.no-such-rule', 'model.device', 'value.scene.final', 'experiment.culling.quad'].filter(isUsed)).toEqual(
    [],
  );
});

for (const language of ['es', 'ko']) {
  test(`${language} has every text, with the same placeholders`, () => {
    const placeholders = (text) => text && [...new Set(text.match(/\{\w+\}/g))].sort();
    const shapes = (strings) =>
      Object.fromEntries(Object.entries(strings).map(([key, text]) => [key, placeholders(text)]));
    expect(shapes(textIn(language))).toEqual(shapes(english));
    const ofThePage = [...read('index.html').matchAll(/data-text="(.+?)"/g)].map(([, key]) => key);
    const translated = Object.entries(JSON.parse(read('www/course/text.json'))).filter(([, each]) => each[language]);
    expect(translated.map(([key]) => key).sort()).toEqual([...new Set(ofThePage)].sort());
  });
}

test('a figure speaks the language of the page, unless it names its own', async ({ mount, sharedPage }) => {
  await sharedPage.evaluate(() => (document.body.lang = 'es-MX'));
  const lab = await mount({ controls: 'shadows', size: [200] });
  await sharedPage.evaluate(() => document.body.removeAttribute('lang'));
  await expect(lab.find('.row')).toHaveText('Sombras');
  await expect(lab.set({ shadows: 1 })).rejects.toThrow('debe ser');
  await lab.attribute('lang', 'ko');
  await expect(lab.find('.row')).toHaveText('그림자');
  await lab.attribute('lang', 'fr');
  await expect(lab.find('.row')).toHaveText('Shadows');
});
