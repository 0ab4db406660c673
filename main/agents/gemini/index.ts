import type { Adapter } from '../adapter';
import { HOOKLESS_CAVEAT } from '../shared/launch/hookless';
import { ownServersIn } from '../shared/launch/own-mcp-servers';
import { commands } from './commands';
import { findTranscript, prepare } from './launch';
import { geminiHome, geminiPath } from './locations';
import { observe } from './observer';
import { geminiSettings } from './own-servers';
import { entries } from './records';
import { typing } from './screen';

export const gemini: Adapter = {
  kind: 'gemini',
  title: 'Gemini CLI',
  installHint: 'npm install -g @google/gemini-cli',
  ranAgainst: '0.72.0',
  capabilities: { state: true, context: true, spend: true, compaction: true, resume: true },
  caveats: [
    "Gemini's transcripts lack the tokens of compactions and of helper requests, such as choosing a model, so spend leaves them out.",
    'Its own limit cannot be set for one launch, so Bellows compacts it only between turns.',
    HOOKLESS_CAVEAT,
    'After /clear or /resume, the meter follows at the next prompt that no other agent in that folder was also sent.',
  ],
  parentVariables: /^GEMINI_(CLI|CLI_NO_RELAUNCH|SESSION_ID)$/,
  prepare,
  observe,
  typing,
  entries,
  commands,
  findTranscript,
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
