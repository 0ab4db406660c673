import { join } from 'node:path';
import { expect, test } from 'vitest';
import { pi } from '../../../main/agents/pi';
import { readActivity, readInputBox } from '../../../main/agents/pi/screen';
import { makePlace } from '../../support/claude/place';

const RULE = '─'.repeat(40);

test.each([
  ['a reply', [' Done.', '', RULE, ' ', RULE], 'empty', 'idle'],
  ['a draft', [RULE, 'half', RULE], 'draft', 'idle'],
  ['a turn', [' ⠋ Working...', '', RULE, ' ', RULE], 'empty', 'working'],
  ['a shell command', [RULE, ' $ sleep 9', ' ⠙ Running...', RULE, '', RULE, ' ', RULE], 'empty', 'working'],
  ['Braille in an earlier reply', [' ⠋ is an F.', ' Done.', RULE, ' ', RULE], 'empty', 'idle'],
  ['a question', [RULE, '', ' Allow?', ' ↑↓ navigate  enter select  escape cancel', RULE], 'hidden', 'blocked'],
  ['a picker', [RULE, '', '> ', '→ scripted', RULE], 'hidden', 'idle'],
  ['no box', ['Loading'], 'hidden', null],
])('reads a screen with %s', (_name, lines, box, activity) => {
  const rows = [...lines, '~/project'].map((text) => ({ text, styles: '' }));
  const screen = { cols: 40, rows, cursor: { x: 0, y: 0, visible: false } };
  expect([readInputBox(screen), readActivity(screen)]).toEqual([box, activity]);
});

test("the project's settings outrank the user's, and may move the transcripts", async () => {
  const place = makePlace({ PI_CODING_AGENT_DIR: '~/work' });
  const settings = { compaction: { enabled: false }, sessionDir: '~/talks' };
  await place.machine.write(join(place.home, 'work/settings.json'), JSON.stringify(settings));
  expect(await pi.choices(place, [])).toMatchObject({ 'compaction.auto': { text: 'off' } });
  await place.machine.write(join(place.cwd, '.pi/settings.json'), '{"compaction":{"enabled":true}}');
  expect(await pi.choices(place, [])).toEqual({});

  const transcript = join(place.home, 'talks/2027-01-02_abc.jsonl');
  await place.machine.write(transcript, '');
  expect(await pi.findTranscript(place, { id: 'abc', transcript: null })).toBe(transcript);
  expect(await pi.findTranscript(place, { id: 'bc', transcript: null })).toBeNull();
});
