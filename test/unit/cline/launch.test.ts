import { expect, test } from 'vitest';
import { cline } from '../../../main/agents/cline';

const request = { machine: { platform: 'linux' }, cwd: '/p', env: { HOME: '/h' }, resume: null, relaunch: false };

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
