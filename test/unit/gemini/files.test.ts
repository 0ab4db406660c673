import { appendFileSync, mkdirSync, utimesSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { splitWords } from '../../../app/settings/words';
import { gemini } from '../../../main/agents/gemini';
import { followConversations } from '../../../main/agents/gemini/binding';
import { findTranscript, prepare } from '../../../main/agents/gemini/launch';
import { entries } from '../../../main/agents/gemini/records';
import { Turns } from '../../../main/agents/gemini/transcript';
import { readEntries } from '../../../main/conversation/read-entries';
import { Sources } from '../../../main/engine/launch/sources';
import { makePlace } from '../../support/claude/place';

const START = Date.now() - 60_000;
const time = (second) => new Date(START + second * 1000).toISOString();
const user = (text, second = 0, id = text) => ({ id, timestamp: time(second), type: 'user', content: [{ text }] });
const reply = (content, rest = {}) => ({ id: 'r', timestamp: time(0), type: 'gemini', content, ...rest });

function makeProject() {
  const place = makePlace();
  const folder = join(place.home, '.gemini', 'tmp', 'project');
  mkdirSync(join(folder, 'chats'), { recursive: true });
  writeFileSync(join(place.home, '.gemini', 'projects.json'), JSON.stringify({ projects: { [place.cwd]: 'project' } }));
  const chat = (sessionId, second, ...lines) => {
    const path = join(folder, 'chats', `session-${second}-${sessionId}.jsonl`);
    const all = [{ sessionId, startTime: time(second) }, user('<session_context>', second), ...lines];
    for (const line of all) appendFileSync(path, `${JSON.stringify(line)}\n`);
    return path;
  };
  const request = {
    ...place,
    folder: join(place.home, 'launch'),
    resume: null,
    relaunch: false,
    mcp: [],
    threshold: 150_000,
  };
  const launch = (line, rest = {}) => prepare({ ...request, args: splitWords(line), ...rest });
  return { place, request, chat, launch };
}

test('a conversation reads once, though Gemini repeats replies and copies what a compaction keeps', async () => {
  const { place, chat } = makeProject();
  const call = { id: 'c', name: 'replace', args: { file_path: 'a.ts' } };
  const result = { ...user('x'), content: [{ functionResponse: { id: 'c', response: { error: 'No match' } } }] };
  const path = chat(
    'a',
    0,
    user('\u2800/edit it'),
    reply('Looking.'),
    reply('Looking.', { toolCalls: [{ ...call, status: 'scheduled' }] }),
    reply('Looking.', { toolCalls: [{ ...call, status: 'error' }] }),
    result,
    user('<state_snapshot>So far.</state_snapshot>'),
    reply([{ text: 'Got it. Thanks for the additional context!' }]),
    user('\u2800/edit it', 0, 'copy'),
    { ...result, id: 'copy of x' },
    { $patch: { removeIds: ['x'] } },
    user('regretted'),
    reply('Regret.'),
    { $rewindTo: 'regretted' },
    user('last'),
    { $patch: { updates: [] } },
  );
  const read = [];
  await readEntries(place.machine, entries, [{ path, length: null }], (entry) => read.push(entry));
  expect(read).toMatchObject([
    { kind: 'user', text: '/edit it' },
    { kind: 'assistant', text: 'Looking.' },
    { kind: 'tool-call', id: 'c', files: ['a.ts'] },
    { kind: 'tool-result', id: 'c', text: 'No match', failed: true },
    { kind: 'compaction', summary: '<state_snapshot>So far.</state_snapshot>' },
    { kind: 'user', text: 'last' },
  ]);
});

test('every launch names its conversation, and an empty one is never resumed', async () => {
  const { place, chat, launch } = makeProject();
  const first = chat('a', 1, user('one'));
  chat('b', 2, user('two'));
  chat('empty', 3);
  chat('a', 4);
  expect(await findTranscript(place, { id: 'a' })).toBe(first);
  expect(await findTranscript(place, { id: 'empty' })).toBeNull();

  expect(await launch('-r -y')).toMatchObject({ conversation: 'b', args: ['--resume', 'b', '-y'] });
  expect(await launch('--resume=1')).toMatchObject({ conversation: 'a', args: ['--resume', 'a'] });
  expect((await launch('-i hi -e x y -r 2', { resume: { id: 'a' } })).args).toEqual(['--resume', 'a', '-e', 'x', 'y']);
  await expect(launch('--resume 3')).rejects.toThrow('no such conversation');
});

test("the mid-turn limit gives way to the user's own, and to Gemini's where that is lower", async () => {
  const { place, launch } = makeProject();
  expect(await launch('')).toMatchObject({ midTurnAt: 150_000, hooks: true, limitations: [] });
  expect((await launch('', { threshold: 600_000 })).midTurnAt).toBeNull();
  const own = { model: { compressionThreshold: 0.3 }, hooksConfig: { enabled: false }, mcpServers: { same: {} } };
  writeFileSync(join(place.home, '.gemini', 'settings.json'), `\ufeff// Mine\r\n${JSON.stringify(own)}`);
  expect(await launch('', { mcp: [{ type: 'http', name: 'same', headers: {} }] })).toMatchObject({
    midTurnAt: null,
    hooks: false,
    limitations: [expect.stringContaining('Hooks are off'), expect.stringContaining('named same')],
  });
});

test('recent conversations are those with a prompt, newest first, with their titles and last sizes', async () => {
  const { place, chat } = makeProject();
  const sized = (total, content = 'Done.') => reply(content, { tokens: { total } });
  const old = chat('old', 1, user('First\nwords'), sized(1000), sized(2000, 'long '.repeat(300_000)), sized(3000));
  utimesSync(old, new Date(START), new Date(START));
  chat('named', 2, user('two'), { $set: { summary: 'Its title' } });
  chat('empty', 3);
  expect(await gemini.recentConversations(place, 5)).toMatchObject([
    { id: 'named', title: 'Its title', contextTokens: null },
    { id: 'old', title: 'First words', contextTokens: 3000 },
  ]);
  expect(await gemini.recentConversations(place, 1)).toHaveLength(1);
});

test.each([
  ['/clear leads to the one with its next prompt', ['a /clear', 'a mine', 'other theirs'], 'next'],
  ['a /clear that the log lost does too', ['a mine'], 'next'],
  ["another agent's /clear changes nothing", ['other /clear', 'other theirs'], 'a'],
  [
    'a prompt that another agent also got proves nothing',
    ['a /clear', 'a theirs', 'other theirs'],
    `a-${START + 5000}`,
  ],
])('%s', async (_name, logged, expected) => {
  const { place, request, chat, launch } = makeProject();
  await launch('--session-id a');
  const path = chat('a', 1);
  utimesSync(path, new Date(time(1)), new Date(time(1)));
  chat('next', 5, user('mine', 9));
  chat('other', 5, user('theirs', 9));
  const log = logged.map((line, index) => {
    const [sessionId, message] = line.split(' ');
    return { sessionId, message, timestamp: time(5 + index) };
  });
  writeFileSync(join(dirname(path), '..', 'logs.json'), JSON.stringify(log));

  const signals = [];
  const emit = (signal) => signals.push(signal);
  const sources = new Sources(place.machine, { offsets: new Map(), spooled: new Set() }, () => {}, emit);
  const lent = { emit, watch: sources.watch.bind(sources), follow: sources.follow.bind(sources) };
  const conversation = { id: 'a', transcript: null };
  followConversations({ ...request, ...lent, conversation, startedAt: START }, new Turns(emit));
  await sources.close();
  expect(signals.at(-1)).toMatchObject({ type: 'conversation', id: expected });
});
