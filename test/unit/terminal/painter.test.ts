import { expect, test } from 'vitest';
import { Painter } from '../../../main/terminal/painter';
import { RECORDED_SIZE, readRecording, recordingNames } from '../../fixtures/terminal/recordings';
import { stateOf, terminalAfter } from '../../fixtures/terminal/terminal-state';

const write = (terminal, data: string) => new Promise<void>((resolve) => terminal.write(data, resolve));
const linesOf = (terminal) => {
  const { normal, alternate } = stateOf(terminal, { byEye: true });
  return (alternate ?? normal).map((line) => line.replace('↪', ''));
};

test.each(recordingNames)(
  'painted as it plays, %s leaves the same screen and history in another terminal',
  async (name) => {
    const [inner, outer] = [await terminalAfter(RECORDED_SIZE, ''), await terminalAfter(RECORDED_SIZE, '')];
    const painter = new Painter(inner);
    for (const { data } of readRecording(name).chunks) {
      await write(inner, data);
      outer.write(painter.paint(RECORDED_SIZE));
    }
    await write(outer, painter.modes());
    expect(linesOf(outer)).toEqual(linesOf(inner));
    const { cursor, modes } = stateOf(inner);
    // A cursor past the last column shows on it.
    expect(stateOf(outer)).toMatchObject({
      modes,
      cursor: { ...cursor, x: Math.min(cursor.x, RECORDED_SIZE.cols - 1) },
    });
  },
);

test('a smaller terminal gets the bottom left, and history goes on after a reset', async () => {
  const size = { cols: 3, rows: 2 };
  const [inner, outer] = [await terminalAfter({ cols: 9, rows: 3 }, ''), await terminalAfter(size, '')];
  const painter = new Painter(inner);
  for (const data of ['old\r\n\n\n', '\x1bcnew\r\n2\r\nthree\r\nab漢']) {
    await write(inner, data);
    await write(outer, painter.paint(size));
  }
  expect(linesOf(outer)).toEqual(['old', 'new', 'thr', 'ab ']);
});
