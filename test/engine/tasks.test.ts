import { expect, test } from 'vitest';
import { midnight } from '../../app/budget/tally';
import { MINUTE } from '../../app/quantities';
import { never } from '../support/openai';
import { withChats } from './git/with-chats';

async function withQueue() {
  const engine = await withChats();
  const { call, project, api } = engine;
  await engine.set('tasks.parallel', '1');
  const phases = async () => (await call('workspace.watch', {})).tasks.map(({ phase }) => phase);
  return {
    ...engine,
    add: (prompt: string, more = {}) => call('tasks.add', { cwd: project, prompt, kinds: ['openai'], ...more }),
    phasesAre: (...expected: string[]) => expect.poll(phases).toEqual(expected),
    requestsAre: (count: number) => expect.poll(() => api.requests).toHaveLength(count),
  };
}

test.each([
  [
    'a setting',
    '5k',
    ({ call }) => call('settings.set', { key: 'budget.tokens', value: '1m', scope: { agent: 'one' } }),
  ],
  ['Raise and continue', '5k', ({ call }) => call('budget.raise', { agent: 'one', limit: '1m' })],
  ['midnight', '1m', ({ clock }) => clock.jumpTo(midnight(clock.now(), 1) + MINUTE)],
])('a task is told once to go on when its cap is lifted by %s', async (by, budget, lift) => {
  const engine = await withQueue();
  const { api, call, add, phasesAre } = engine;
  // So that the day does not end by itself meanwhile.
  engine.clock.jumpTo(midnight(Date.now(), 1) + MINUTE);
  if (by === 'midnight') await engine.set('budget.dailyTokens', '5k');
  api.script.push({ thinks: 6000, calls: [['list', {}]] });
  await add('one', { budget });
  await phasesAre('running');
  await call('agents.wait', { agent: 'one', state: 'over-budget' });
  await expect.poll(() => call('chat.progress', { agent: 'one' })).toMatchObject({ unfinished: true });
  await lift(engine);
  await phasesAre('done');
  expect(api.requests).toHaveLength(2);
  expect(JSON.stringify(api.requests[1].context.at(-1))).toContain('Continue.');
});

test('an interrupted or stopped task gives up its place, and is taken up again with its agent', async () => {
  const { api, call, clock, add, phasesAre, requestsAre } = await withQueue();
  api.script.push({ hold: never }, { hold: never });
  for (const prompt of ['one', 'two']) await add(prompt);
  await requestsAre(1);
  await call('chat.stop', { agent: 'one' });
  await call('agents.wait', { agent: 'one', state: 'idle' });
  await phasesAre('running', 'waiting');
  clock.jumpTo(clock.now() + 3 * MINUTE);
  await phasesAre('interrupted', 'running');

  await requestsAre(2);
  await call('agents.stop', { agent: 'two' });
  await phasesAre('interrupted', 'stopped');
  await call('agents.restart', { agent: 'two' });
  await phasesAre('interrupted', 'done');
  await call('messages.send', { agent: 'one', text: 'The other way' });
  await phasesAre('done', 'done');
});

test('a task that was added from a worktree still starts once that is removed', async () => {
  const { call, chat, set, add, phasesAre } = await withQueue();
  await set('tasks.parallel', '0');
  const first = await chat('first');
  first.commit({ 'b.txt': 'x' });
  await add('Next', { cwd: first.root });
  await call('git.remove', { agent: 'first' });
  await set('tasks.parallel', '1');
  await phasesAre('done');
  expect((await call('agents.get', { agent: 'next' })).worktree.base).toBe('bellows/first');
});
