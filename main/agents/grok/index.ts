import type { Adapter } from '../adapter';
import { HOOKLESS, HOOKLESS_CAVEAT } from '../shared/launch/hookless';
import { withoutOpeners } from '../shared/launch/without-openers';
import { siblingsOf } from '../shared/records/paths';
import { findTranscript, grokPath } from './locations';
import { observe } from './observer';
import { typing } from './screen';
import { entries } from './updates';

const GRAMMAR = {
  switches: `--always-approve -c --continue --debug --disable-web-search --fork-session --fullscreen --minimal
    --no-alt-screen --no-plan --no-subagents --oauth --restore-code --verbatim`.split(/\s+/),
  openers:
    '-c --continue -r --resume -s --session-id --fork-session --restore-code -w --worktree --worktree-ref --ref'.split(
      ' ',
    ),
};

export const grok: Adapter = {
  kind: 'grok',
  title: 'Grok Build',
  installHint: 'npm install -g @xai-official/grok',
  ranAgainst: '1.0.41',
  capabilities: { state: true, context: true, spend: true, compaction: true, resume: true, instructions: true },
  caveats: [
    'Grok does not record the tokens of compactions, titles, recaps or suggestions, so spend leaves them out.',
    'Its own limit is a share of the window of whichever model is chosen, so Bellows compacts it only between turns.',
    HOOKLESS_CAVEAT,
    'After you switch back to a conversation that is still open in Grok, the meter follows at the next prompt.',
    'Its state is read from the standard screen; with --minimal, Bellows may type nothing for you.',
  ],
  parentVariables: /^GROK_SESSION_ID$/,
  async prepare({ args, resume, relaunch }) {
    const own = relaunch || resume ? withoutOpeners(args, GRAMMAR) : args;
    return {
      args: resume ? ['--resume', resume.id, ...own] : own,
      env: {},
      ...HOOKLESS,
    };
  },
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
