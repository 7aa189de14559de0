import AxeBuilder from '@axe-core/playwright';

/** What axe-core finds in either theme. The page must bypass the policy. */
export async function violations(page) {
  const found = [];
  for (const colorScheme of ['light', 'dark']) {
    await page.emulateMedia({ colorScheme });
    // The themes differ only in their colours.
    const options =
      colorScheme === 'light'
        ? { rules: { 'target-size': { enabled: true } } }
        : { runOnly: ['color-contrast', 'link-in-text-block'] };
    const results = await new AxeBuilder({ page })
      .setLegacyMode()
      .options({ ...options, resultTypes: ['violations'] })
      .analyze();
    found.push(
      ...results.violations.flatMap(({ id, nodes }) =>
        nodes.map(({ target }) => `${colorScheme} ${id}: ${target.flat().join(' ')}`),
      ),
    );
  }
  return found;
}
