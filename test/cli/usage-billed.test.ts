import { join } from 'node:path';
import { expect, test } from 'vitest';
import { groupsOf, PARTS } from '../../app/usage/summary';
import { paste } from '../../main/agents/shared/screen/paste';
import { clis, requestsOf, spendIsExact, withAgent } from '../agents/shared/clis';
import { commandLine } from '../support/served-app';
import { eventually } from '../support/test-engine';

const FORK = { claude: `${paste('/branch')}\r`, codex: `${paste('/fork ')}\t` };

test.each(clis)(
  '$kind: usage equals the bill, across a subagent, a compaction, a fork and a resume',
  async ({ kind, start }) => {
    const { engine, model, agent, turn } = await withAgent(start);
    model.script.subagent.push({ run: 'true', context: 9000 }, { context: 11_000 });
    await turn('delegate', { spawn: 'look', context: 40_000, hourCache: true }, { context: 50_000 });
    await eventually(() => expect(requestsOf(model, 'subagent').filter((request) => request.billed)).toHaveLength(2));
    await agent.idle();
    await agent.send('/compact');
    await agent.until((view) => view.compactions.length === 1 && view.state === 'idle');
    const { conversation } = await turn('before the fork', { context: 30_000 });
    await agent.keys(FORK[kind]);
    await agent.until((view) => view.conversation !== conversation && view.context && view.state === 'idle');
    await turn('in the fork', { context: 31_000 });
    await engine.call('agents.restart', { agent: agent.id });
    await turn('resumed', { context: 32_000 });
    await spendIsExact(model, agent);

    const bills = model.requests.flatMap((request) => (request.kind !== 'side' && request.billed) || []);
    const billed = Object.fromEntries(PARTS.map((part) => [part, bills.reduce((sum, bill) => sum + bill[part], 0)]));
    const expected = { ...billed, requests: bills.length, unpriced: [] };
    const history = await engine.call('usage.history', {});
    expect(groupsOf(history, 'agent', {})).toMatchObject([{ key: agent.id, name: kind, ...expected }]);

    // Another data folder has no ledger, so there the CLI's own records must add up alone.
    const elsewhere = join(engine.home, 'elsewhere');
    const { bellows } = commandLine({ HOME: engine.home, BELLOWS_HOME: elsewhere });
    const { groups } = JSON.parse(await bellows('usage', '--json', '--by', 'project'));
    expect(groups).toMatchObject([{ name: engine.project, ...expected }]);
  },
);
