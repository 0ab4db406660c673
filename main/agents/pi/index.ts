import type { Adapter, LaunchPlan, LaunchRequest } from '../adapter';
import { pluginBrakes, pluginPath, writeHooks } from '../shared/launch/plugin-bridge';
import { withoutOpeners } from '../shared/launch/without-openers';
import { configFolder, findTranscript, readSettings } from './config';
import { entries } from './entries';
import { observe } from './observer';
import { readInputBox } from './screen';

const GRAMMAR = {
  switches: `-c --continue -r --resume --no-session -nt --no-tools -nbt --no-builtin-tools -ne --no-extensions -ns
    --no-skills -np --no-prompt-templates --no-themes -nc --no-context-files --verbose --offline`.split(/\s+/),
  openers: '-c --continue -r --resume --session --fork'.split(' '),
};

async function prepare(request: LaunchRequest): Promise<LaunchPlan> {
  const { args, resume, relaunch } = request;
  await writeHooks(request);
  const own = relaunch || resume ? withoutOpeners(args, GRAMMAR) : args;
  const resuming = resume?.transcript ? ['--session', resume.transcript] : [];
  return {
    args: ['--extension', pluginPath(request, 'pi-extension.mjs'), ...resuming, ...own],
    env: {},
    midTurnAt: null,
    hooks: true,
    limitations: [],
  };
}

export const pi: Adapter = {
  kind: 'pi',
  title: 'pi',
  installHint: 'npm install -g @mariozechner/pi-coding-agent',
  ranAgainst: '0.73.1',
  capabilities: { state: true, context: true, spend: true, compaction: true, resume: true, instructions: true },
  caveats: [
    'pi does not record the tokens of compactions or branch summaries, so spend leaves them out.',
    'Spend also leaves out subagents that an extension runs.',
    'It looks at its own limit only once a turn has ended, so it compacts only between turns.',
    'It has no MCP client.',
    'A message from Bellows is always a prompt: type its commands, skills and templates in the terminal.',
  ],
  parentVariables: /^PI_CODING_AGENT$/,
  choices: async (place) =>
    (await readSettings(place)).compacts ? {} : { 'compaction.auto': { text: 'off', origin: 'compaction.enabled' } },
  prepare,
  observe,
  typing: { readInputBox },
  brakes: pluginBrakes,
  entries,
  findTranscript,
  accounts: {
    folderVariable: 'PI_CODING_AGENT_DIR',
    folder: configFolder,
    conversationFolders: ['sessions'],
    // A key in the folder's own login outranks one in the environment.
    loginVariables: /^PI_CODING_AGENT_SESSION_DIR$/i,
    // It signs in with /login, at its prompt.
    login: [],
    presets: [],
  },
};
