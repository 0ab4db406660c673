import { AxeBuilder } from '@axe-core/playwright';
import { expect, type Page } from '@playwright/test';

/** Every rule in one theme, and contrast, which is all that a theme changes, in the other. */
export async function audit(page: Page, view: string, within = '[role="dialog"]') {
  for (const theme of ['light', 'dark'] as const) {
    await page.emulateMedia({ colorScheme: theme });
    await page.locator(`html[data-theme="${theme}"]`).waitFor();
    // Sending axe to the page again would take longer than running it.
    const loaded = await page.evaluate(() => 'axe' in window);
    const axe = new AxeBuilder({ page, axeSource: loaded ? 'undefined' : undefined })
      .setLegacyMode()
      .options({ resultTypes: ['violations'] })
      .include(within)
      // A CLI chooses its own colours.
      .exclude('.xterm-rows');
    const { violations } = await (theme === 'dark' ? axe.withRules('color-contrast') : axe).analyze();
    const grave = violations.filter(({ impact }) => impact === 'serious' || impact === 'critical');
    const faults = grave.flatMap(({ help, nodes }) => nodes.map(({ html }) => `${help}: ${html}`));
    expect.soft(faults, `${view}, ${theme}`).toEqual([]);
  }
}
