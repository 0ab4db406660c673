import { readFileSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { withSummary } from '../../../app/carry-over/message';
import type { Place } from '../../../main/agents/adapter';
import { findTranscript, recentConversations } from '../../../main/agents/claude/conversations';
import { projectFolder, projectFolderName } from '../../../main/agents/claude/locations';
import { makePlace } from '../../support/claude/place';

const sample = readFileSync(new URL('../../fixtures/claude/conversation.jsonl', import.meta.url), 'utf8');
const without = (pattern: RegExp) =>
  sample
    .split('\n')
    .filter((line) => !pattern.test(line))
    .join('\n');
const onlyCommands = sample.split('\n').filter((line) => /<command-name>|<local-command/.test(line));

async function store(place: Place, id: string, text: string, seconds = 1, cwd = place.cwd) {
  const path = join(projectFolder(place, cwd), `${id}.jsonl`);
  await place.machine.write(path, text);
  utimesSync(path, seconds, seconds);
  return path;
}

test('a folder is named by UTF-16 units, and long ones stay distinct', () => {
  expect(projectFolderName('/a b/é🎉')).toBe('-a-b----');
  const [one, two] = ['1', '2'].map((end) => projectFolderName(`/${'a'.repeat(250)}${end}`));
  expect(one).toMatch(/^-a{199}-[a-z0-9]+$/);
  expect(one).not.toBe(two);
});

test('a transcript is found by its id in any project, unless it holds no message', async () => {
  const place = makePlace();
  const elsewhere = await store(place, 'moved', sample, 1, '/another/folder');
  const empty = await store(place, 'empty', `${onlyCommands.join('\n')}\n`);
  await store(place, 'here', sample);

  expect(await findTranscript(place, { id: 'moved', transcript: '/gone.jsonl' })).toBe(elsewhere);
  expect(await findTranscript(place, { id: 'empty', transcript: empty })).toBeNull();
  expect(await findTranscript(place, { id: 'x/../here', transcript: null })).toBeNull();
});

test('recent conversations come newest first, with a title and the size that each ends at', async () => {
  const place = makePlace();
  await store(place, 'beyond-the-limit', sample, 1);
  await store(place, 'titled', `${sample}{"type":"assistant","message":{"usage":{"inp`, 2);
  await store(place, 'compacted', without(/ai-title|msg_mock11/).replaceAll('\n', '\r\n'), 3);
  await store(place, 'empty', '', 4);

  expect(await recentConversations(place, 2)).toEqual([
    { id: 'compacted', title: 'create a.txt', updatedAt: 3000, contextTokens: 3061 },
    { id: 'titled', title: 'Mock title', updatedAt: 2000, contextTokens: 22_000 },
  ]);
});

test("a carried conversation is titled by the user's own words", async () => {
  const place = makePlace();
  const message = { content: `<pasted_content id="1">\n${withSummary('Old work.', 'Go on')}\n</pasted_content>` };
  await store(place, 'carried', `${JSON.stringify({ type: 'user', timestamp: new Date(0), message })}\n`);
  expect(await recentConversations(place, 1)).toMatchObject([{ title: 'Go on' }]);
});

test('listing reads only the ends of a large transcript', async () => {
  const place = makePlace();
  await store(place, 'large', sample.repeat(1000));
  const read = vi.spyOn(place.machine, 'read');

  expect(await recentConversations(place, 5)).toMatchObject([{ contextTokens: 22_000 }]);
  expect(read.mock.calls.length).toBeLessThanOrEqual(2);
});
