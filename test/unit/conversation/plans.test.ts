import { expect, test } from 'vitest';
import { digester } from '../../../app/carry-over/digest';
import { adapterFor } from '../../../main/agents/registry';
import { assemble } from '../../../main/conversation/assemble';

function digestOf(kind: string, records: object[]) {
  const { take, digest } = digester(12_000);
  const { add } = assemble(take);
  for (const record of records) add({ ...adapterFor(kind).entries.read(record), position: 0 });
  return digest();
}

const kimi = (name, args) => ({
  type: 'context.append_loop_event',
  time: 0,
  event: { type: 'tool.call', toolCallId: 'a', name, args },
});
const grok = (title, rawInput) => ({
  params: { update: { sessionUpdate: 'tool_call', toolCallId: 'a', title, rawInput }, _meta: { agentTimestampMs: 0 } },
});
const cn = (name, parsedArgs) => {
  const call = { toolCallId: 'a', status: 'done', toolCall: { function: { name } }, parsedArgs };
  return { at: 0, added: [{ message: { role: 'assistant' }, toolCallStates: [call] }], ended: [], midTurn: true };
};
const claude = (name, input) => ({
  type: 'assistant',
  message: { content: [{ type: 'tool_use', id: 'a', name, input }] },
});
const todos = (field: string, statuses: Record<string, string>) => ({
  todos: Object.entries(statuses).map(([text, status]) => ({ id: text, [field]: text, status })),
});

test.each([
  ['claude', [claude('TodoWrite', todos('content', { Parse: 'completed', Test: 'pending' }))]],
  ['kimi', [kimi('TodoList', todos('title', { Parse: 'done', Test: 'pending' })), kimi('TodoList', {})]],
  ['cn', [cn('Checklist', { checklist: '## Steps\r\n- [X] Parse\r\n  - [ ] Test' })]],
  [
    'grok',
    [
      grok('todo_write', todos('content', { Stale: 'pending' })),
      grok('todo_write', { merge: false, ...todos('content', { Parse: 'pending', Drop: 'pending', Test: 'pending' }) }),
      grok('todo_write', todos('id', { Parse: 'completed', Drop: 'cancelled' })),
    ],
  ],
])("a carry-over holds %s's to-do list", (kind, records) => {
  expect(digestOf(kind, records).steps).toEqual([
    { text: 'Parse', status: 'done' },
    { text: 'Test', status: 'pending' },
  ]);
});

test('a plan that the user changed before approving it is carried as they left it', () => {
  const approved = {
    type: 'user',
    message: { content: [{ type: 'tool_result', tool_use_id: 'a', content: 'Approved.' }] },
    toolUseResult: { plan: 'Keep the table.', isAgent: false, planWasEdited: true },
  };
  expect(digestOf('claude', [claude('ExitPlanMode', { plan: 'Drop the table.' }), approved]).plan).toBe(
    'Keep the table.',
  );
});
