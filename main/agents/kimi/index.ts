import type { Adapter } from '../adapter';
import { HOOKLESS, HOOKLESS_CAVEAT } from '../shared/launch/hookless';
import { mcpServersJson, ownServersIn } from '../shared/launch/own-mcp-servers';
import { withoutOpeners } from '../shared/launch/without-openers';
import { entries } from './entries';
import { besideTranscript, CONVERSATIONS, findTranscript, kimiPath } from './locations';
import { LIMIT_VARIABLE, midTurnLimit } from './mid-turn';
import { observe } from './observer';
import { typing } from './typing';

const SWITCHES = ['-c', '--continue', '-y', '--yolo', '--auto', '--plan'];
const OPENERS = ['-c', '--continue', '-S', '--session'];
/** A conversation keeps its profile, and Kimi refuses to resume one with another. */
const PROFILES = ['--agent', '--agent-file'];

export const kimi: Adapter = {
  kind: 'kimi',
  title: 'Kimi Code',
  installHint: 'npm install -g @moonshot-ai/kimi-code',
  ranAgainst: '2.11.1',
  capabilities: {
    state: true,
    context: true,
    spend: true,
    compaction: true,
    resume: true,
    instructions: true,
    midTurn: true,
  },
  caveats: [
    'Its mid-turn limit is a share of the window, a half at least, which Bellows sets for the smallest of your models, so a larger one reaches it later.',
    "It reads MCP servers only from your own and the project's files, so Bellows can give it none.",
    HOOKLESS_CAVEAT,
    'A cap does not stop a subagent that runs in the background.',
    'When it asks what to do about an expired cache, a queued message waits for your answer; cache_expiry_hint in its tui.toml turns that question off.',
    'Turns that /undo took back still show in the conversation view and in a carry-over.',
  ],
  parentVariables: /^KIMI_CODE_SESSION_ID$/,
  async prepare(request) {
    const { args, resume, relaunch } = request;
    const limit = await midTurnLimit(request);
    const openers = resume ? [...OPENERS, ...PROFILES] : OPENERS;
    const own = relaunch || resume ? withoutOpeners(args, { switches: SWITCHES, openers }) : args;
    return {
      args: resume ? ['--session', resume.id, ...own] : own,
      // tmux would answer the query that ends Kimi's wait for status support before Bellows could offer it.
      env: {
        PI_PROGRAM_STATUS: '1',
        KIMI_CODE_SESSION_LOCK: '1',
        ...(limit && { [LIMIT_VARIABLE]: String(limit.share) }),
      },
      ...HOOKLESS,
      midTurnAt: limit?.at ?? null,
    };
  },
  observe,
  typing,
  entries,
  findTranscript,
  besideTranscript,
  ownMcpServers: ownServersIn(mcpServersJson, (place) => [kimiPath(place, 'mcp.json')], ['.kimi-code/mcp.json']),
  accounts: {
    folderVariable: 'KIMI_CODE_HOME',
    folder: kimiPath,
    conversationFolders: [CONVERSATIONS],
    loginVariables: /^KIMI_(API_KEY|(CODE_)?BASE_URL|MODEL_(NAME|API_KEY|BASE_URL|PROVIDER_TYPE))$/i,
    login: ['login'],
    presets: [],
  },
};
