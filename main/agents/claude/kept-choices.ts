import { z } from 'zod';
import { readJsonLines } from '../../machines/json-lines';
import type { LaunchRequest } from '../adapter';
import { parseArguments } from './arguments';

const SKIP_PERMISSIONS = '--dangerously-skip-permissions';
const MODEL_COMMAND = '<command-name>/model</command-name>';

const dated = z.object({ timestamp: z.string().transform(Date.parse) });
/** Each prompt names the mode. So do undated lines, which the CLI writes now and then, and as it exits. */
const modeLine = z.object({ type: z.enum(['user', 'permission-mode']), permissionMode: z.string().regex(/^\w+$/) });
const modelLine = z.object({ message: z.object({ content: z.string().startsWith(MODEL_COMMAND) }) });

/** `args`, changed so that an agent comes back in the permission mode and with the model that its user left it in. */
export async function withKeptChoices({ machine, resume, left }: LaunchRequest, args: string[]): Promise<string[]> {
  const path = resume?.transcript;
  if (!path || !left || ((await machine.stat(path))?.modifiedAt ?? 0) < left.since) return args;
  const kept = new Map<string, string>();
  let reached = 0;
  await readJsonLines(machine, path, {
    markers: ['"permissionMode"', MODEL_COMMAND],
    record(record) {
      reached = dated.safeParse(record).data?.timestamp || reached;
      // What was chosen in a conversation before this agent took it up does not override the agent's arguments.
      if (reached < left.since) return;
      const mode = modeLine.safeParse(record).data?.permissionMode;
      if (mode) kept.set('--permission-mode', mode);
      if (left.model && modelLine.safeParse(record).success) kept.set('--model', left.model);
    },
  });
  const others = parseArguments(args).flatMap(({ option, words }) => {
    // The switch would beat the mode. Its weaker form still lets the user go back to skipping permissions.
    if (option === SKIP_PERMISSIONS && kept.has('--permission-mode')) return '--allow-dangerously-skip-permissions';
    return kept.has(option ?? '') ? [] : words;
  });
  return [...[...kept].flat(), ...others];
}
