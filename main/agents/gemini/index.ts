import type { Adapter } from '../adapter';
import { ownServersIn } from '../shared/launch/own-mcp-servers';
import { commands } from './commands';
import { brakes } from './hooks';
import { findTranscript, prepare } from './launch';
import { geminiHome, geminiPath, storedConversations } from './locations';
import { observe } from './observer';
import { geminiSettings } from './own-servers';
import { recentOf } from './recent';
import { entries } from './records';
import { typing } from './screen';

export const gemini: Adapter = {
  kind: 'gemini',
  title: 'Gemini CLI',
  installHint: 'npm install -g @google/gemini-cli',
  ranAgainst: '0.72.0',
  capabilities: { state: true, context: true, spend: true, compaction: true, resume: true, midTurn: true, mcp: true },
  caveats: [
    'Bellows loads a script into its process for each launch, and installs nothing.',
    'In its sandbox that script does not run, so it has no hooks, MCP servers or mid-turn limit from Bellows, and spend leaves out compactions and helper requests.',
    'It starts MCP servers only in a folder that you have told it to trust.',
    'After /clear or /resume, the meter follows at the next prompt that no other agent in that folder was also sent.',
  ],
  parentVariables: /^GEMINI_(CLI|CLI_NO_RELAUNCH|SESSION_ID)$/,
  prepare,
  observe,
  typing,
  brakes,
  entries,
  commands,
  findTranscript,
  recentConversations: async (place, limit) =>
    recentOf(place.machine, entries, await storedConversations(place), limit),
  ownMcpServers: ownServersIn(geminiSettings, (place) => [geminiPath(place, 'settings.json')], [
    '.gemini/settings.json',
  ]),
  accounts: {
    folderVariable: 'GEMINI_CLI_HOME',
    folder: geminiHome,
    conversationFolders: ['.gemini/tmp'],
    loginVariables:
      /^(GEMINI_API_KEY|GOOGLE_(API_KEY|APPLICATION_CREDENTIALS|CLOUD_ACCESS_TOKEN|GENAI_USE_\w+|\w+_BASE_URL))$/i,
    // It asks at its first start.
    login: [],
    presets: [],
  },
};
