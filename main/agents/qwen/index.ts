import type { Adapter } from '../adapter';
import { geminiSettings } from '../gemini/own-servers';
import { recentOf } from '../gemini/recent';
import { ownServersIn } from '../shared/launch/own-mcp-servers';
import { commands } from './commands';
import { brakes } from './hooks';
import { typing } from './input';
import { prepare } from './launch';
import { qwenPath, storedConversations, transcriptPath } from './locations';
import { observe } from './observer';
import { entries } from './records';
import { readSettings, runtimeFolder } from './settings';

export const qwen: Adapter = {
  kind: 'qwen',
  title: 'Qwen Code',
  installHint: 'npm install -g @qwen-code/qwen-code',
  ranAgainst: '0.24.4',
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
    'Qwen does not record the tokens of its follow-up suggestions, so spend leaves them out.',
    'Its own limit is a share of the window, so Bellows sets it only when all your models have the same known window and you have not set context.autoCompactThreshold.',
    'At a cap, a running subagent is refused its tools, but ends only when it gives up.',
    'Where its shell is not Bash, as on Windows, its commands inherit the secrets of the MCP servers that Bellows gives it.',
  ],
  parentVariables: /^QWEN_CODE(_(SESSION_ID|AGENT_ID|PROMPT_ID|PROJECT_DIR|NO_RELAUNCH|LAUNCHER_PID))?$/,
  prepare,
  observe,
  typing,
  brakes,
  entries,
  commands,
  async findTranscript(place, { id }) {
    const path = transcriptPath(place, runtimeFolder(await readSettings(place)), place.cwd, id);
    return (await place.machine.stat(path)) && path;
  },
  async recentConversations(place, limit) {
    const stored = await storedConversations(place, runtimeFolder(await readSettings(place)));
    return recentOf(place.machine, entries, stored, limit);
  },
  ownMcpServers: ownServersIn(geminiSettings, (place) => [qwenPath(place, 'settings.json')], ['.qwen/settings.json']),
  accounts: {
    folderVariable: 'QWEN_HOME',
    folder: (place) => qwenPath(place),
    conversationFolders: ['projects'],
    loginVariables: /^((OPENAI|ANTHROPIC|GEMINI|GOOGLE|DASHSCOPE|BAILIAN_CODING_PLAN)_(API_KEY|BASE_URL))$/i,
    // It asks at its first start.
    login: [],
    presets: [],
  },
};
