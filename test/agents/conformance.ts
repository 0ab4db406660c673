import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { counted } from '../../app/budget/tally';
import { adapterFor } from '../../main/agents/registry';
import type { StartScriptedCli } from '../support/scripted-cli';
import { eventually } from '../support/test-engine';
import { type AddMachine, held, promptsTo, requestsOf, spendIsExact, withAgent } from './shared/clis';

export interface Traits {
  /** False for a CLI that never asks for approval. */
  dialogs?: boolean;
  /** False for a CLI that cannot be given a limit for mid-turn compaction at launch. */
  midTurn?: boolean;
  /** The text of the reply before each compaction at the threshold, for a CLI that sizes a compaction by the text that it removed. */
  bulk?: string;
  /** For a CLI that goes on with its turn while it compacts. */
  compactsInBackground?: boolean;
  /** What the user presses to refuse a permission, and to end a turn. */
  refuse?: string;
  interrupt?: string[];
  /** Runs it on another machine. */
  on?: { name: string; add: AddMachine };
}

/**
 * The processes that have this home in their environment, wherever in the tree they went. On another machine the link's
 * own have it too, and a container's home is inside it.
 */
const processesIn = (home: string, far: boolean) =>
  readdirSync('/proc').filter((pid) => {
    try {
      const env = /^\d+$/.test(pid) ? readFileSync(`/proc/${pid}/environ`, 'utf8').split('\0') : [];
      if (!far) return env.includes(`HOME=${home}`);
      return (
        env.includes('TERM_PROGRAM=Bellows') && env.some((each) => each.startsWith('HOME=') && each.includes(home))
      );
    } catch {
      return false;
    }
  });

/** One at a time, since some CLIs take keys that arrive together for a paste. */
async function pressEach(agent, keys: string[]) {
  for (const key of keys) {
    const before = await agent.screen();
    await agent.keys(key);
    await eventually(async () => expect(await agent.screen()).not.toBe(before));
  }
}

