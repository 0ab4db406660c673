import { z } from 'zod';
import { readJsonLines } from '../../machines/json-lines';
import type { LaunchRequest } from '../adapter';
import { parseArguments } from './arguments';

const SKIP_PERMISSIONS = '--dangerously-skip-permissions';
const MODEL_COMMAND = '<command-name>/model</command-name>';

const modeLine = z.object({ type: z.literal('permission-mode'), permissionMode: z.string().regex(/^\w+$/) });
const modelLine = z.object({
  timestamp: z.string().transform(Date.parse),
  message: z.object({ content: z.string().startsWith(MODEL_COMMAND) }),
});

/** `args`, changed so that an agent comes back in the permission mode and with the model that its user left it in. */
export async function withKeptChoices({ machine, resume, left }: LaunchRequest, args: string[]): Promise<string[]> {
  const path = resume?.transcript;
  // What was chosen in a conversation before this agent took it up does not override the agent's arguments.
  if (!path || !left || ((await machine.stat(path))?.modifiedAt ?? 0) < left.since) return args;
  const kept = new Map<string, string>();
  await readJsonLines(machine, path, {
    markers: ['"permission-mode"', MODEL_COMMAND],
    record(record) {
      const mode = modeLine.safeParse(record).data?.permissionMode;
      if (mode) kept.set('--permission-mode', mode);
      const chosenAt = modelLine.safeParse(record).data?.timestamp;
      if (chosenAt && chosenAt >= left.since && left.model) kept.set('--model', left.model);
    },
  });
  const others = parseArguments(args).flatMap(({ option, words }) => {
    // The switch would beat the mode. Its weaker form still lets the user go back to skipping permissions.
    if (option === SKIP_PERMISSIONS && kept.has('--permission-mode')) return '--allow-dangerously-skip-permissions';
    return kept.has(option ?? '') ? [] : words;
  });
  return [...[...kept].flat(), ...others];
}
