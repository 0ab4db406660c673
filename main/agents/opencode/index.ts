import type { Adapter } from '../adapter';
import { choices, dataHome, variableName } from './config';
import { entries } from './entries';
import { readInputBox } from './input-box';
import { findTranscript, prepare } from './launch';
import { observe } from './observer';
import { ownMcpServers } from './own-servers';

/** For OpenCode, or a fork of it. */
export function openCodeAdapter(names: Pick<Adapter, 'kind' | 'title' | 'installHint' | 'ranAgainst'>): Adapter {
  const { kind, title } = names;
  return {
    ...names,
    capabilities: { state: true, context: true, spend: true, compaction: true, resume: true, mcp: true },
    caveats: [
      `${title} does not record the tokens of titles, or of a request whose tool is interrupted, so spend leaves them out.`,
      'A request is counted once its tools have finished.',
      'Its own limit is set per model, and makes it prompt itself after a finished turn, so Bellows compacts it only between turns.',
      'Its own slash commands are sent as text: type them in the terminal.',
      'A cap stops it with an interrupt, and only while Bellows runs.',
      'An account is a folder given as XDG_DATA_HOME, which the commands that the agent runs inherit.',
      'Those commands can also read the secrets of the MCP servers that Bellows gives it.',
    ],
    parentVariables: new RegExp(`^${variableName(kind, 'PID')}$`),
    choices: (place) => choices(kind, place),
    prepare: (request) => prepare(kind, request),
    observe,
    typing: { readInputBox },
    entries,
    findTranscript: (place, conversation) => findTranscript(kind, place, conversation),
    ownMcpServers: ownMcpServers(kind),
    accounts: {
      folderVariable: 'XDG_DATA_HOME',
      folder: dataHome,
      conversationFolders: [kind],
      loginVariables: new RegExp(`^${variableName(kind, '(API_KEY|AUTH_CONTENT|DB)')}$`, 'i'),
      login: ['auth', 'login'],
      presets: [],
    },
  };
}

export const opencode = openCodeAdapter({
  kind: 'opencode',
  title: 'OpenCode',
  installHint: 'npm install -g opencode-ai',
  ranAgainst: '1.19.5',
});
