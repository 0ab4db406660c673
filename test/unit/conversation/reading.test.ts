import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import fc from 'fast-check';
import { afterAll, expect, test, vi } from 'vitest';
import type { Entry } from '../../../app/conversation/entry';
import { joinPages } from '../../../app/conversation/join-pages';
import { CARRIED_HEADING, REQUEST_HEADING } from '../../../app/conversation/own-words';
import { entries as claude } from '../../../main/agents/claude/entries';
import { entries as codex } from '../../../main/agents/codex/entries';
import { entries as pi } from '../../../main/agents/pi/entries';
import { openConversation } from '../../../main/conversation/conversation';
import { readEntries } from '../../../main/conversation/read-entries';
import { LocalMachine } from '../../../main/machines/local';
import { turnLines } from '../../support/long-conversation';

const machine = new LocalMachine({});
const folder = mkdtempSync(join(tmpdir(), 'conversation-'));
afterAll(() => rmSync(folder, { recursive: true }));

function saved(content: string | Buffer, name = 'transcript.jsonl') {
  writeFileSync(join(folder, name), content);
  return [{ path: join(folder, name), length: null }];
}

async function entriesOf(reader, content: string | Buffer, name?: string) {
  const all: Entry[] = [];
  await readEntries(machine, reader, saved(content, name), (entry) => all.push(entry));
  return all;
}

const fixture = (name: string) => readFileSync(join(__dirname, '../../fixtures', name), 'utf8');
const user = (content: unknown, fields = {}) =>
  `${JSON.stringify({ type: 'user', message: { role: 'user', content }, ...fields })}\n`;
const said = (all: Entry[]) => all.flatMap((entry) => (entry.kind === 'user' ? entry.text : []));
const turns = (count: number) => Array.from({ length: count }, (_, turn) => turnLines(turn + 1)).join('');

test("a Codex compaction has the sizes around it, not its own request's", async () => {
  const all = await entriesOf(codex, fixture('codex/tool-and-compaction.jsonl'));
  expect(all.filter(({ kind }) => kind === 'compaction')).toMatchObject([
    { before: 151_000, after: 13_286, cause: 'command', summary: null },
  ]);
});

test("Codex's edits, searches and subagents are read as 0.177.4 records them", async () => {
  const changes = {
    '/p/old.txt': { type: 'update', unified_diff: '@@ -1 +1 @@\n-a\n+b\n', move_path: '/p/moved.txt' },
    '/p/new.txt': { type: 'add', content: 'hi\n' },
  };
  const lines = [
    { type: 'WebSearch', id: 'a', query: 'cats', action: { type: 'search', query: 'cats' } },
    { type: 'SubAgentActivity', id: 'b', kind: 'started', agent_path: '/root/task' },
    { type: 'SubAgentActivity', id: 'c', kind: 'completed', agent_path: '/root/task' },
    { type: 'FileChange', id: 'd', changes, status: 'completed' },
  ].map((item) =>
    JSON.stringify({ timestamp: new Date(0), type: 'event_msg', payload: { type: 'item_completed', item } }),
  );
  expect(await entriesOf(codex, `${lines.join('\n')}\n`)).toMatchObject([
    { name: 'Search', summary: 'cats' },
    { name: 'Subagent', summary: '/root/task' },
    { name: 'Edit', files: ['/p/moved.txt', '/p/new.txt'] },
    { kind: 'tool-result', failed: false },
  ]);
});

test("a carried summary is left out of the user's words, whichever CLI recorded them", async () => {
  const content = `${CARRIED_HEADING}\nUser: old\n\n${REQUEST_HEADING}\nGo on`;
  const line = { type: 'message', timestamp: new Date(0), parentId: null, message: { role: 'user', content } };
  expect(said(await entriesOf(pi, `${JSON.stringify(line)}\n`))).toEqual(['Go on']);
});

test.each([
  ['<system-reminder>Be brief.</system-reminder>\nFix it', {}, ['Fix it']],
  [`${CARRIED_HEADING}\nUser: old\n\n${REQUEST_HEADING}\nGo on`, {}, ['Go on']],
  [`What is\n${REQUEST_HEADING} for?`, {}, [`What is\n${REQUEST_HEADING} for?`]],
  [
    '<command-message>ship</command-message><command-name>/ship</command-name><command-args>v2</command-args>',
    {},
    ['/ship v2'],
  ],
  ['<command-name>/compact</command-name>', {}, []],
  ['<local-command-stdout>Compacted</local-command-stdout>', {}, []],
  ['<task-notification>done</task-notification>', {}, []],
  ['From a teammate', { origin: { kind: 'peer' } }, []],
  ["A skill's text", { isMeta: true }, []],
  ["A subagent's task", { isSidechain: true }, []],
  [[{ type: 'image' }], {}, ['[Image]']],
])("a user's entry holds only their own words: %j", async (content, fields, words) => {
  expect(said(await entriesOf(claude, user(content, fields)))).toEqual(words);
});

