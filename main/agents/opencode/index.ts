import type { Adapter } from '../adapter';
import { pluginBrakes } from '../shared/launch/plugin-bridge';
import { choices, dataHome, variableName } from './config';
import { exportCopy } from './copy';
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
    capabilities: { state: true, context: true, spend: true, compaction: true, midTurn: true, resume: true, mcp: true },
    caveats: [
      `${title} does not record the tokens of titles, or of a request whose tool is interrupted, so spend leaves them out.`,
      'A request is counted once its tools have finished.',
      'It serves on a loopback port, with a password that is new for each launch, unless you give it --port or --hostname.',
      'Its own slash commands are sent as text: type them in the terminal.',
      'An account is a folder given as XDG_DATA_HOME, which the commands that the agent runs inherit.',
    ],
    parentVariables: new RegExp(`^${variableName(kind, 'PID')}$`),
    // What its plugin notes for the client. With a server of the user's own, the password there outlasts the launch.
    secretFiles: ['server.json'],
    choices: (place) => choices(kind, place),
    prepare: (request) => prepare(kind, request),
    observe: (observation) => observe(kind, observation),
    typing: { readInputBox },
    brakes: pluginBrakes,
    entries,
    besideTranscript: (place, transcript) => exportCopy(kind, place, transcript),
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
