import { appendFileSync, mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, type Page } from '@playwright/test';
import { startCodex } from '../support/codex';
import { stopAndLengthen, turnLines } from '../support/long-conversation';
import { keyboardOf, paneOf, startAgent } from './main-job';
import { MODIFIER, test, typeLine } from './window-fixture';

const MARKDOWN = `## Invoices keep their currency

The **migration** passes, and so does \`npm test\`. See [the notes](https://example.com/notes).

| Invoice | Currency |
| ------- | -------- |
| 1041    | EUR      |

<img src=x onerror="alert(1)"> ![chart](https://example.com/chart.png) [run me](javascript:alert(1))`;

function partsOf(page: Page, name: string) {
  const pane = paneOf(page, name);
  return { pane, log: pane.getByRole('log'), box: pane.getByRole('textbox', { name: `Message ${name}` }) };
}

test('a conversation is read, searched, queued to and compacted from its tab', async ({ page, app, home, claude }) => {
  mkdirSync(join(home.project, '.claude/commands'), { recursive: true });
  writeFileSync(
    join(home.project, '.claude/commands/ship.md'),
    '\ufeff---\r\ndescription: Ship it\r\n---\r\nRelease $ARGUMENTS',
  );
  claude.args.push('--allowedTools', 'Write');
  await startAgent(page, claude, home.project, 'billing');
  const { pane, log, box } = partsOf(page, 'billing');
  await page.keyboard.press(`${MODIFIER}+;`);
  await expect(box).toBeFocused();
  await expect(log).toContainText('Nothing has been said yet.');

  const write = { name: 'Write', input: { file_path: join(home.project, 'up.sql'), content: 'select 1;' } };
  claude.script.main.push(
    { run: 'echo haystack | sed s/hay/needle-/' },
    { tool: write },
    { text: MARKDOWN, context: 120_000 },
  );
  await typeLine(page, 'Give invoices a currency');
  await expect(log.getByRole('cell', { name: 'EUR' })).toBeVisible();
  await expect(log.getByRole('button', { name: '2 tool calls · 1 file changed' })).toBeVisible();
  await expect(log).toContainText('<img src=x onerror="alert(1)">');
  await expect(log.locator('img')).toHaveCount(0);
  await expect(log.getByRole('link')).toHaveText(['the notes', '[Image: chart]']);

  let finishCompacting: () => void;
  const hold = new Promise<void>((resolve) => {
    finishCompacting = resolve;
  });
  claude.script.compaction.push({ hold, text: '<summary>Currencies are in.</summary>' });
  await typeLine(page, '/compact keep the schema');
  await page.getByRole('dialog').getByRole('button', { name: 'Compact', exact: true }).click();
  await expect(log).toContainText('Compacting context…');
  await expect(box).toHaveValue('');
  for (const text of ['Never mind', 'List the invoices']) {
    await box.fill(text);
    await pane.getByRole('button', { name: 'Queue', exact: true }).click();
    await expect(box).toHaveValue('');
  }
  await log.getByRole('button', { name: 'Withdraw' }).first().click();
  await expect(log).not.toContainText('Never mind');
  await log.getByRole('button', { name: 'Edit' }).click();
  await typeLine(page, ' in euros');
  await expect(log).toContainText('List the invoices in eurosQueued');
  finishCompacting();
  await expect(log).toContainText(/Context compacted · 120k → \d+k? tokens · on request/);
  await expect(log).toContainText('List the invoices in eurosDone.');
  await expect(pane.getByRole('button', { name: /^Context compacted/ })).toBeVisible();
  await log.getByRole('button', { name: 'Show summary' }).click();
  await expect(log).toContainText('Hide summaryCurrencies are in.List the invoices');

  await box.fill('/sh');
  await expect(pane.getByRole('option')).toHaveText(['/shipShip itCommand']);
  await page.keyboard.press('Tab');
  await page.keyboard.insertText('v2');
  await pane.getByRole('button', { name: 'Terminal', exact: true }).click();
  await expect(keyboardOf(page, 'billing')).toBeFocused();
  await pane.getByRole('button', { name: 'Conversation', exact: true }).click();
  await page.reload();
  await expect(box).toHaveValue('/ship v2');
  await box.press('Enter');
  await expect(log).toContainText('/ship v2Done.');
  await expect(log).not.toContainText('Release');

  claude.script.compaction.push(...Array.from({ length: 5 }, () => ({ status: 400 })));
  await app.bellows('compact', 'billing');
  await expect(log).toContainText(/Context compaction failed: .*this request fails/);

  await page.keyboard.press(`${MODIFIER}+F`);
  await page.keyboard.insertText('NEEDLE-stack');
  await expect(pane.getByText('1 of 1')).toBeVisible();
  await expect(log.getByText('needle-stack', { exact: true })).toBeInViewport();
});

