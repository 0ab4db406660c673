import { z } from 'zod';
import type { Adapter, Brakes, LaunchPlan, LaunchRequest } from '../adapter';
import { hookCommand } from '../shared/launch/hook-command';
import { pluginPath } from '../shared/launch/plugin-bridge';
import { withoutOpeners } from '../shared/launch/without-openers';
import { pathsOf } from '../shared/records/paths';
import { configFolder, findTranscript, readSettings } from './config';
import { entries } from './entries';
import { observe } from './observer';
import { readInputBox } from './screen';

const GRAMMAR = {
  switches: `-c --continue -r --resume --no-session -nt --no-tools -nbt --no-builtin-tools -ne --no-extensions -ns
    --no-skills -np --no-prompt-templates --no-themes -nc --no-context-files --verbose --offline`.split(/\s+/),
  openers: '-c --continue -r --resume --session --fork'.split(' '),
};

const prompt = z.object({ text: z.string() }).catch({ text: '' });

/** The extension runs the hooks, and acts on what they print. */
const brakes: Brakes = {
  read: async (_machine, checkpoint, payload) =>
    checkpoint === 'step' ? { kind: 'step' } : { kind: 'prompt', text: prompt.parse(payload).text, kept: false },
  stop: (_checkpoint, stop) => JSON.stringify({ stop }),
  addContext: (context) => JSON.stringify({ context }),
};

async function prepare(request: LaunchRequest): Promise<LaunchPlan> {
  const { machine, folder, args, resume, relaunch } = request;
  const hooks = { prompt: hookCommand(machine.platform, 'prompt'), step: hookCommand(machine.platform, 'step') };
  await machine.write(pathsOf(request).join(folder, 'hooks.json'), JSON.stringify(hooks));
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
    'It compacts only between turns.',
    'A message from Bellows is always a prompt: type its commands, skills and templates in the terminal.',
  ],
  parentVariables: /^PI_CODING_AGENT$/,
  choices: async (place) =>
    (await readSettings(place)).compacts ? {} : { 'compaction.auto': { text: 'off', origin: 'compaction.enabled' } },
  prepare,
  observe,
  typing: { readInputBox },
  brakes,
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
