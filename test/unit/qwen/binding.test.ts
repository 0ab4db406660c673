import { utimesSync } from 'node:fs';
import { expect, test, vi } from 'vitest';
import { Binding } from '../../../main/agents/qwen/binding';
import { qwenPath } from '../../../main/agents/qwen/locations';
import { readSettings } from '../../../main/agents/qwen/settings';
import { makePlace } from '../../support/claude/place';

test('a /clear while its session file is being read does not bring the old conversation back', async () => {
  const place = makePlace();
  const { machine, cwd } = place;
  const path = qwenPath(place, 'sessions', `${process.pid}.json`);
  const writeSession = async (sessionId: string, at: number) => {
    await machine.write(path, JSON.stringify({ sessionId, cwd, startedAt: 1000 }));
    utimesSync(path, new Date(at), new Date(at));
  };
  const shown = [];
  const lent = { emit: ({ id }) => shown.push(id), follow: () => async () => {} };
  const binding = new Binding({ ...place, ...lent, pid: process.pid, startedAt: 1000 }, await readSettings(place));
  await writeSession('old', 2000);
  await binding.look();

  const stale = await machine.readText(path);
  vi.spyOn(machine, 'readText').mockImplementationOnce(async () => {
    const hook = { hook_event_name: 'SessionStart', source: 'clear', session_id: 'new', transcript_path: 'new.jsonl' };
    await binding.owns(hook, 3000);
    await writeSession('new', 4000);
    return stale;
  });
  await binding.look();
  expect(shown).toEqual(['old', 'new']);
});
