import fc from 'fast-check';
import { expect, onTestFinished, test, vi } from 'vitest';
import { terminalColours } from '../../../app/terminal-colours';
import { Mirror } from '../../../main/terminal/mirror';
import { RECORDED_SIZE, readRecording, recordingNames } from '../../fixtures/terminal/recordings';
import { stateOf, terminalAfter } from '../../fixtures/terminal/terminal-state';

const ignore = () => {};
const listener = {
  reply: ignore,
  programStatus: ignore,
  title: ignore,
  parsed: ignore,
  colours: () => terminalColours.dark,
};

/** A view that joins after `before` is as one that saw it all, both at once and after each of `later`. */
async function expectSameAfterSnapshot(size, before: string, ...later: string[]) {
  const mirror = new Mirror(size, listener);
  mirror.write(before);
  const { data } = await mirror.snapshot();
  const terminals = await Promise.all([terminalAfter(size, data), terminalAfter(size, before)]);
  for (const more of ['', ...later]) {
    await Promise.all(terminals.map((terminal) => new Promise<void>((resolve) => terminal.write(more, resolve))));
    expect(stateOf(terminals[0]), JSON.stringify(before.slice(-60))).toEqual(stateOf(terminals[1]));
  }
}

test.each(recordingNames)('the recording of %s, cut anywhere, is the same after a snapshot', async (name) => {
  const chars = readRecording(name).chunks.flatMap(({ data }) => [...data]);
  for (const cut of fc.sample(fc.noBias(fc.nat(chars.length)), { seed: 4, numRuns: 15 })) {
    const part = (from: number, to?: number) => chars.slice(from, to).join('');
    await expectSameAfterSnapshot(RECORDED_SIZE, part(0, cut), part(cut, cut + 300), part(cut + 300));
  }
});

test('a history that has had time to be packed is whole in a snapshot, and no part of the screen alone', async () => {
  vi.useFakeTimers({ toFake: ['setTimeout'] });
  onTestFinished(() => void vi.useRealTimers());
  const lines = Array.from({ length: 3000 }, (_, line) => `line ${line}\r\n`).join('');
  const mirror = new Mirror(RECORDED_SIZE, listener);
  mirror.write(lines);
  const unpacked = (await mirror.snapshot()).data;
  vi.runAllTimers();
  vi.useRealTimers();
  const { data } = await mirror.snapshot();
  expect(data).not.toBe(unpacked);
  const [restored, whole] = await Promise.all([data, lines].map((each) => terminalAfter(RECORDED_SIZE, each)));
  expect(stateOf(restored, { byEye: true })).toEqual(stateOf(whole, { byEye: true }));
  expect((await mirror.snapshot(false)).data).not.toContain('line 0');
});

const csi = (list: string) => list.split(',').map((rest) => `\x1b[${rest}`);
const step = fc.constantFrom(
  ...['abc', 'a longer line that wraps', '0123456789', '漢字漢', '🚀', 'e\u0301', ' ', '\r\n', '\n\n\n', '\r'],
  ...csi('m,1m,2m,22m,3;9m,7m,4m,4:3;58;5;9m,24m,31m,102m,44m,38;5;3m,48;2;1;2;3m'),
  ...csi('H,3;9H,5;1H,2A,3C,K,1K,J,2X,L,M,S,2;4r,r,5 q,2 q,0 q'),
  ...csi('?1049h,?1049l,?25l,?25h,?1h,?1002h,?1003h,?1000l,?1006h,?1004h,?2004h'),
  ...['\x1b7', '\x1b8', '\x1bM', '\x1b=', '\x1bc', '\x1b]8;id=a;https://example.com/\x07link\x1b]8;;\x07'],
);
const output = fc.array(step, { maxLength: 30, size: 'max' }).map((steps) => steps.join(''));

test('any mix of text, colours, links, regions, screens and modes is the same after a snapshot', async () => {
  await fc.assert(
    fc.asyncProperty(output, output, (before, after) => expectSameAfterSnapshot({ cols: 10, rows: 5 }, before, after)),
    { seed: 4, numRuns: 400 },
  );
});

test.each([
  ['a link that is still open', '\x1b]8;;https://example.com/\x07li', 'nk'],
  ['the line-drawing set', '\x1b(0lq', 'qk'],
  ['origin mode', '\x1b[2;4r\x1b[?6h\x1b[2;2H', 'a\x1b[Hb'],
  ['insert mode, and no wrapping', 'abc\r\x1b[4h\x1b[?7l', '0123456789xyz'],
])('%s outlasts a snapshot', (_name, before, after) => expectSameAfterSnapshot({ cols: 10, rows: 5 }, before, after));
