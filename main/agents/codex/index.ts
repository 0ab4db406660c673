import type { Adapter } from '../adapter';
import { accounts } from './accounts';
import { brakes } from './brakes';
import { commands } from './commands';
import { readChoices } from './config';
import { entries } from './entries';
import { prepareLaunch } from './launch';
import { ownMcpServers } from './mcp';
import { observe } from './observer';
import { recentConversations } from './recent';
import { findTranscript } from './rollout-files';
import { typing } from './typing';

export const codex: Adapter = {
  kind: 'codex',
  title: 'Codex',
  installHint: 'npm install -g @openai/codex',
  ranAgainst: '0.177.4',
  capabilities: { state: true, context: true, spend: true, compaction: true, resume: true, midTurn: true, mcp: true },
  parentVariables: /^CODEX_(THREAD_ID|SESSION_ID|CI|SANDBOX(_NETWORK_DISABLED)?|MANAGED_(BY_\w+|PACKAGE_ROOT))$/,
  choices: readChoices,
  prepare: prepareLaunch,
  observe,
  typing,
  brakes,
  entries,
  commands,
  accounts,
  findTranscript,
  recentConversations,
  ownMcpServers,
};
