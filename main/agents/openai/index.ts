import { randomUUID } from 'node:crypto';
import { listCommands } from '../../conversation/user-commands';
import type { Adapter } from '../adapter';
import { accessOf } from './access';
import { readChoices } from './arguments';
import { findTranscript, recentConversations } from './conversations';
import { entries } from './entries';

const COMMANDS = {
  retry: 'Take up a turn that failed or was stopped',
};

/** The built-in chat, on the Responses API. */
export const openai: Adapter = {
  kind: 'openai',
  title: 'OpenAI chat',
  installHint: 'bellows chat key < key.txt',
  ranAgainst: 'a scripted server',
  capabilities: { state: true, context: true, spend: true, compaction: true, resume: true, midTurn: true, chat: true },
  caveats: ["It needs an API key, and only reads files. It has not been run against OpenAI's own service."],
  choices: async (_place, args) => readChoices(args),
  prepare: async ({ resume, threshold }) => ({
    args: [],
    env: {},
    midTurnAt: threshold,
    hooks: false,
    conversation: resume ? undefined : randomUUID(),
    limitations: [],
  }),
  chat: {
    check: accessOf,
    // The SDK is large, and most users never start a chat.
    open: async (host) => (await import('./open')).openChat(host),
  },
  // Everything goes by its routes, and there is no input box to be in the way.
  typing: { readInputBox: () => 'empty' },
  entries,
  commands: () => listCommands(COMMANDS),
  findTranscript,
  recentConversations,
};
