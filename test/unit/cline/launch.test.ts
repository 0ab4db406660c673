import { expect, test } from 'vitest';
import { cline } from '../../../main/agents/cline';

const request = {
  machine: { platform: 'linux' },
  cwd: '/p',
  env: { HOME: '/h' },
  folder: '/l',
  mcp: [],
  resume: null,
  relaunch: false,
};

test('a resume keeps the options and drops the first prompt, and the data folder stays where it is', async () => {
  const args = ['--id', 'old', '-p', 'fix it', '-m', 'fast'];
  expect(await cline.prepare({ ...request, args, resume: { id: 'new' } })).toMatchObject({
    args: ['--tui', '--id', 'new', '-p', '-m', 'fast'],
    env: { CLINE_SANDBOX_DATA_DIR: '/h/.cline/data' },
  });
});

test('an option that moves its files is refused, with the variable to use', async () => {
  await expect(cline.prepare({ ...request, args: ['--data-dir=/x'] })).rejects.toThrow('CLINE_DATA_DIR');
});

test("the preload script follows the user's own options, in a form that Bun takes for one path", async () => {
  const env = { BUN_OPTIONS: '--smol', BELLOWS_HOOKS: "/Ann's Data" };
  const plan = await cline.prepare({ ...request, args: [], env });
  expect(plan.env.BUN_OPTIONS).toBe("--smol --preload /Ann\\'s\\ Data/cline-preload.cjs");
  await expect(cline.prepare({ ...request, args: [], env: { BELLOWS_HOOKS: '/why?' } })).rejects.toThrow('no ?');
});
