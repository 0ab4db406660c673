import { mkdir, realpath, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { StartScriptedCli } from '../scripted-cli';
import { NEEDS_APPROVAL } from './message';
import { startModelServer } from './server';

const KEY = 'sk-ant-api03-scripted-model-000000000000000000';

export const startClaude: StartScriptedCli = async (home, folders) => {
  const trusted = await Promise.all(folders.map((folder) => realpath(folder)));
  const config = {
    hasCompletedOnboarding: true,
    customApiKeyResponses: { approved: [KEY.slice(-20)], rejected: [] },
    projects: Object.fromEntries(trusted.map((folder) => [folder, { hasTrustDialogAccepted: true }])),
  };
  // The script, not the command, decides whether the permission dialog opens.
  const settings = { permissions: { allow: ['Bash'], ask: [`Bash(description:${NEEDS_APPROVAL})`] } };
  const scratch = join(home, '.claude', 'tmp');
  await mkdir(scratch, { recursive: true, mode: 0o700 });
  await writeFile(join(home, '.claude.json'), JSON.stringify(config));
  await writeFile(join(home, '.claude', 'settings.json'), JSON.stringify(settings));

  const { url, ...server } = await startModelServer();
  return {
    ...server,
    kind: 'claude',
    env: {
      ANTHROPIC_BASE_URL: url,
      ANTHROPIC_API_KEY: KEY,
      CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1',
      CLAUDE_CODE_MAX_RETRIES: '0',
      CLAUDE_CODE_TMPDIR: scratch,
    },
    // The default mode has the provider judge each command, which a scripted model cannot do.
    args: ['--permission-mode', 'manual'],
  };
};

/** Variables that sign Claude Code in to a made-up subscription, and let it probe its quota as it starts. */
export function subscription({ env }: { env: Record<string, string> }): Record<string, string> {
  return {
    ANTHROPIC_API_KEY: '',
    CLAUDE_CODE_OAUTH_TOKEN: 'sk-ant-oat01-made-up',
    CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '',
    DISABLE_AUTOUPDATER: '1',
    DISABLE_TELEMETRY: '1',
    // Whatever else it asks for ends at the scripted server, which tunnels nothing.
    HTTPS_PROXY: env.ANTHROPIC_BASE_URL,
    NO_PROXY: '127.0.0.1',
  };
}
