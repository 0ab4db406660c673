import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { brakes } from '../../../main/agents/claude/brakes';
import { makePlace } from '../../support/claude/place';

test.each(['subagents', 'subagents/workflows/wf_2'])("a step's reply is awaited in %s", async (folder) => {
  const { machine, home } = makePlace();
  const own = join(home, 'c', folder, 'agent-a1.jsonl');
  await machine.write(join(home, 'c', 'subagents', 'workflows', 'wf_1', 'agent-a0.jsonl'), 'toolu_0\n');
  const read = vi.spyOn(machine, 'read');
  // The first look comes before the subagent has a transcript.
  vi.spyOn(machine, 'stat').mockImplementationOnce(() => machine.write(own, 'toolu_1\n').then(() => null));

  const hook = { transcript_path: join(home, 'c.jsonl'), agent_id: 'a1', tool_calls: [{ tool_use_id: 'toolu_1' }] };
  expect(await brakes.read(machine, 'step', hook)).toEqual({ kind: 'background' });
  expect(read.mock.calls.map(([path]) => path)).toEqual([own]);
});
