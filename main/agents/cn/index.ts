import type { Adapter } from '../adapter';
import { entries } from './history';
import { besideTranscript, continuePath, findTranscript, prepare } from './launch';
import { observe } from './observer';
import { typing } from './screen';

export const cn: Adapter = {
  kind: 'cn',
  title: 'Continue',
  installHint: 'npm install -g @continuedev/cli',
  ranAgainst: '1.5.47',
  capabilities: { state: true, context: true, spend: true, compaction: true, resume: true, mcp: true },
  caveats: [
    'Continue reports neither its window nor its size after a compaction, and after /clear the meter follows at the next prompt.',
    'Its only limit is the window, and a smaller one would drop the newest messages from a summary, so Bellows compacts it only between turns.',
    'It ends a call of an MCP tool after a minute, and of two tools with one name it calls only the first.',
    'It runs no hooks, so a cap stops it with an interrupt, and only while Bellows runs.',
    'It does not update itself in Bellows. After /update, restart the agent.',
  ],
  prepare,
  observe,
  typing,
  entries,
  findTranscript,
  besideTranscript,
  accounts: {
    folderVariable: 'CONTINUE_GLOBAL_DIR',
    folder: continuePath,
    conversationFolders: ['sessions'],
    loginVariables: /^(CONTINUE_API_(KEY|BASE)|ANTHROPIC_API_KEY)$/i,
    // It has no command for this, and asks for a key when it first starts.
    login: [],
    presets: [],
  },
};
