import { join } from 'node:path';
import { expect, test } from 'vitest';
import type { Signal } from '../../../app/agent/signals';
import { observe } from '../../../main/agents/claude/observer';
import { makePlace } from '../../support/claude/place';

const STARTED_AT = 1000;

/** Observes this process as if it were the CLI. Nothing is watched: each payload makes the observer look. */
function observeThisProcess() {
  const place = makePlace();
  const signals: Signal[] = [];
  const observer = observe({
    ...place,
    pid: process.pid,
    startedAt: STARTED_AT,
    hooks: true,
    conversation: null,
    emit: (signal) => signals.push(signal),
    reply() {},
    follow: () => async () => {},
    watch: () => () => {},
  });
  let at = STARTED_AT;
  return {
    observer,
    of: (type: Signal['type']) => signals.filter((signal) => signal.type === type),
    hook: (hook_event_name: string, session_id: string, fields = {}) => {
      const transcript_path = join(place.home, `${session_id}.jsonl`);
      const payload = { hook_event_name, session_id, transcript_path, ...fields };
      return observer.spooled?.({ channel: 'hook', at: ++at, payload });
    },
    writeSession: (sessionId: string, startedAt: number) =>
      place.machine.write(
        join(place.home, '.claude', 'sessions', `${process.pid}.json`),
        JSON.stringify({ sessionId, startedAt, cwd: place.cwd, status: 'idle' }),
      ),
  };
}

test('with no session file but a stale one, hooks give the state and the conversation, and it says so', async () => {
  const { of, hook, writeSession } = observeThisProcess();
  await writeSession('left-by-a-killed-cli', STARTED_AT - 1);
  await hook('SessionStart', 'first', { source: 'startup' });
  await hook('UserPromptSubmit', 'first', { prompt: 'hello' });
  await hook('SessionStart', 'nested', { source: 'startup' });
  await hook('Stop', 'first');
  await hook('SessionStart', 'cleared', { source: 'clear' });

  expect(of('conversation')).toMatchObject([{ id: 'first' }, { id: 'cleared' }]);
  expect(of('activity')).toMatchObject([{ activity: 'working' }, { activity: 'idle' }]);
  expect(of('limitation')).toMatchObject([{ reason: expect.stringContaining('no session file') }]);
});

test("only the session file's conversation is heard, and a broken payload is skipped", async () => {
  const { observer, of, hook, writeSession } = observeThisProcess();
  await writeSession('own', STARTED_AT);
  await hook('SessionStart', 'other', { source: 'resume' });
  await hook('Stop', 'other');
  await hook('StopFailure', 'own', { agent_id: 'subagent', error: 'server_error' });
  for (const payload of [null, [], { session_id: 7 }])
    await observer.spooled?.({ channel: 'status', at: 2000, payload });
  await hook('Stop', 'own', { last_assistant_message: 'Done.', background_tasks: 'unheard of' });

  expect(of('conversation')).toMatchObject([{ id: 'own' }]);
  expect(of('turn-ended')).toMatchObject([{ outcome: { kind: 'finished', reply: 'Done.' } }]);
});
