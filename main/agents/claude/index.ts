import type { Adapter } from '../adapter';
import { accounts } from './accounts';
import { besideTranscript } from './beside-transcript';
import { brakes } from './brakes';
import { choices } from './choices';
import { commands } from './commands';
import { findTranscript, recentConversations } from './conversations';
import { entries } from './entries';
import { prepare } from './launch';
import { ownMcpServers } from './mcp';
import { observe } from './observer';
import { typing } from './typing';

export const claude: Adapter = {
  kind: 'claude',
  title: 'Claude Code',
  installHint: 'npm install -g @anthropic-ai/claude-code',
  ranAgainst: '2.1.358',
  capabilities: {
    state: true,
    context: true,
    spend: true,
    compaction: true,
    resume: true,
    instructions: true,
    hourCache: true,
    midTurn: true,
    mcp: true,
  },
  parentVariables:
    /^(CLAUDECODE|AI_AGENT|CLAUDE_(PID|EFFORT|PROJECT_DIR|ENV_FILE)|CLAUDE_CODE_(CHILD_SESSION|SESSION_ID|ENTRYPOINT|MESSAGING_.*))$/,
  choices,
  prepare,
  observe,
  typing,
  brakes,
  entries,
  commands,
  besideTranscript,
  accounts,
  findTranscript,
  recentConversations,
  ownMcpServers,
};
