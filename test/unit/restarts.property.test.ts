import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { projectFolder } from '../../main/agents/claude/locations';
import { observe as observeClaude } from '../../main/agents/claude/observer';
import { savesPath } from '../../main/agents/cn/launch';
import { observe as observeContinue } from '../../main/agents/cn/observer';
import { observe as observeCodex } from '../../main/agents/codex/observer';
import { rolloutsFolder } from '../../main/agents/codex/rollout-files';
import { BINDING_FILE } from '../../main/agents/gemini/binding';
import { geminiPath } from '../../main/agents/gemini/locations';
import { observe as observeGemini } from '../../main/agents/gemini/observer';
import { type MakeRecording, recordsOf, replay } from '../support/replay';

const claude: MakeRecording = (place) => {
  const linesOf = (name: string) =>
    recordsOf(`claude/${name}`).map((record) => ({
      path: join(projectFolder(place), name),
      record,
      rests: record.subtype === 'turn_duration' || record.isCompactSummary,
    }));
  const lines = linesOf('conversation.jsonl').filter(({ record }) => record.timestamp);
  const insert = (name: string, isNext) => lines.splice(lines.findIndex(isNext), 0, ...linesOf(name));
  insert('conversation/subagents/agent-a7cac1b10253dc57b.jsonl', ({ record }) => record.type === 'queue-operation');
  insert('conversation/subagents/model-calls/calls.jsonl.record', ({ record }) => record.compactMetadata);
  const conversation = { id: 'conversation', transcript: lines[0].path };
  return { observe: observeClaude, startedAt: Date.parse(lines[0].record.timestamp), conversation, lines };
};

/** A launch that resumes after `old` lines, and goes on with another model. */
const codex =
  (old: number): MakeRecording =>
  (place) => {
    const records = recordsOf('codex/tool-and-compaction.jsonl');
    const { id } = records[0].payload;
    const path = join(rolloutsFolder(place), '2027', '01', '02', `rollout-2027-01-02T16-34-20-${id}.jsonl`);
    const lines = records.map((record, index) => ({
      path,
      record: index < old ? record : JSON.parse(JSON.stringify(record).replaceAll('gpt-6.3-astra', 'gpt-6.2-sol')),
      rests: record.payload.type === 'task_complete',
      old: index < old,
    }));
    const startedAt = Date.parse(records[old].timestamp);
    return { observe: observeCodex, startedAt, conversation: { id, transcript: path }, lines };
  };

/** It ends with a rewind to its last prompt. */
const gemini: MakeRecording = (place) => {
  const records = recordsOf('gemini/conversation.jsonl');
  const { sessionId: id, startTime } = records[0];
  const path = geminiPath(place, 'tmp', 'project', 'chats', 'session.jsonl');
  for (const folder of [geminiPath(place), place.folder]) mkdirSync(folder, { recursive: true });
  writeFileSync(geminiPath(place, 'projects.json'), JSON.stringify({ projects: { [place.cwd]: 'project' } }));
  const binding = { version: 1, id, readUntil: 0, knownAt: 0, left: false };
  writeFileSync(join(place.folder, BINDING_FILE), JSON.stringify(binding));
  const rewind = { $rewindTo: records.findLast(({ type }) => type === 'user').id };
  const lines = [...records, rewind].map((record, index) => ({
    path,
    record,
    rests: Boolean(record.$set && records[index - 1].tokens && records[index - 1].content),
  }));
  return { observe: observeGemini, startedAt: Date.parse(startTime), conversation: { id, transcript: path }, lines };
};

/** A turn and a `/compact`, whose request has no reply to name its model. */
const cn: MakeRecording = (place) => {
  const summary = { message: { role: 'assistant', content: 'In short' } };
  const saves = [
    { added: [{ message: { role: 'user', content: 'Hello' } }] },
    { spent: [0, 30_000] },
    { added: [{ message: { role: 'assistant', content: 'Done.', usage: { model: 'own' } } }] },
    { rests: true },
    { spent: [30_000, 61_000] },
    { added: [summary] },
    { added: [{ ...summary, conversationSummary: 'In short' }], rests: true },
  ];
  const lines = saves.map(({ added = [], spent = [0, 0], rests }, number) => {
    const [totalsBefore, totals] = spent.map((promptTokens) => ({ promptTokens }));
    const save = { id: '11111111-1111-4111-8111-111111111111', at: 2000 + number, number, earlier: [], ended: [] };
    return { path: savesPath(place), record: { ...save, added, totalsBefore, totals }, rests };
  });
  return { observe: observeContinue, startedAt: 1000, conversation: null, lines };
};

test.each([
  ['Claude Code', claude, ['claude-opus-5-6'], 154_000],
  ['Codex', codex(1), ['gpt-6.2-sol'], 151_000],
  ['a resumed Codex', codex(13), ['gpt-6.2-sol'], 151_000],
  ['Gemini', gemini, ['gemini-2.5-pro'], 160_550],
  ['Continue', cn, ['own'], null],
])('restarts at any lines of %s change no spend, size, model or compaction', async (_cli, make, models, before) => {
  const unbroken = await replay(make);
  expect([Object.keys(unbroken.spend), unbroken.compactions]).toMatchObject([models, [{ before }]]);

  // Only at rest does a new engine go on from the stored position.
  const examples = unbroken.rests.flatMap((rests, line) => (rests ? [[[[line + 1, 0]]]] : []));
  const restarts = fc.array(fc.tuple(fc.nat(unbroken.rests.length), fc.nat(12)), { minLength: 1, maxLength: 4 });
  const property = fc.asyncProperty(restarts, async (each) => {
    expect(await replay(make, new Map(each))).toEqual(unbroken);
  });
  await fc.assert(property, { seed: 1, numRuns: examples.length + 10, examples });
});
