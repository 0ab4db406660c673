import { expect, test } from 'vitest';
import { internalsOf } from '../../../main/terminal/xterm-internals';
import { stateOf, terminalAfter } from '../../fixtures/terminal/terminal-state';

const SIZE = { cols: 10, rows: 3 };
const link = (address: string, text: string) => `\x1b]8;;https://example.com/${address}\x07${text}\x1b]8;;\x07`;

test('a link that is drawn again and again costs nothing more', async () => {
  const terminal = await terminalAfter(
    SIZE,
    `\x1b[?1049h${`\x1b[H${link('a', 'a')}\r\n${link('b', 'b')}`.repeat(500)}`,
  );
  expect(internalsOf(terminal).buffers.alt.markers).toEqual([]);
  const idAt = (y: number) => terminal.buffer.active.getLine(y).getCell(0).extended.urlId;
  expect([idAt(0), idAt(1)]).toEqual([1, 2]);
  expect(stateOf(terminal).alternate.join()).toMatch(/example\.com\/a›a.*example\.com\/b›b/);
});

test('past the limit, the links drawn longest ago become plain text', async () => {
  const many = Array.from(
    { length: 5000 },
    (_, n) => `\x1b[2H${link('again', 'b')}\r\n${link(`${n}`.padEnd(1000, '-'), 'c')}`,
  );
  const [once, again, last] = stateOf(await terminalAfter(SIZE, link('once', 'a') + many.join(''))).normal;
  expect(once).toMatch(/^a/);
  expect(again).toContain('/again›b');
  expect(last).toContain('/4999-');
});
