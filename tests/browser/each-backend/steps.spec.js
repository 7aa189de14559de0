// Each step of each article does what it says. tests/steps/ has what is more than "the picture changes".
import { articleOf, stepIdsOf } from '../../../scripts/lib/articles.js';
import { claimsOf } from '../support/expectations.js';
import { CAPTURES_ONLY, LESSONS, expect, test } from '../support/fixtures.js';
import { Picture } from '../support/picture.js';

/** A change that is plain moves at least this share of the pixels, by more than rounding does. */
const PLAIN = { share: 0.002, by: 8 };

function shareThatDiffers(a, b) {
  if (a.width !== b.width) return 1;
  const differs = (color, x, y) => color.some((channel, index) => Math.abs(channel - b.at(x, y)[index]) > PLAIN.by);
  return a.count(differs) / (a.width * a.height);
}

const valueIn = (page, key) =>
  page.evaluate(async ([name, pass]) => {
    const part = Object.assign(document.createElement('lab-value'), { name, pass });
    document.body.append(part);
    const fault = () => part.shadowRoot.querySelector('.fault').textContent;
    while (part.value === undefined && !fault()) await new Promise((resolve) => setTimeout(resolve, 10));
    const value = fault() || part.value;
    part.remove();
    return value;
  }, key.split('@'));

for (const lesson of LESSONS) {
  test(`each step of ${lesson} does what it says`, async ({ mount, sharedPage: page, backend }) => {
    // Its steps move two pictures about, which only a screenshot shows.
    const isOfTwo = lesson === 'compare';
    const lab = await mount({ lesson, state: '', size: [256, 144], ...(isOfTwo ? {} : CAPTURES_ONLY) });
    const look = async () =>
      isOfTwo ? Picture.fromPng(await lab.find('.picture').first().screenshot()) : lab.capture();
    await page.evaluate((html) => {
      const template = Object.assign(document.createElement('template'), { innerHTML: html });
      const buttons = [...template.content.querySelectorAll('section lab-set')];
      for (const button of buttons) button.id = button.closest('section').id;
      document.body.append(...buttons);
    }, articleOf(lesson));
    const claims = claimsOf(lesson);
    expect(stepIdsOf(lesson)).toEqual(expect.arrayContaining(Object.keys(claims)));

    let [picture, wasRefused] = [await look(), false];
    for (const id of stepIdsOf(lesson)) {
      const claim = { ...claims[id], ...claims[id]?.[backend] };
      const step = page.locator(`lab-set[id="${id}"]`);
      const isRefused = Boolean(claim.problem || claim.obstacle);
      const values = isRefused ? [] : Object.entries(claim.values ?? {});
      const before = [];
      if (claim.picture === 'same' && !wasRefused) for (const [key] of values) before.push(await valueIn(page, key));

      await step.evaluate((it) => it.shadowRoot.querySelector('button').click());
      await lab.finish();
      const rules = (await lab.problems()).map(({ rule }) => rule);
      if (claim.problem) expect.soft(rules, id).toContain(claim.problem);
      else expect.soft(rules, id).toEqual([]);
      if (claim.obstacle) await expect(step.locator('.obstacle'), id).toContainText('needs');
      else await expect(step.locator('button'), id).toHaveAttribute('aria-pressed', 'true', { timeout: 10_000 });

      const after = [];
      for (const [key, wanted] of values) {
        after.push(await valueIn(page, key));
        const [value, isRange] = [after.at(-1), Array.isArray(wanted)];
        const isRight = isRange ? value !== null && value >= wanted[0] && value <= wanted[1] : value === wanted;
        expect.soft(isRight, `${id}: ${key} is ${value}, and should be ${wanted}`).toBe(true);
      }
      if (!isRefused) {
        const earlier = picture;
        const share = async () => shareThatDiffers(earlier, (picture = await look()));
        if (claim.picture !== 'same' && isOfTwo) await expect.poll(share, { message: id }).toBeGreaterThan(PLAIN.share);
        else if (claim.picture !== 'same')
          expect.soft(await share(), `${id} changes the picture`).toBeGreaterThan(PLAIN.share);
        else {
          expect.soft(await share(), `${id} keeps the picture`).toBeLessThan(isOfTwo ? 1 : PLAIN.share);
          if (!wasRefused) expect.soft(after, `${id} changes a number`).not.toEqual(before);
        }
      }
      wasRefused = isRefused;
    }
  });
}
