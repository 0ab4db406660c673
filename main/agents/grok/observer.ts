import { z } from 'zod';
import { parseJson } from '../../machines/json-lines';
import type { Observation, Observer } from '../adapter';
import { followInOrder } from '../shared/records/follow-in-order';
import { reportChanges } from '../shared/screen/screen-activity';
import { type FollowedConversation, followConversation } from './conversation';
import { grokPath } from './locations';
import { readActivity } from './screen';

/**
 * The pane turns to a conversation. All but the last are written up to a second late, and so may follow the first
 * answer. Going back to a conversation that is still open leaves no line until its next prompt.
 */
const SHOWN = ['session.create.done', 'session.load.done', 'prompt.drain', 'prompt received'];
const ANSWERED = 'shell.turn.inference_done';

const count = z.number().nonnegative();
const openConversations = z.array(z.object({ pid: z.number() }));
const logLine = z.object({
  ts: z.iso.datetime(),
  pid: z.number(),
  sid: z.uuid(),
  msg: z.string(),
  ctx: z
    .object({ loop_index: count, prompt_tokens: count, cached_prompt_tokens: count.catch(0), completion_tokens: count })
    .nullable()
    .catch(null),
});

/** Grok takes no hooks for one launch, but the log that its processes share names the process on each line. */
export function observe(observation: Observation): Observer {
  const { machine, emit } = observation;
  const registry = grokPath(observation, 'active_sessions.json');

  const stopLooking = observation.watch(registry, async () => {
    const open = openConversations.safeParse(parseJson((await machine.readText(registry)) ?? '')).data ?? [];
    // Parents come first, so this is never a Grok that the agent itself started.
    const pid = (await machine.processTree(observation.pid)).find((own) => open.some((each) => each.pid === own));
    if (pid === undefined) return;
    stopLooking();
    await followLog(observation, pid);
  });
  return { screen: reportChanges(emit, readActivity) };
}

async function followLog(observation: Observation, ownPid: number): Promise<void> {
  const { emit, conversation, startedAt } = observation;
  let shown: FollowedConversation | null =
    conversation && (await followConversation(observation, conversation.id, startedAt));
  let shownAt = startedAt;

  followInOrder(observation, grokPath(observation, 'logs', 'unified.jsonl'), [...SHOWN, ANSWERED], async (record) => {
    const line = logLine.safeParse(record).data;
    if (!line) return;
    const { ts, pid, sid, msg, ctx } = line;
    const at = Date.parse(ts);
    // Once the log has been trimmed it is read again from its start.
    if (at < shownAt) return;

    if (SHOWN.includes(msg) && pid === ownPid && sid !== shown?.id) {
      await shown?.stop();
      shown = await followConversation(observation, sid, at);
      shownAt = at;
    } else if (msg === ANSWERED && ctx && (pid === ownPid || sid === shown?.id)) {
      const { prompt_tokens: prompt, cached_prompt_tokens: cacheRead, completion_tokens: output } = ctx;
      const usage = { input: prompt - cacheRead, cacheWrite: 0, cacheRead, output };
      const id = `${sid} ${ts} ${ctx.loop_index}`;
      emit({ type: 'request', request: { id, model: shown?.model() ?? 'unknown', ...usage }, at });
      if (sid === shown?.id) emit({ type: 'context', tokens: prompt + output, estimated: false, at });
    }
  });
}
