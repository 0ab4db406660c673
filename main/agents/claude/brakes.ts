import { setTimeout as sleep } from 'node:timers/promises';
import { z } from 'zod';
import { cutMiddle } from '../../../app/carry-over/message';
import type { Machine } from '../../machines/machine';
import { basename, dirname, join } from '../../machines/paths';
import type { Brakes } from '../adapter';
import { addedContext } from '../shared/launch/added-context';
import { CONVERSATION_ID } from '../shared/records/paths';
import { TRANSCRIPT_SUFFIX } from './locations';

/** The CLI writes its transcript in batches, up to about 130 ms after a reply. */
const WRITTEN_WITHIN = 2000;
const LOOK_EVERY = 15;
/** A reply and the results of its tools, which are cut short long before this. */
const TAIL_BYTES = 4 * 1024 * 1024;

/** Of a hook's longer context, the model is shown only the start. */
const MAX_CONTEXT_CHARS = 10_000;

const promptHook = z.object({ prompt: z.string() });
const stepHook = z.object({
  transcript_path: z.string(),
  agent_id: z.string().regex(CONVERSATION_ID).optional(),
  tool_calls: z.array(z.object({ tool_use_id: z.string() })),
});

export const brakes: Brakes = {
  addContext: (text) => addedContext(cutMiddle(text, MAX_CONTEXT_CHARS)),
  stop: (checkpoint, reason) =>
    JSON.stringify(checkpoint === 'prompt' ? { decision: 'block', reason } : { continue: false, stopReason: reason }),

  async read(machine, checkpoint, payload) {
    if (checkpoint === 'prompt') {
      const text = promptHook.safeParse(payload).data?.prompt ?? '';
      // The CLI puts a refused prompt back in the input box, but would drop a background task's result.
      return text.startsWith('<task-notification>') ? { kind: 'background' } : { kind: 'prompt', text, kept: true };
    }
    const { data } = stepHook.safeParse(payload);
    if (!data) return { kind: 'step' };
    const { transcript_path: main, agent_id: subagent, tool_calls: calls } = data;
    const find = async (): Promise<string | null> => (subagent ? subagentTranscript(machine, main, subagent) : main);
    await written(machine, find, calls.at(-1)?.tool_use_id ?? '');
    return { kind: subagent ? 'background' : 'step' };
  },
};

/** Null until it is written. A workflow's subagents are in a folder for each run, which the hook does not name. */
async function subagentTranscript(machine: Machine, main: string, id: string): Promise<string | null> {
  const folder = join(dirname(main), basename(main, TRANSCRIPT_SUFFIX), 'subagents');
  const runs = (await machine.list(join(folder, 'workflows'))).map((run) => join(folder, 'workflows', run));
  const paths = [folder, ...runs].map((each) => join(each, `agent-${id}${TRANSCRIPT_SUFFIX}`));
  const found = await Promise.all(paths.map((path) => machine.stat(path)));
  return paths.find((_path, index) => found[index]) ?? null;
}

/** With quick tools the hook runs before the reply that called them is on disk, and so before it can be counted. */
async function written(machine: Machine, find: () => Promise<string | null>, toolCall: string): Promise<void> {
  let transcript: string | null = null;
  let searched = 0;
  for (let waited = 0; waited < WRITTEN_WITHIN; waited += LOOK_EVERY) {
    transcript ??= await find();
    if (transcript) {
      const size = (await machine.stat(transcript))?.size ?? 0;
      const from = Math.max(0, size - TAIL_BYTES, searched - toolCall.length);
      if (size > searched && (await machine.read(transcript, from, size - from))?.includes(toolCall)) return;
      searched = size;
    }
    await sleep(LOOK_EVERY);
  }
}
