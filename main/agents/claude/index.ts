import type { Adapter } from '../adapter';
import { accounts } from './accounts';
import { brakes } from './brakes';
import { choices } from './choices';
import { findTranscript, recentConversations } from './conversations';
import { prepare } from './launch';
import { observe } from './observer';
import { typing } from './typing';

export const claude: Adapter = {
  kind: 'claude',
  title: 'Claude Code',
  installHint: 'npm install -g @anthropic-ai/claude-code',
  capabilities: { state: true, context: true, spend: true, compaction: true, resume: true },
  parentVariables:
    /^(CLAUDECODE|AI_AGENT|CLAUDE_(PID|EFFORT|PROJECT_DIR|ENV_FILE)|CLAUDE_CODE_(CHILD_SESSION|SESSION_ID|ENTRYPOINT|MESSAGING_.*))$/,
  choices,
  prepare,
  observe,
  typing,
  brakes,
  accounts,
  findTranscript,
  recentConversations,
};
