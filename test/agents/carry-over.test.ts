import { execFileSync } from 'node:child_process';
import { readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { startClaude } from '../support/claude';
import { startCodex } from '../support/codex';
import { transcriptOf } from '../support/search-files';
import { eventually } from '../support/test-engine';
import { clis, held, promptsTo, requestsOf, spendIsExact, withAgent } from './shared/clis';

const CARRIED = '[Carry-over context from previous compacted conversation]';

describe.each(clis)('$kind', ({ start }) => {
  test('waits for its turn, then starts a new conversation whose first message alone carries the summary', async () => {
    const { engine, model, agent, turn } = await withAgent(start);
    const old = await turn('Retry the payments.', { context: 90_000, text: 'Added an idempotency key.' });
    execFileSync('git', ['init', '-qb', 'fix/pay'], { cwd: engine.project });
    const { reply, release } = held({ text: 'All 48 tests pass.' });
    model.script.main.push(reply);
    await agent.send('Run the tests.');
    await eventually(() => expect(requestsOf(model, 'main')).toHaveLength(2));
    await engine.call('carryOver.request', { agent: agent.id });
    expect((await agent.view()).carryOverWaits).toBe('A turn is running.');
    rmSync(join(engine.project, '.git', 'hooks'), { recursive: true });
    release();

    const carried = await agent.until((view) => view.summary && view.state === 'idle');
    expect(carried).toMatchObject({
      context: null,
      title: expect.stringMatching(/. \(compacted\)$/),
      compactions: [{ carryOver: true }],
    });
    expect(carried.summary).toMatch(/Branch: fix\/pay.*Retry the payments\..*idempotency key.*All 48 tests pass\.$/s);
    await engine.call('carryOver.edit', { agent: agent.id, text: 'My own summary.' });
    await engine.restart();
    const next = await turn('Now the docs.', { context: 9000 });
    await turn('And the changelog.');
    expect(promptsTo(model).slice(2)).toEqual([
      `${CARRIED}\nMy own summary.\n\n[New user request]\nNow the docs.`,
      'And the changelog.',
    ]);
    expect(next).toMatchObject({ summary: null, title: carried.title, context: { tokens: 9000 } });
    expect(next.conversation).not.toBe(old.conversation);
    expect(requestsOf(model, 'compaction')).toEqual([]);
    await spendIsExact(model, agent);

    // The archive is a copy of our own, which outlasts the CLI's.
    rmSync(transcriptOf(engine.home, old.conversation));
    expect(await engine.call('archive.search', { query: 'docs' })).toEqual([]);
    const [found] = await engine.call('archive.search', { query: 'IDEMPOTENCY 48' });
    expect(found).toMatchObject({
      conversation: old.conversation,
      excerpt: expect.stringContaining('idempotency key'),
    });
    const resumed = await engine.call('archive.resume', { id: found.id });
    await engine.call('agents.wait', { agent: resumed.id, state: 'idle' });
    expect(await engine.call('agents.get', { agent: resumed.id })).toMatchObject({
      conversation: old.conversation,
      context: { tokens: 90_000 },
    });
  });

  test('gives the summary to a first message typed in the terminal, as added context, once', async () => {
    const { engine, model, agent, turn } = await withAgent(start);
    const long = Array.from({ length: 700 }, (_, line) => `Finding ${line}.`).join('\n');
    await turn('Look around.', { text: `${long}\nThe very end.` });
    await engine.call('carryOver.request', { agent: agent.id });
    expect((await agent.idle()).summary.length).toBeGreaterThan(8000);
    await engine.call('carryOver.edit', { agent: agent.id, text: `${long}${long.slice(0, 2900)}\nThe very end.` });

    for (const [index, text] of ['Typed by hand.', 'Typed again.'].entries()) {
      await agent.keys(`\x1b[200~${text}\x1b[201~\r`);
      await agent.until(
        (view) => requestsOf(model, 'main')[index + 1]?.answeredAt && view.state === 'idle' && !view.summary,
      );
    }
    expect(promptsTo(model).slice(1)).toEqual(['Typed by hand.', 'Typed again.']);
    const sent = requestsOf(model, 'main').at(-1).body;
    expect([sent.split(CARRIED).length - 1, sent.includes('The very end.'), sent.includes('Finding 100.')]).toEqual([
      1,
      true,
      true,
    ]);
    expect(readFileSync(transcriptOf(engine.home, (await agent.view()).conversation), 'utf8')).toContain(
      'The very end.',
    );
  });
});

test('work moves from Claude Code at its usage limit to Codex, with the queue, and back with its own arguments', async () => {
  const { engine, model: claude, agent: first } = await withAgent(startClaude);
  const codex = await engine.script(startCodex);
  await engine.call('settings.set', {
    key: 'arguments',
    value: codex.args.map((arg) => `'${arg}'`).join(' '),
    scope: { kind: 'codex' },
  });
  await expect(engine.call('carryOver.request', { agent: first.id, to: 'shell' })).rejects.toThrow(
    'cannot take a conversation',
  );
  const agent = await claude.agent({ env: codex.env });
  claude.script.main.push({ text: 'Halfway there.' }, { status: 429 });
  await agent.turn('Port the parser.');
  await agent.send('Go on.');
  await agent.until((view) => view.state === 'limited');
  await agent.send('Finish it.');

  await engine.call('carryOver.request', { agent: agent.id, to: 'codex' });
  expect(await agent.idle()).toMatchObject({ kind: 'codex', account: 'codex', summary: null });
  expect(promptsTo(codex)).toEqual([
    expect.stringMatching(/Port the parser\..*Halfway there\..*\[New user request]\nFinish it\.$/s),
  ]);

  // Its own CODEX_HOME would keep it on the old login, under the new account's name.
  await engine.call('accounts.add', { kind: 'codex', name: 'side' });
  await expect(engine.call('carryOver.request', { agent: agent.id, account: 'side' })).rejects.toThrow(
    'not the folder of "side"',
  );

  codex.script.main.push(held().reply);
  await agent.send('Something slow.');
  await eventually(() => expect(requestsOf(codex, 'main')).toHaveLength(2));
  await engine.call('carryOver.request', { agent: agent.id, to: 'claude', interrupt: true });
  const back = await agent.idle();
  expect(back).toMatchObject({ kind: 'claude', args: claude.args, detail: null });
  expect(back.summary).toMatch(/First request\nPort the parser\..*User: Something slow\.$/s);
  expect(await engine.call('archive.search', { query: '' })).toMatchObject([{ kind: 'codex' }, { kind: 'claude' }]);
});
