import type { Adapter } from '../adapter';
import { HOOKLESS_CAVEAT } from '../shared/launch/hookless';
import { prepare } from './launch';
import { besideTranscript, clinePath, findTranscript } from './locations';
import { entries } from './messages';
import { observe } from './observer';
import { typing } from './screen';

export const cline: Adapter = {
  kind: 'cline',
  title: 'Cline',
  installHint: 'npm install -g cline',
  ranAgainst: '3.0.76',
  capabilities: { state: true, context: true, spend: true, compaction: true, resume: true, mcp: true },
  caveats: [
    'Cline records neither its window nor its size after a compaction, and after /clear or /history the meter follows at the next prompt.',
    'Its own limit is a fixed share of the window, which only its saved settings can change, so Bellows compacts it only between turns.',
    HOOKLESS_CAVEAT,
    "Each agent runs in Cline's sandbox mode on its usual data folder, so its hub is not used, nor a variable that moves a part of that folder.",
    'With MCP servers from Bellows, its /mcp names a stand-in for your settings file: edit your own, or run cline mcp outside the agent.',
    'After some of its dialogs the input box has no focus, and messages wait until you click it.',
  ],
  parentVariables: /^CLINE_(SANDBOX(_DATA_DIR)?|WRAPPER_PATH)$/,
  prepare,
  observe,
  typing,
  entries,
  findTranscript,
  besideTranscript,
  accounts: {
    folderVariable: 'CLINE_DIR',
    folder: clinePath,
    conversationFolders: ['data/sessions'],
    loginVariables: /^(CLINE_(DATA_DIR|API_KEY|API_BASE_URL)|(ANTHROPIC|OPENAI|OPENROUTER|AI_GATEWAY|V0)_API_KEY)$/i,
    login: ['auth'],
    presets: [],
  },
};