/** What every adapter must do, as far as it declares that it can. */
export function conformance(kind: string, start: StartScriptedCli, traits: Traits = {}) {
  const { dialogs = true, midTurn = true, bulk, refuse = '\x1b', interrupt = ['\x1b'] } = traits;
  const { capabilities: can, accounts, entries, ranAgainst } = adapterFor(kind);
  const compacted = (times: number) => (view) => view.compactions.length === times && view.state === 'idle';

  describe(`${kind} conforms${traits.on ? ` ${traits.on.name}` : ''}`, () => {
    test('launch, context, exact spend, resume, carry-over, and no process left behind', async () => {
      const { engine, model, agent, turn } = await withAgent(start, traits.on?.add);
      const { machine } = await agent.view();
      expect((await engine.call('kinds.detect', { machine })).find((each) => each.kind === kind).version).toBe(
        ranAgainst,
      );
      const first = await turn(
        'First line.\n!Second line.',
        { context: 30_000, run: 'echo step' },
        { context: 41_000, text: 'One.' },
      );
      expect(promptsTo(model)[0]).toBe('First line.\n!Second line.');
      expect(first).toMatchObject({
        unread: true,
        lastReply: 'One.',
        context: can.context ? { tokens: 41_000, estimated: false } : null,
      });
      await eventually(() => expect(engine.notices).toMatchObject([{ kind: 'finished' }]));

      if (can.resume) {
        await engine.call('agents.restart', { agent: agent.id });
        expect(await agent.idle()).toMatchObject({
          conversation: first.conversation,
          context: first.context && { tokens: 41_000 },
        });
        await turn('Again.', { context: 42_000, text: 'Two.' });
        expect(requestsOf(model, 'main').at(-1).body).toContain('First line.');
      }
      if (entries) {
        await engine.call('carryOver.request', { agent: agent.id });
        expect((await agent.idle()).summary).toMatch(/User: First line\.\n!Second line\.\n\nAssistant: One\./);
        expect((await turn('Anew.', { context: 15_000 })).conversation).not.toBe(first.conversation);
        expect(promptsTo(model).at(-1)).toMatch(/^\[Carry-over context.*One\..*\[New user request]\nAnew\.$/s);
        const { entries: shown } = await engine.call('conversation.before', { source: { agent: agent.id } });
        expect(shown.filter((entry) => entry.kind === 'user')).toMatchObject([{ text: 'Anew.' }]);
        expect((await engine.call('conversation.commands', { agent: agent.id }))[0].text).toBe('/compact');
      }
      if (can.spend) await spendIsExact(model, agent);
      if (accounts) {
        const { account } = await agent.view();
        const [usual] = (await engine.call('accounts.list', {})).filter((each) => each.machine !== null);
        expect(account).toBe(usual?.id ?? kind);
      }

      if (machine !== null) expect(processesIn(engine.home, true)).not.toEqual([]);
      await engine.call('agents.stop', { agent: agent.id });
      if (existsSync('/proc/self/environ'))
        await eventually(() => expect(processesIn(engine.home, machine !== null)).toEqual([]));
    });

    test.runIf(can.compaction)('compaction at the threshold and when idle, and never over a draft', async () => {
      const { model, agent, turn } = await withAgent(start, traits.on?.add);
      await turn('small', { context: 141_000, text: bulk });
      const { reply, release } = held({ context: 157_000 });
      model.script.main.push(reply);
      await agent.send('large');
      await eventually(() => expect(requestsOf(model, 'main')).toHaveLength(2));
      await agent.keys('half');
      await agent.shows('half');
      release();
      await agent.until((view) => view.outlook.reason === 'There is a draft in the input box.');
      expect(requestsOf(model, 'compaction')).toEqual([]);
      await pressEach(agent, Array(4).fill('\x7f'));
      const after = await agent.until(compacted(1));
      expect(after.compactions[0].trigger).toBe('threshold');
      expect(after.context === null || after.context.estimated).toBe(true);

      await turn('medium', { context: 90_000 });
      await agent.set('compaction.idle', '1s');
      expect((await agent.until(compacted(2))).compactions[1].trigger).toBe('idle');
      await agent.set('compaction.idle', null);

      if (midTurn) {
        await turn('low', { context: 20_000, text: bulk });
        const last = held({ context: 25_000 });
        const compactions = requestsOf(model, 'compaction').length;
        model.script.main.push({ context: 170_000, run: 'echo step' }, last.reply);
        await agent.send('loop');
        // The turn cannot have ended yet.
        await eventually(() => expect(requestsOf(model, 'compaction').length).toBeGreaterThan(compactions));
        last.release();
        const looped = await agent.idle();
        expect(looped.compactions.map(({ trigger }) => trigger)).toEqual(['threshold', 'idle', 'threshold']);
        expect(model.script.main).toEqual([]);
        if (!traits.compactsInBackground)
          expect(model.requests.findLast((request) => request.kind !== 'side').kind).toBe('main');
      }
      expect(promptsTo(model).slice(0, 3)).toEqual(['small', 'large', 'medium']);
      if (can.spend) await spendIsExact(model, agent);
    });

    test('a dialog is left to the user, and an interrupt leaves it idle with no notice', async () => {
      const { engine, model, agent } = await withAgent(start, traits.on?.add);
      if (dialogs) {
        model.script.main.push({ approve: 'touch approved' });
        await agent.send('ask');
        await agent.until((view) => view.state === 'needs-input' && view.queue.length === 0);
        await agent.send('next');
        await eventually(() => expect(engine.notices).toMatchObject([{ kind: 'blocked' }]));
        expect(await agent.view()).toMatchObject({ state: 'needs-input', queue: [{ status: 'queued' }] });
        await agent.keys(refuse);
        await agent.idle();
        expect(promptsTo(model).filter((prompt) => prompt === 'next')).toHaveLength(1);
        expect(existsSync(join(engine.project, 'approved'))).toBe(false);
      }

      const asked = requestsOf(model, 'main').length;
      model.script.main.push({ run: 'echo step' }, held().reply);
      await agent.send('slow');
      await agent.until((view) => view.state === 'working' && requestsOf(model, 'main').length === asked + 2);
      await pressEach(agent, interrupt);
      expect(await agent.idle()).toMatchObject({ unread: false, detail: null });
    });

    test.runIf(can.spend)('a budget stops a tool loop and holds the queue until it is raised', async () => {
      const { model, agent, turn } = await withAgent(start, traits.on?.add);
      const each = counted((await turn('measure', { context: 20_000 })).spend);
      await agent.set('budget.tokens', String(Math.round(each * 3.5)));
      model.script.main.push(...Array.from({ length: 30 }, () => ({ run: 'sleep 0.5', context: 20_000 })));
      await agent.send('loop');
      await agent.send('waits');
      await agent.until((view) => view.state === 'over-budget' && view.finishedAt);
      expect(requestsOf(model, 'main').length).toBeLessThanOrEqual(5);

      model.script.main.length = 0;
      await agent.set('budget.tokens', 'off');
      await agent.idle();
      expect(promptsTo(model).at(-1)).toMatch(/waits$/);
    });
  });
}
