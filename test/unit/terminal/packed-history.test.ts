import fc from 'fast-check';
import { expect, test } from 'vitest';
import { SCROLLBACK_LINES } from '../../../app/protocol/messages';
import { openHeadless } from '../../../main/terminal/headless';
import { PackedHistory } from '../../../main/terminal/packed-history';
import { snapshotOf } from '../../../main/terminal/snapshot';
import { internalsOf } from '../../../main/terminal/xterm-internals';
import { stateOf, terminalAfter } from '../../fixtures/terminal/terminal-state';

const SIZE = { cols: 10, rows: 4 };

/** Two terminals that get the same output, of which one has its history packed after each piece. */
function twins(rows) {
  const [whole, packing] = [openHeadless(SIZE), openHeadless(SIZE)];
  const packed = new PackedHistory(packing, rows);
  return {
    whole,
    packing,
    packed,
    write(data: string) {
      for (const terminal of [whole, packing]) internalsOf(terminal)._inputHandler.parse(data);
      while (packed.pack());
    },
    restored: () => terminalAfter(packing, packed.data + snapshotOf(packing)),
  };
}

const csi = (list: string) => list.split(',').map((rest) => `\x1b[${rest}`);
const text = ['abc', 'a longer line that wraps', '0123456789', '漢字漢', '🚀', 'xe\u0301', ' ', '\r\n', '\r\n\n\n'];
const looks = [...csi('m,1m,7m,31m,44m,48;2;1;2;3m,3C,K'), '\x1b]8;id=a;https://example.com/\x07link\x1b]8;;\x07'];
const moves = [...csi('H,3;9H,2X,J,S,2;3r,r,?1049h,?1049l'), '\x1b7', '\x1b8', '\x1bc'];
// xterm.js counts a saved cursor from the top of the history, and does not move it when that is erased.
const erasures = csi('3J\x1b7,?3J\x1b7');
const pieces = (...steps) => fc.noBias(fc.array(fc.constantFrom(...steps), { maxLength: 80, size: 'max' }));

test('a packed history looks as one that was not, and leaves the screen alone', async () => {
  let packedRuns = 0;
  await fc.assert(
    fc.asyncProperty(
      pieces(
        ...Array(4)
          .fill([...text, ...text, ...looks])
          .flat(),
        ...moves,
        ...erasures,
      ),
      async (steps) => {
        const { whole, packed, write, restored } = twins({ live: 1, batch: 2 });
        for (const step of steps) write(step);
        packedRuns += Number(!packed.isEmpty);
        expect(stateOf(await restored(), { byEye: true })).toEqual(stateOf(whole, { byEye: true }));
      },
    ),
    { seed: 4, numRuns: 300 },
  );
  expect(packedRuns).toBeGreaterThan(100);
});

test('packed lines flow into a new width as the others do', async () => {
  await fc.assert(
    fc.asyncProperty(pieces(...text, ...csi('m,1m,31m,3C')), fc.integer({ min: 4, max: 30 }), async (steps, cols) => {
      const { whole, packing, write, restored } = twins({ live: 40, batch: 2 });
      for (const step of [...steps, '\r\n'.repeat(50)]) write(step);
      for (const terminal of [whole, packing]) terminal.resize(cols, SIZE.rows);
      expect(stateOf(await restored(), { byEye: true }).normal).toEqual(stateOf(whole, { byEye: true }).normal);
    }),
    { seed: 4, numRuns: 200 },
  );
});

test.each([
  ['a few at a time', 100],
  ['in bursts that are longer than the history', SCROLLBACK_LINES + 500],
])('of lines that come %s, the last are kept, with no gap', async (_name, burst) => {
  const { whole, packing, packed, write, restored } = twins(undefined);
  for (let line = 0; line < 3 * SCROLLBACK_LINES; line += burst)
    write(Array.from({ length: burst }, (_, more) => `${line + more}\r\n`).join(''));
  expect(packing.buffer.normal.length).toBeLessThan(SCROLLBACK_LINES / 5);
  expect(packed.data.split('\n').length).toBeLessThan(SCROLLBACK_LINES);
  const rowsOf = ({ buffer: { normal } }) =>
    Array.from({ length: normal.length }, (_, y) => normal.getLine(y).translateToString(true));
  expect(rowsOf(await restored())).toEqual(rowsOf(whole));
});
