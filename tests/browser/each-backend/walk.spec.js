import { seededRandom } from '../../../scripts/lib/model-writer.js';
import { CAPTURES_ONLY, LESSONS, expect, test } from '../support/fixtures.js';
import { LIGHT_STATES } from '../support/light-states.js';
import { expectSame } from '../support/picture.js';
import { randomChanges } from '../support/random-settings.js';

// Software rendering is too slow for the heaviest values, which differ from the others only in number.
const CEILINGS = { 'shadow.size': 512, segments: 32, layers: 4, shaderWeight: 16, waves: 10, objects: 40, variants: 3 };
const STEPS = Number(process.env.STEPS ?? 12);

for (const lesson of LESSONS) {
  test(`no state of ${lesson} ends in an error, and one that cannot be drawn keeps the last picture`, async ({
    mount,
    backend,
  }) => {
    const lab = await mount({ ...CAPTURES_ONLY, lesson, size: [48, 32], state: LIGHT_STATES[lesson] });
    // The second picture takes half of the room.
    if (lesson === 'compare') await expect(lab.find('[data-layout]')).toBeVisible();
    const schema = await lab.schema();
    const keys = Object.keys(schema).filter((key) => !['playing', 'subject', 'compare.layout'].includes(key));
    // Each back end walks its own way, so between them they try twice as many states.
    const random = seededRandom(Number(process.env.SEED ?? 11) + Number(backend === 'webgl2'));
    let good = { settings: await lab.get(), picture: await lab.capture() };
    const defaults = good.settings;

    for (let step = 1; step <= (lesson === 'descriptor' ? 8 : 1) * STEPS; step++) {
      const changes = randomChanges(schema, keys, 3, random);
      for (const key in changes)
        if (key in CEILINGS)
          changes[key] = Math.min(
            changes[key],
            schema[key].values?.filter((it) => it <= CEILINGS[key]).sort((a, b) => b - a)[0] ?? CEILINGS[key],
          );
      const picture = await lab.capture({ ...(step % 13 ? good.settings : defaults), ...changes });
      const problems = await lab.problems();
      if (problems.length) expectSame(picture, good.picture);
      else good = { settings: await lab.get(), picture };
      for (const { keys: blamed, message } of problems)
        expect(blamed.length && !message.includes('undefined'), message).toBeTruthy();

      if (step % 12 === 0) {
        await lab.run((element) => element.draw());
        await lab.stats();
        await lab.history(picture.width >> 1, 16);
        await lab.run(async (element) => {
          for (const { name, attachments } of await element.inspect()) {
            for (const { depth, format } of attachments)
              if (format !== 'stencil8') await element.attachment(name, depth ? 'depth' : 'color');
          }
        });
      }
      const errors = await lab.run((element) =>
        element.events.filter(({ type }) => type === 'error').map(({ message }) => message),
      );
      expect([...errors, ...lab.page.complaints], JSON.stringify(await lab.get())).toEqual([]);
      expect(picture.data.every((byte, i) => i % 4 < 3 || byte === 255)).toBe(true);
    }
  });
}
