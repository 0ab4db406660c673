import type { Adapter } from '../adapter';
import { HOOKLESS_CAVEAT } from '../shared/launch/hookless';
import { siblingsOf } from '../shared/records/paths';
import { prepare } from './launch';
import { findTranscript, grokPath } from './locations';
import { observe } from './observer';
import { typing } from './screen';
import { entries } from './updates';

export const grok: Adapter = {
  kind: 'grok',
  title: 'Grok Build',
  installHint: 'npm install -g @xai-official/grok',
  ranAgainst: '1.0.41',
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
    'Grok does not record the tokens of compactions, titles, recaps or suggestions, so spend leaves them out.',
    'Its mid-turn limit is a share of the window, which Bellows sets for the smallest of your models, so a larger one reaches it later.',
    "MCP servers from Bellows come in an agent definition, which lacks the default one's advice to check work in a browser, and is left out if you choose your own or pass --no-plan.",
    HOOKLESS_CAVEAT,
    'After you switch back to a conversation that is still open in Grok, the meter follows at the next prompt.',
    'Its state is read from the standard screen; with --minimal, Bellows may type nothing for you.',
  ],
  parentVariables: /^GROK_SESSION_ID$/,
  prepare,
  relaysMcpHeaders: true,
  observe,
  typing,
  entries,
  findTranscript,
  besideTranscript: siblingsOf,
  accounts: {
    folderVariable: 'GROK_HOME',
    folder: grokPath,
    conversationFolders: ['sessions'],
    loginVariables: /^(XAI_API_KEY|GROK_(CODE_XAI_API_KEY|DEPLOYMENT_KEY|AUTH(_\w+)?|\w+_BASE_URL))$/i,
    login: ['login'],
    presets: [],
  },
};
