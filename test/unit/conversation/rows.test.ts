import { expect, test } from 'vitest';
import { changedFiles, compactedLine, rowAt, rowsOf, withNotes } from '../../../app/conversation/rows';
import { compactInstructions, completions } from '../../../renderer/conversation/slash-commands';

const placed = (...entries) => entries.map((entry, index) => ({ at: 1000 * index, position: 10 * index, ...entry }));
const edit = (id: string, file: string, failed = false) => [
  { kind: 'tool-call', id, name: 'Edit', summary: file, files: [file] },
  { kind: 'tool-result', id, failed, text: '' },
];

test('a compaction says as much of its sizes as is known', () => {
  expect(compactedLine(120_400, 40_900)).toBe('Context compacted · 120k → 40k tokens');
  expect(compactedLine(120_000, null)).toBe('Context compacted · was 120k tokens');
  expect(compactedLine(null, null)).toBe('Context compacted');
});

test('a run of tool calls is one row, which counts each file once and no failed edit', () => {
  const rows = rowsOf(
    placed({ kind: 'user', text: 'Go' }, ...edit('1', 'a'), ...edit('2', 'a'), ...edit('3', 'b', true)),
    [],
  );
  expect(rows.map(({ kind }) => kind)).toEqual(['user', 'tools']);
  expect(changedFiles(rows[1].calls)).toEqual(new Set(['a']));
  expect(rowAt(rows, 60)).toBe(1);
});

test('a compaction takes its trigger from the record nearest in time, or else from the transcript', () => {
  const compaction = { kind: 'compaction', cause: 'command', before: null, after: 5, summary: null };
  const recorded = [
    { at: 9000, trigger: 'threshold', before: 1 },
    { at: 200, trigger: 'idle', before: 90 },
  ];
  expect(rowsOf(placed(compaction, { ...compaction, at: 900_000 }), recorded)).toMatchObject([
    { trigger: 'idle', before: 90, after: 5 },
    { trigger: 'manual', before: null },
  ]);
});

test('a note goes where its time falls, and waits while that part has not been read', () => {
  const rows = rowsOf(placed({ kind: 'user', text: 'a' }, { kind: 'assistant', text: 'b' }), []);
  const notes = [-5, 500, 5000].map((at) => ({ at, kind: 'restarted' as const, text: String(at) }));
  const texts = (ends) => withNotes(rows, notes, ends).map((row) => row.text);
  expect(texts({ first: true, last: true })).toEqual(['-5', 'a', '500', 'b', '5000']);
  expect(texts({ first: false, last: false })).toEqual(['a', '500', 'b']);
});

test('only /compact itself asks how to compact, and an exact name is offered first', () => {
  const drafts = ['/compact', ' /Compact keep\nthe plan ', '/compact-notes', 'then /compact'];
  expect(drafts.map(compactInstructions)).toEqual(['', 'keep\nthe plan', null, null]);
  const commands = ['preview', 'review-all', 'review', 'init'].map((name) => ({ name }));
  expect(completions('/Review', commands).map(({ name }) => name)).toEqual(['review', 'review-all', 'preview']);
  expect(completions('/review it', commands)).toEqual([]);
});
