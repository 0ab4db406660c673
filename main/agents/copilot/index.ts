import { join } from 'node:path';
import type { Adapter } from '../adapter';
import { mcpServersJson, ownServersIn } from '../shared/launch/own-mcp-servers';
import { siblingsOf } from '../shared/records/paths';
import { entries } from './entries';
import { brakes } from './hooks';
import { prepare } from './launch';
import { CONVERSATIONS, copilotHome, findTranscript } from './locations';
import { GIVEN_FILE } from './mcp';
import { observe } from './observer';
import { typing } from './screen';

export const copilot: Adapter = {
  kind: 'copilot',
  title: 'GitHub Copilot CLI',
  installHint: 'npm install -g @github/copilot',
  ranAgainst: '1.0.102',
  capabilities: {
    state: true,
    context: true,
    spend: true,
    compaction: true,
    resume: true,
    instructions: true,
    midTurn: true,
    mcp: true,
  },
  caveats: [
    'Its own limit is a share of the window, which is known at launch only with your own provider and COPILOT_PROVIDER_MAX_PROMPT_TOKENS, so otherwise Bellows compacts it only between turns.',
    'While Bellows is not running, a cap stops it at its next prompt, command or edit, and not at a read.',
    'A cap that is reached during a turn stops its subagents too.',
    'Its debug log goes to a folder that is removed when it exits, unless you pass --log-dir.',
    'The secrets of MCP servers are in an owner-only file until it has started, so after its own /restart those servers are missing until Bellows restarts it.',
    'After /rewind, the meter keeps the old size until the next reply.',
  ],
  parentVariables: /^COPILOT_(AGENT|DETACHED_PARENT)_SESSION_ID$/,
  secretFiles: [GIVEN_FILE],
  prepare,
  observe,
  typing,
  brakes,
  entries,
  findTranscript,
  besideTranscript: siblingsOf,
  ownMcpServers: ownServersIn(mcpServersJson, (place) => [join(copilotHome(place), 'mcp-config.json')], []),
  accounts: {
    folderVariable: 'COPILOT_HOME',
    folder: copilotHome,
    conversationFolders: [CONVERSATIONS],
    loginVariables: /^(COPILOT_(GITHUB_TOKEN|OFFLINE|PROVIDER_\w+)|GH_TOKEN|GITHUB_TOKEN)$/i,
    login: ['login'],
    presets: [],
  },
};
