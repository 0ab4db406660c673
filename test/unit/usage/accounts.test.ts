import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { todayByAccount } from '../../../app/budget/tally';
import { describeSpend } from '../../../app/limits/wording';
import { DAY } from '../../../app/quantities';
import { groupsOf } from '../../../app/usage/summary';
import { Ledger } from '../../../main/engine/storage/ledger';
import { collect } from '../../../main/usage/collect';
import { usageHistory } from '../../../main/usage/usage-history';
import { append, NOON, replyLine } from './records';

test('what an agent spent stays with the account that paid, after a carry-over to another CLI', async () => {
  const home = mkdtempSync(join(tmpdir(), 'usage-'));
  onTestFinished(() => rmSync(home, { recursive: true }));
  const work = { id: 'w', name: 'work', kind: 'gemini', folder: home, origin: 'named', preset: null, variables: [] };
  // Its folder has the same path as one on this computer, which is not its own.
  const far = { ...work, id: 'f', name: 'box', kind: 'claude', machine: 'box', folder: join(home, '.claude') };
  append(join(home, 'accounts.json'), JSON.stringify({ accounts: [work, far] }));
  append(join(home, '.claude/projects/p/one.jsonl'), replyLine({ id: '0', output: 7 }));
  const ledger = new Ledger(join(home, 'agents/a/requests.jsonl'));
  const request = { model: 'm', input: 0, cacheWrite: 0, cacheRead: 9000 };
  ledger.add({ ...request, id: '1', output: 3000 }, NOON, 'w');
  ledger.add({ ...request, id: '2', output: 2000 }, NOON, 'kimi');
  ledger.add({ ...request, id: '3', output: 1000 }, NOON, 'f');
  ledger.flush();

  const history = await usageHistory({
    home,
    machine: { platform: process.platform, environment: async () => ({ HOME: home }) },
    agents: [{ id: 'a', name: 'api', project: '/shop' }],
    now: NOON,
    collect: (sources) => collect({ home, script: '', sources }),
  });
  expect(groupsOf(history, 'account', {})).toMatchObject([
    { name: 'Claude Code (default)', output: 7 },
    { name: 'Gemini CLI (work)', output: 3000 },
    { name: 'Kimi Code (default)', output: 2000 },
    { name: 'Claude Code (box)', output: 1000 },
  ]);
  expect(groupsOf(history, 'agent', {})).toMatchObject([{ name: 'Outside Bellows' }, { name: 'api', output: 6000 }]);

  const meter = (now: number) =>
    describeSpend(work, [{ account: 'kimi', todayByAccount: todayByAccount(ledger.tally, now) }]);
  expect([meter(NOON), meter(NOON + DAY)]).toEqual(['3K tokens today', '0 tokens today']);
});
