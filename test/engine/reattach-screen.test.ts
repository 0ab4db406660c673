import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { RECORDED_SIZE, readRecording, recordingNames } from '../fixtures/terminal/recordings';
import { stateOf, terminalAfter } from '../fixtures/terminal/terminal-state';
import { eventually, startTestEngine } from '../support/test-engine';

/** tmux keeps links from 3.4 on, and cannot say which blanks were written as spaces. */
const LOOSELY = { byEye: true, links: false };
/** Nor does it give the colour of cells that were erased, rather than written, after a row's last character. */
const withoutBlankEnd = (line: string) => line.replace(/( |‹[^›]*›)+$/, (end) => (end.includes('Inverse') ? '▮' : ''));
const play = (id: number) =>
  `stty raw -echo; gate() { until [ -e $1 ]; do sleep 0.1; done; }; gate start; cat before${id}; gate go; cat after${id}; sleep 600`;

/** Plays each `before` in a pane of its own, starts a new engine, and plays each `after`. */
async function expectSameAfterReattach(cases: { before: string; after: string }[], tidy = (lines: string[]) => lines) {
  const engine = await startTestEngine();
  const agents: string[] = [];
  for (const [id, { before, after }] of cases.entries()) {
    writeFileSync(join(engine.project, `before${id}`), before);
    writeFileSync(join(engine.project, `after${id}`), after);
    agents.push((await engine.create({ backend: 'tmux', args: ['sh', '-c', play(id)] })).id);
    await engine.call('terminal.resize', { agent: agents[id], ...RECORDED_SIZE });
  }
  const stateAfter = async (data: string) => {
    const { normal, alternate, ...rest } = stateOf(await terminalAfter(RECORDED_SIZE, data), LOOSELY);
    return { ...rest, normal: tidy(normal), alternate: alternate && tidy(alternate) };
  };
  const snapshotOf = (agent: string) =>
    new Promise<string>((resolve) => {
      const client = engine.connect();
      client.onPush((push) => client.call('terminal.unwatch', { agent }).then(() => resolve(push.data)));
      client.tell('terminal.watch', { agent });
    });
  const expectEach = async (stage: string, output: (played: (typeof cases)[number]) => string) => {
    for (const [id, played] of cases.entries()) {
      const wanted = await stateAfter(output(played));
      const where = `${stage}, case ${id}, cut after ${JSON.stringify(played.before.slice(-60))}`;
      await eventually(async () => expect(await stateAfter(await snapshotOf(agents[id])), where).toEqual(wanted));
    }
  };

  // tmux takes its commands in order, so this is the last pane to be resized.
  await eventually(() =>
    expect(engine.tmux('list-panes', '-aF', '#{pane_width}').match(/^100$/gm)).toHaveLength(cases.length),
  );
  writeFileSync(join(engine.project, 'start'), '');
  await expectEach('live', ({ before }) => before);
  await engine.restart(undefined, 'leave');
  await expectEach('reattached', ({ before }) => before);
  writeFileSync(join(engine.project, 'go'), '');
  await expectEach('at the end', ({ before, after }) => before + after);
}

test.each(recordingNames)('the recording of %s, cut between any two reads, is the same after a reattach', (name) => {
  const chunks = readRecording(name).chunks.map(({ data }) => data);
  const cuts = [...fc.sample(fc.noBias(fc.nat(chunks.length)), { seed: 4, numRuns: 5 }), chunks.length];
  return expectSameAfterReattach(
    cuts.map((cut) => ({ before: chunks.slice(0, cut).join(''), after: chunks.slice(cut).join('') })),
    (lines) => lines.map(withoutBlankEnd),
  );
});

test('wrapped lines, backgrounds, regions and the screen under the alternate one outlast a reattach', () => {
  const lines = (count: number) => 'a line\r\n'.repeat(count);
  const acrossTheSeam = `${lines(5)}${'wide 漢字 '.repeat(25)}\r\n${lines(28)}`;
  return expectSameAfterReattach([
    { before: acrossTheSeam, after: 'more' },
    { before: `${lines(40)}\x1b[?1049h\x1b[Habove`, after: '\x1b[?1049lback' },
    {
      before: `${lines(40)}\x1b[44m${'to the edge'.padEnd(100)}\x1b[m\r\n\r\n\x1b[41mshort\x1b[m\r\n\r\n${lines(3)}`,
      after: 'more',
    },
    { before: `${lines(10)}\x1b[3;6r\x1b[6;1H\x1b[3`, after: '1mred\x1b[m\r\n\r\nscrolled' },
    { before: `${lines(2)}${'x'.repeat(100)}`, after: 'wraps' },
  ]);
});
