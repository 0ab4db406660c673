import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { HOUR } from '../../app/quantities';
import { startClaude } from '../support/claude';
import { addSshMachine } from '../support/machines';
import { hasSsh } from '../support/ssh-server';
import { eventually } from '../support/test-engine';
import { held, promptsTo, requestsOf, spendIsExact, withAgent } from './shared/clis';

test.runIf(hasSsh)(
  'a link cut in a turn and in a compaction loses and repeats nothing, on a clock an hour behind',
  async () => {
    let server: Awaited<ReturnType<typeof addSshMachine>>;
    const { engine, model, agent } = await withAgent(startClaude, async (each) => {
      each.clock.jumpTo(Date.now() + HOUR);
      server = await addSshMachine(each);
      return 'far';
    });
    const { pid } = await agent.view();
    async function cutDuring(kind: string, release: () => void) {
      await eventually(() => expect(requestsOf(model, kind).at(-1)).toMatchObject({ answeredAt: null }));
      server.cut();
      await agent.until((view) => view.disconnected);
      release();
      await eventually(() => expect(requestsOf(model, kind).at(-1).answeredAt).not.toBeNull());
    }

    const turn = held({ context: 90_000, text: 'Said while away.' });
    model.script.main.push({ context: 30_000, run: 'echo step' }, turn.reply, { context: 91_000, text: 'Two.' });
    await agent.send('one');
    await eventually(() => expect(requestsOf(model, 'main')).toHaveLength(2));
    await cutDuring('main', turn.release);
    await agent.send('two');
    expect(await agent.until((view) => view.detail?.includes('far cannot be reached'))).toMatchObject({
      state: 'unknown',
      queue: expect.arrayContaining([expect.objectContaining({ text: 'two', status: 'queued' })]),
      queueWaits: 'Its machine is disconnected.',
    });
    await expect(agent.keys('lost')).rejects.toThrow('is disconnected, so nothing was typed');
    await expect(engine.call('agents.stop', { agent: agent.id })).rejects.toThrow('far cannot be reached');
    await server.mend();
    const back = await agent.idle();
    expect(back).toMatchObject({ pid, disconnected: false, lastReply: 'Two.', context: { tokens: 91_000 } });
    expect(Math.abs(back.finishedAt - engine.clock.now())).toBeLessThan(HOUR / 2);
    expect((await agent.screen()).match(/Said while away|Two\./g)).toEqual(['Said while away', 'Two.']);
    await spendIsExact(model, agent);

    const compaction = held();
    model.script.compaction.push(compaction.reply);
    await engine.call('compaction.request', { agent: agent.id });
    await agent.until((view) => view.state === 'compacting');
    await agent.send('three');
    await cutDuring('compaction', compaction.release);
    await server.mend();
    await engine.call('machines.connect', { machine: 'far' });
    expect(await agent.idle()).toMatchObject({ pid, compactions: [{ trigger: 'manual' }], notes: [], limitations: [] });
    expect(promptsTo(model).map((prompt) => prompt.split('\n').at(-1))).toEqual(['one', 'one', 'two', 'three']);
    expect(requestsOf(model, 'compaction')).toHaveLength(1);
    await spendIsExact(model, agent);

    await engine.restart(undefined, 'leave');
    expect(await agent.idle()).toMatchObject({ pid, compactions: [{ trigger: 'manual' }] });
    const { entries } = await engine.call('conversation.before', { source: { agent: agent.id } });
    expect(JSON.stringify(entries)).toContain('Said while away.');
    await spendIsExact(model, agent);

    await engine.call('carryOver.request', { agent: agent.id });
    const [archived] = await engine.call('archive.search', { query: 'while away' });
    await agent.idle();
    rmSync(join(engine.home, '.claude', 'projects'), { recursive: true });
    expect(await engine.call('archive.resume', { id: archived.id })).toMatchObject({
      machine: 'far',
      account: back.account,
      conversation: back.conversation,
    });
    expect((await engine.call('workspace.watch', {})).problems).toEqual([]);
  },
);
