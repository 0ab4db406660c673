import { expect, test } from 'vitest';
import { entries, message, outcomeOf } from '../../../main/agents/cline/messages';

const said = (role: string, content: object[], rest = {}) => ({ id: 'a', ts: 1, role, content, ...rest });
const fragments = (role: string, ...content: object[]) => entries.read({ message: said(role, content) }).fragments;

test('only tagged text is the user speaking', () => {
  const tagged = { type: 'text', text: '<user_input mode="act">a </user_input> b</user_input>' };
  expect(fragments('user', tagged)).toEqual([{ kind: 'user', text: 'a </user_input> b' }]);
  expect(fragments('user', { type: 'text', text: 'A reminder.' })).toEqual([]);
});

test('an edit names its file, and one failed job fails the call', () => {
  const edit = { type: 'tool_use', id: 'c', name: 'editor', input: { new_text: 'x', path: '/p/a.ts' } };
  expect(fragments('assistant', { type: 'thinking' }, edit)).toMatchObject([{ files: ['/p/a.ts'] }]);
  const content = [{ result: 'fine' }, { error: 'broke', success: false }];
  expect(fragments('user', { type: 'tool_result', tool_use_id: 'c', content })).toMatchObject([
    { text: 'fine\nbroke', failed: true },
  ]);
});

test('a turn that ends on a call, or on a reply with no usage, was interrupted', () => {
  const outcome = (part: object, rest = {}) => outcomeOf(message.parse(said('assistant', [part], rest))).kind;
  expect(outcome({ type: 'text', text: 'Hi' }, { metrics: {} })).toBe('finished');
  expect(outcome({ type: 'text', text: 'Hi' })).toBe('interrupted');
  expect(outcome({ type: 'tool_use', id: 'c', name: 'editor' }, { metrics: {} })).toBe('interrupted');
});
