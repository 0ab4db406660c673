import { expect, test } from 'vitest';
import { grok } from '../../../main/agents/grok';

test('a resume keeps the options, and drops the first prompt and what picked the conversation', async () => {
  const args = ['-m', 'fast', '--worktree=a', '--no-plan', 'fix it', '-r', 'old', '--effort=high', '--', '-x'];
  const plan = await grok.prepare({ args, resume: { id: 'new' }, relaunch: true });
  expect(plan.args).toEqual(['--resume', 'new', '-m', 'fast', '--no-plan', '--effort=high']);
  expect((await grok.prepare({ args, resume: null, relaunch: false })).args).toEqual(args);
});