test('work moves from a limited CLI to another, and the archive keeps the old conversation', async ({
  page,
  app,
  home,
  claude,
}) => {
  const codex = await startCodex(home.home, [home.project]);
  try {
    await startAgent(page, { ...claude, env: { ...claude.env, ...codex.env }, args: [] }, home.project, 'search');
    const { pane, log, box } = partsOf(page, 'search');
    await pane.getByRole('button', { name: 'Conversation', exact: true }).click();
    await expect(box).toBeFocused();
    claude.script.main.push({ text: 'Batches of 500 now.' }, { status: 429 });
    await typeLine(page, 'Reindex in batches');
    await expect(log).toContainText('Batches of 500 now.');
    await typeLine(page, 'Resume after a crash');
    await pane.getByRole('button', { name: 'Move…' }).click();
    const dialog = page.getByRole('dialog');
    await expect(dialog).toContainText('Tool output, images and reasoning.');
    await dialog.getByLabel('Continue in').selectOption('codex');
    await dialog.getByRole('button', { name: 'Carry over' }).click();

    const summary = pane.getByRole('textbox', { name: 'Summary' });
    await expect(summary).toHaveValue(/Reindex in batches.*Batches of 500 now\./s);
    await summary.fill('We reindex in batches.');
    const patch = "apply_patch <<'END'\n*** Begin Patch\n*** Add File: resume.txt\n+here\n*** End Patch\nEND";
    codex.script.main.push({ run: 'echo checked' }, { run: patch }, { text: 'It resumes.', context: 90_000 });
    await box.fill('Go on');
    await box.press('Enter');
    await expect(log).toHaveText('Go on2 tool calls · 1 file changedIt resumes.');
    await expect(summary).toBeHidden();
    expect(codex.requests.find(({ kind }) => kind === 'main').prompt).toMatch(
      /We reindex in batches\.\s+\[New user request]\s+Go on/,
    );

    await typeLine(page, '/compact briefly');
    await expect(dialog).toContainText('Codex takes no instructions');
    await dialog.getByRole('button', { name: 'Compact', exact: true }).click();
    await expect(log).toContainText(/Context compacted · 90k → \d+k tokens · on request$/);

    codex.script.main.push({ hold: new Promise(() => {}) });
    await typeLine(page, 'Take your time');
    await expect.poll(() => codex.script.main).toEqual([]);
    await expect(pane.getByRole('img', { name: 'Working' })).toBeVisible();
    const carryOver = async (when: RegExp) => {
      await box.fill('/compact');
      await box.press('Enter');
      await dialog.getByRole('radio', { name: /^Into a new/ }).check();
      await dialog.getByRole('radio', { name: when }).check();
      await dialog.getByRole('button', { name: 'Carry over' }).click();
      await expect(dialog).toBeHidden();
    };
    await carryOver(/^Wait/);
    await expect(pane.getByText(/^The move to a new conversation waits/)).toBeVisible();
    await pane.getByRole('button', { name: 'Cancel' }).click();
    await expect(pane.getByText(/^The move to a new conversation waits/)).toBeHidden();
    await carryOver(/^Interrupt/);
    await expect(summary).toHaveValue(/Take your time/);

    await page.getByRole('button', { name: 'Archive · 2' }).click();
    await page.keyboard.insertText('walrus');
    await expect(dialog).toContainText('Nothing in the archive has all of those words.');
    await dialog.getByRole('textbox').fill('batches of 500');
    await dialog.getByRole('button', { name: /^Read/ }).click();
    await expect(dialog.getByRole('log')).toContainText('Reindex in batchesBatches of 500 now.');
    await dialog.getByRole('button', { name: /^Resume/ }).click();
    await expect.poll(app.agents).toMatchObject([{ kind: 'codex' }, { kind: 'claude', context: { tokens: 20_000 } }]);
  } finally {
    await codex.close();
  }
});

test('a long conversation opens at its end, and is scrolled, jumped through and followed', async ({
  page,
  app,
  home,
  claude,
}) => {
  await startAgent(page, claude, home.project, 'long');
  const { pane, log } = partsOf(page, 'long');
  const { path, turns } = await stopAndLengthen(app, home.home, 'long', 8);
  await pane.getByRole('button', { name: 'Conversation', exact: true }).click();
  const request = (turn: number) => log.getByText(`Request ${turn}.`, { exact: true });
  await expect(request(turns)).toBeInViewport();

  await log.hover();
  await expect(async () => {
    await page.mouse.wheel(0, -500);
    await expect(request(turns - 25)).toBeAttached({ timeout: 50 });
  }).toPass({ intervals: [0] });
  await pane.getByRole('button', { name: /earlier compactions$/ }).click();
  await expect(log.locator('[aria-current]')).toContainText('Context compacted · 150k → 30k tokens · by the CLI');
  await expect(log.locator('[aria-current]')).toBeInViewport();

  await pane.getByRole('button', { name: 'Search', exact: true }).click();
  await page.keyboard.insertText('output 3.2:');
  await expect(log.getByText(/^Output 3\.2:/)).not.toHaveCount(0);
  await pane.getByRole('textbox', { name: 'Search the conversation' }).fill('request 7.');
  await expect(request(7)).toBeInViewport();
  await pane.getByRole('button', { name: 'Go to the latest message' }).click();
  await expect(request(turns)).toBeInViewport();
  appendFileSync(path, turnLines(turns + 1));
  await expect(log.getByText(`Turn ${turns + 1} is done.`)).toBeInViewport();
});
