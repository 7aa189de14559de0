// Whatever step the reader presses, it is in sight together with the picture, what changed and the number.
import CHAPTERS from '../../../www/course/contents.json' with { type: 'json' };
import { stepIdsOf } from '../../../scripts/lib/articles.js';
import { violations } from '../support/axe.js';
import { expect, test } from '../support/fixtures.js';
import { labIn } from '../support/hosts.js';
import { LIGHT_STATES } from '../support/light-states.js';

const SCREENS = { laptop: { width: 1366, height: 768 }, phone: { width: 390, height: 844 } };

/** Steps start from the figure's `state`, so this spares the software renderer in all of them. */
const STATES = { ...LIGHT_STATES, overview: { 'shadow.size': 256 } };

/** Runs in the page. Gives the names of what should be in sight, and is cut off, covered or missing. */
function outOfSight(id) {
  const [lab, step] = [document.querySelector('pipeline-lab'), document.querySelector(`#${id} lab-set`)];
  const [figure, code] = [lab.shadowRoot, lab.querySelector('lab-code').shadowRoot];
  const pane = step.panel && figure.querySelector(`[data-pane=${step.panel}]`);
  const parts = {
    step,
    picture: figure.querySelector('.stage'),
    number: lab.querySelector('lab-value').shadowRoot.querySelector('.value'),
    change: step.shadowRoot.querySelector('.obstacle:not(:empty)') ?? code.querySelector('mark'),
    ...(lab.problems().length && { problem: figure.querySelector('.problem p') }),
    ...(step.panel && { pane }),
  };
  const isInSight = (part) => {
    const { left, top, bottom, width } = part.getBoundingClientRect();
    // Other things lie over the picture, and a line of code may be wider than its box.
    const own = part === parts.picture ? part.closest('.frame') : part;
    const isOnTop = (y) => own.contains(part.getRootNode().elementFromPoint(left + Math.min(width / 2, 12), y));
    return bottom - top > 10 && isOnTop(top + 5) && isOnTop(bottom - 5);
  };
  const faults = [...document.querySelectorAll('lab-set, lab-code, lab-value')].map(
    (part) => part.shadowRoot.querySelector('.fault').textContent,
  );
  const missing = Object.keys(parts).filter((name) => !parts[name] || !isInSight(parts[name]));
  return [...missing, ...faults.filter(Boolean)];
}

async function expectAccessible(page, lab) {
  for (const tab of await lab.find('.tabs button').all()) await tab.evaluate((it) => it.click());
  await expect(lab.find('.inspector pre')).not.toBeEmpty();
  await expect(lab.find('.totals dl')).toBeAttached();
  await expect(page.locator('[aria-busy=true]')).toHaveCount(0);
  const widths = (frame) => [frame.scrollWidth - frame.clientWidth, document.documentElement.scrollWidth];
  expect(await lab.find('.frame').first().evaluate(widths)).toEqual([0, SCREENS.phone.width]);
  // As it is printed, with the panes one under another, since axe-core passes over what is cut off.
  const unfolded = await lab.run((element) => {
    element.shadowRoot.querySelectorAll('details').forEach((details) => (details.open = true));
    const sheet = new CSSStyleSheet();
    sheet.replaceSync(':host { position: static !important } .panes { display: block; contain: none }');
    return element.shadowRoot.adoptedStyleSheets.push(sheet);
  });
  expect.soft(await violations(page)).toEqual([]);
  await lab.run((element, length) => (element.shadowRoot.adoptedStyleSheets.length = length - 1), unfolded);
}

for (const [screen, viewport] of Object.entries(SCREENS)) {
  for (const { title, lessons } of CHAPTERS) {
    const andAxe = screen === 'phone' ? ', and axe-core finds nothing' : '';
    test(`on a ${screen}, each step of "${title.en}" is on one screen${andAxe}`, async ({ openPage, site }) => {
      // The layout is the same with few pixels to draw.
      const options = { viewport, deviceScaleFactor: 0.25, bypassCSP: screen === 'phone' };
      const page = await openPage({ url: `${site.url}/?lesson=${lessons[0].id}`, ...options });
      const lab = await labIn(page);
      await page.evaluate(() => window.setPace({ holdsFrames: true }));
      for (const { id: lesson } of lessons) {
        await lab.run(
          (element, [id, state]) => {
            if (element.lesson !== id) document.querySelector('[rel=next]').click();
            element.state = state;
          },
          [lesson, STATES[lesson] ?? null],
        );
        await lab.ready();
        // It can mark a change only once it has seen what came before.
        await expect(page.locator('[slot=readout] lab-code pre')).not.toBeEmpty();
        for (const id of stepIdsOf(lesson)) {
          // At the top of the text, where a pane that opens would cover it.
          await page.locator(`article #${id} lab-set`).evaluate((step) => {
            step.scrollIntoView({ block: 'start' });
            step.shadowRoot.querySelector('button').click();
          });
          await expect(
            page.locator(`#${id} lab-set`).locator('[aria-pressed=true], .obstacle:not(:empty)'),
          ).toBeAttached();
          const poll = { message: `${lesson}: ${id}`, intervals: [20, 50, 100], timeout: 15_000 };
          await expect
            .configure({ soft: true })
            .poll(() => page.evaluate(outOfSight, id), poll)
            .toEqual([]);
        }
        if (screen === 'phone') {
          await lab
            .find('.toolbar')
            .getByText('Reset')
            .evaluate((it) => it.click());
          await test.step(lesson, () => expectAccessible(page, lab));
        }
      }
    });
  }
}

test('the current tab and its pane stay together through a move and a change of language', async ({ mount }) => {
  const lab = await mount({ lesson: 'interpolation', controls: 'compact', panels: 'stats code', size: [300] });
  await lab.find('[name="tab.code"]').click();
  for (const change of [(it) => document.body.append(it), (it) => (it.lang = 'es')]) {
    await lab.run(change);
    await lab.finish();
    await expect(lab.find('.inspector pre')).toBeInViewport();
    await expect(lab.find('.tabs [aria-current=true]')).toHaveAttribute('name', 'tab.code');
  }
});

test('a figure with all of its code fits a laptop, in a column of text', async ({ mount }) => {
  const lab = await mount({
    lesson: 'descriptor',
    controls: 'full',
    panels: 'code',
    size: [760],
    state: { 'multisample.count': 1 },
  });
  await lab.find('[name="primitive.cullMode"]').selectOption('front');
  for (const part of ['.stage', '[name="primitive.cullMode"]', 'pre mark'])
    await expect(lab.find(part)).toBeInViewport({ ratio: 0.9 });
  expect(await lab.run((element) => element.offsetHeight)).toBeLessThanOrEqual(SCREENS.laptop.height);
});

test("on a laptop, the sandbox's funnel shows its fix without scrolling", async ({ openPage, site }) => {
  const options = { viewport: SCREENS.laptop, deviceScaleFactor: 0.25 };
  const lab = await labIn(await openPage({ url: `${site.url}/?lesson=sandbox`, ...options }));
  await lab.set({ playing: false, 'pipelines.main.depthStencil.depthCompare': 'greater' });
  await expect(lab.find('.hidden-draws').getByRole('button', { name: 'Fix it' })).toBeInViewport({ ratio: 0.99 });
});
