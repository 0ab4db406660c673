import { expect, test } from 'vitest';
import { within } from '../../app/conversation/entry';
import { startClaude } from '../support/claude';
import { startCodex } from '../support/codex';
import { eventually } from '../support/test-engine';
import { withAgent } from './shared/clis';

const ESC = '\x1b';

/** What the Conversation tab would show. */
async function shown(engine, agent) {
  const source = { agent: agent.id };
  const { entries } = await engine.call('conversation.before', { source });
  const { rewound } = await engine.call('conversation.outline', { source });
  return entries.filter(({ position }) => !within(rewound, position));
}

const says = (engine, agent, ...texts: string[]) =>
  eventually(async () => expect((await shown(engine, agent)).flatMap(({ text }) => text || [])).toEqual(texts));

test("Claude Code's to-do list is read, and what a rewind abandons is left out", async () => {
  const { engine, agent, turn } = await withAgent(async (home, folders) => {
    const claude = await startClaude(home, folders);
    return { ...claude, env: { ...claude.env, CLAUDE_CODE_ENABLE_TODO_TOOLS: '1' } };
  });
  const create = { name: 'TaskCreate', input: { subject: 'Add retries', description: 'To charges' } };
  const start = { name: 'TaskUpdate', input: { taskId: '1', status: 'in_progress' } };
  await turn('one', { tool: create }, { tool: start }, { text: 'First.' });
  await turn('two', { text: 'Second.' });
  await says(engine, agent, 'one', 'First.', 'two', 'Second.');
  expect((await shown(engine, agent)).flatMap(({ plan }) => plan ?? [])).toMatchObject([
    { id: '1', text: 'Add retries', status: 'pending' },
    { id: '1', status: 'active' },
  ]);

  await agent.send('/rewind');
  await agent.shows('(current)');
  await agent.keys(`${ESC}[A`);
  await agent.shows(/❯ two/);
  await agent.keys('\r');
  await agent.shows('Restore conversation');
  await agent.keys('\r');
  await agent.shows(/─\n❯\stwo/);
  await agent.keys(`${ESC}[200~ again${ESC}[201~\r`);
  await says(engine, agent, 'one', 'First.', 'two again', 'Done.');
});

test("Codex's history is read through a rewind and a fork, which each start a file", async () => {
  const { engine, agent, turn } = await withAgent(startCodex);
  const type = (text: string) => agent.keys(`${ESC}[200~${text} ${ESC}[201~\t`);
  await turn('one', { text: 'First.' });
  await turn('two', { text: 'Second.' });
  await agent.keys(ESC);
  await agent.shows('esc again');
  await agent.keys(ESC);
  await agent.shows('rewind');
  await agent.keys('\r');
  await agent.shows('Conversation reverted');
  await says(engine, agent, 'one', 'First.');
  await type(' again');
  await says(engine, agent, 'one', 'First.', 'two again', 'Done.');
  await agent.idle();
  await type('/fork');
  await agent.shows('Fork created');
  await type('three');
  await says(engine, agent, 'one', 'First.', 'two again', 'Done.', 'three', 'Done.');
});
