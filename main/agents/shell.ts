import { resolve } from '../machines/paths';
import { variable } from '../machines/variable';
import type { Adapter } from './adapter';

/** Runs the given command, or the user's shell. */
export const shell: Adapter = {
  kind: 'shell',
  title: 'Shell',
  installHint: 'Check its spelling, or give its full path.',
  origin: 'terminal',
  capabilities: { state: false, context: false, spend: false, compaction: false, resume: false },
  command({ machine: { platform }, cwd, env }, [command]) {
    if (command !== undefined) return /[\\/]/.test(command) ? resolve(cwd, command) : command;
    return variable(platform, env, 'SHELL') ?? (platform === 'win32' ? 'powershell' : 'sh');
  },
  prepare: async ({ args }) => ({ args: args.slice(1), env: {}, midTurnAt: null, hooks: false, limitations: [] }),
};
