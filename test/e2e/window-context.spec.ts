import { expect } from '@playwright/test';
import { linuxOnBattery } from '../../main/desktop/linux-battery';
import { startClaude } from '../support/claude';
import { test as desktopTest } from '../support/desktop-app';
import { commandLine } from '../support/served-app';
import { paneOf, startAgent } from './main-job';
import { test as windowTest } from './window-fixture';

const test = windowTest.extend({
  home: ({ home }, use) => {
    const NODE_OPTIONS = `--require ${JSON.stringify(require.resolve('../support/sleeping-clock.cjs'))}`;
    return use({ ...home, env: { ...home.env, NODE_OPTIONS } });
  },
});

test('the context panel sets when to compact, Step away does it now, and the log says what it cost', async ({
  page,
  app,
  home,
  claude,
}) => {
  const panel = page.getByRole('dialog', { name: 'Context' });
  const slider = panel.getByRole('slider', { name: 'Compact at' });
  const meter = paneOf(page, 'one').getByRole('button', { name: 'Context of one' });
  const agent = async () => (await app.agents())[0];
  await app.bellows('set', '--project', home.project, 'compaction.threshold', '167k');
  await startAgent(page, claude, home.project, 'one');
  const stepAway = page.getByRole('button', { name: 'Step away' });
  await stepAway.click();
  await expect(page.getByText('Nothing to compact')).toBeVisible();

  let endTurn: (value?: unknown) => void;
  const hold = new Promise((resolve) => {
    endTurn = resolve;
  });
  claude.script.main.push({ context: 120_000, run: 'true' }, { context: 121_000, hold });
  await app.bellows('send', 'one', 'go');
  await expect(meter).toHaveText('120K / 167K');

  await meter.click();
  await expect(panel).toContainText('Compact at 167K · set for the project');
  await expect(panel).toContainText('Its cache lasts only 5 min');
  await slider.press('ArrowLeft');
  await expect(slider).toHaveAttribute('aria-valuetext', '150K');
  await slider.press('ArrowLeft');
  await expect(panel).toContainText('below the present size of 120K');
  await panel.getByRole('button', { name: '200K' }).click();
  expect((await agent()).threshold).toMatchObject({ text: '167k', source: 'project' });
  await page.keyboard.press('Escape');
  await expect(page.getByText('one compacts at 200K')).toBeVisible();

  await meter.click();
  await expect(panel).toContainText('Compact at 200K · set for this agent');
  await expect(panel).toContainText('It applies after this turn.');
  await panel.getByRole('button', { name: 'Back to 167K' }).click();
  await page.keyboard.press('Escape');
  await expect.poll(agent).toMatchObject({ threshold: { source: 'project' }, limitApplies: null });
  endTurn();
  await app.bellows('wait', 'one');

  await stepAway.click();
  await expect(page.getByText('Compacting 1 agent')).toBeVisible();
  await expect(paneOf(page, 'one').getByText(/Compacted on request/)).toBeVisible();
  const log = async () => JSON.parse(await app.bellows('log', 'one', '--json'));
  // Opus 5.6: 119,990 tokens read, 1,000 written, 10 uncached and 50 produced.
  const cost = (119_990 * 0.2 + 1000 * 5 + 10 * 4 + 50 * 20) / 1e6;
  await expect.poll(log).toMatchObject([{ cost: expect.closeTo(cost, 6), saving: expect.closeTo(-cost, 6) }]);

  claude.script.main.push({ context: 21_000, run: 'true' }, { context: 22_000, run: 'true' }, { context: 80_000 });
  await app.bellows('send', 'one', 'go on');
  await app.bellows('wait', 'one');
  // The first would have read the last request and its reply, and each of the other two 100,050 more than it did.
  const avoided = (121_050 * 0.2 - (19_990 * 0.2 + 1000 * 5 + 10 * 4) + 2 * 100_050 * 0.2) / 1e6;
  expect(await log()).toMatchObject([{ requestsAfter: 3, saving: expect.closeTo(avoided - cost, 6) }]);
  await page.getByRole('button', { name: /^Today/ }).click();
  await expect(page.getByRole('table', { name: 'Compactions' })).toContainText(/manual121K.*\$0\.033\$0\.03/);
  expect(await app.bellows('log')).toMatch(/^one .* manual .* \$0\.03 +3 +\$0\.03$/m);
  await page.keyboard.press('Escape');

  await meter.click();
  await panel.getByRole('button', { name: 'Ask for a one-hour cache' }).click();
  await expect.poll(agent).toMatchObject({ notes: [{ text: 'Restarted to turn the one-hour cache on' }] });
  await app.bellows('wait', 'one');
  // A compaction is pending, but no desktop app is there to hold off sleep.
  await expect(page.getByRole('button', { name: 'Keeping the computer awake' })).toBeHidden();

  app.process.kill('SIGUSR2');
  await app.bellows('set', 'compaction.notice', '10m');
  await expect(paneOf(page, 'one')).toContainText('your next message would resend 80K tokens');
  await app.bellows('send', 'one', 'I am back');
  await expect(paneOf(page, 'one')).toContainText(/Compacting in .*, before your message/);
  await page.getByRole('button', { name: 'Send without compacting' }).click();
  await expect.poll(() => claude.requests.map(({ prompt }) => prompt).join()).toContain('I am back');
  expect(claude.requests.filter(({ kind }) => kind === 'compaction')).toHaveLength(1);
});

desktopTest('a working agent keeps the computer awake, until the user says not to', async ({ launch, home }) => {
  const { page, inMain } = await launch();
  const onBattery = (await linuxOnBattery()) || (await inMain(({ powerMonitor }) => powerMonitor.isOnBatteryPower()));
  desktopTest.skip(onBattery === true, 'This computer is on battery power.');
  const held = () => inMain(({ powerSaveBlocker }) => powerSaveBlocker.isStarted(0));
  const shown = page.getByRole('button', { name: 'Keeping the computer awake' });
  const claude = await startClaude(home.home, [home.project]);
  try {
    expect(await held()).toBe(false);
    claude.script.main.push({ hold: new Promise(() => {}) });
    const env = Object.entries(claude.env).flatMap((pair) => ['--env', pair.join('=')]);
    await commandLine(home.env).bellows('new', 'claude', '--cwd', home.project, '--prompt', 'go', ...env);
    await expect(shown).toBeVisible();
    expect(await held()).toBe(true);
    await shown.click();
    await expect(shown).toBeHidden();
    expect(await held()).toBe(false);
    await commandLine(home.env).bellows('stop', (await commandLine(home.env).agents())[0].id);
  } finally {
    await claude.close();
  }
});