test('a byte order mark, CRLF, a broken line and an unfinished last line lose nothing else', async () => {
  const text = `\ufeff${user('one')}{"type":"user",\n${user('two')}${user('three').trim()}`.replaceAll('\n', '\r\n');
  expect(said(await entriesOf(claude, text))).toEqual(['one', 'two']);
  expect((await openConversation(machine, claude, saved(text)).before()).entries).toHaveLength(2);
});

/** A Zstandard frame of one stored block. */
function packed(text: string) {
  const header = Buffer.from([0x28, 0xb5, 0x2f, 0xfd, 0x20, text.length, 0, 0, 0]);
  header.writeUIntLE((text.length << 3) | 1, 6, 3);
  return Buffer.concat([header, Buffer.from(text)]);
}

test('a compressed transcript reads as the plain one does', async () => {
  expect(said(await entriesOf(claude, packed(user('packed')), 'old.jsonl.zst'))).toEqual(['packed']);
});

test('a compressed transcript that could not be read is tried again', async () => {
  const conversation = openConversation(machine, claude, saved(packed(user('packed')), 'old.jsonl.zst'));
  vi.spyOn(machine, 'read').mockRejectedValueOnce(new Error('Cut off'));
  await expect(conversation.before()).rejects.toThrow('Cut off');
  expect(said((await conversation.before()).entries)).toEqual(['packed']);
});

test.each([0, 5])("a transcript that is replaced, with %i more turns, loses the old one's rewinds", async (more) => {
  const rewound = user('undone', { parentUuid: 'a' }) + user('redone', { parentUuid: 'a' });
  const conversation = openConversation(machine, claude, saved(rewound));
  expect(await conversation.search('undone')).toEqual([]);
  saved(user('restored') + turns(more));
  expect((await conversation.outline()).rewound).toEqual([]);
  expect(await conversation.search('restored')).toEqual([0]);
});

test('a search covers the whole conversation in any case, and no injected text or field name', async () => {
  const conversation = openConversation(
    machine,
    claude,
    saved(user('Say "ÉTÉ" in C:\\temp') + turns(60) + user('secret', { isMeta: true })),
  );
  expect(await conversation.search('"été" in c:\\temp')).toEqual([0]);
  expect(await conversation.search('is done.')).toHaveLength(60);
  expect(await conversation.search('summary of 50')).toHaveLength(1);
  expect(await conversation.search('secret')).toEqual([]);
  expect(await conversation.search('tool_use_id')).toEqual([]);
  const [position] = await conversation.search('Output 3.2:');
  expect(await conversation.output(position, 'call-3-2')).toMatch(/^Output 3\.2:\nexport/);
});

test('pages read backwards, or forwards while the file grows, add up to the whole conversation', async () => {
  const bytes = Buffer.from(
    turns(25) + user('long '.repeat(15_000), { pad: 'x'.repeat(600_000) }) + [49, 50, 51].map(turnLines).join(''),
  );
  const whole = (await entriesOf(claude, bytes)).map((entry) =>
    entry.kind === 'tool-result' ? { ...entry, text: '' } : entry,
  );
  const midCompaction = bytes.indexOf('Summary of 50');
  const cuts = fc.array(fc.nat(bytes.length), { maxLength: 4 });

  await fc.assert(
    fc.asyncProperty(cuts, async (sizes) => {
      const [first, ...rest] = [...sizes, midCompaction, bytes.length].sort((a, b) => a - b);
      const conversation = openConversation(machine, claude, saved(bytes.subarray(0, first)));
      let page = await conversation.before();
      for (const size of rest) {
        saved(bytes.subarray(0, size));
        do page = joinPages(page, await conversation.after(page.to));
        while (!page.last);
      }
      while (page.from > 0) page = joinPages(page, await conversation.before(page.from));
      // The one record with no time of its own takes it from its neighbour, which may be on another page.
      const undated = (entry: Entry) => ({ ...entry, at: 0 });
      expect(page.entries.map(undated)).toEqual(whole.map(undated));
    }),
    { seed: 5, numRuns: 12, examples: [[[]], [[0]]] },
  );
}, 60_000);
