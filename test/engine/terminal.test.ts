import { createHash } from 'node:crypto';
import { expect, test } from 'vitest';
import { script } from '../support/scripts';
import { eventually, startTestEngine } from '../support/test-engine';

test('each query gets exactly one answer, with no window open', async () => {
  const engine = await startTestEngine();
  const queries = '\\033[6n\\033[c\\033[>c\\033[5n\\033]11;?\\007\\033[?2004$p\\033[?7$p';
  const agent = await engine.create(script(`stty raw -echo; printf '${queries}'; cat -v`));
  await agent.shows('[?7;');
  await agent.keys('END');
  await agent.shows('END');
  const screen = (await agent.screen()).replaceAll('\n', '');
  const answers = [
    /\[1;1R/g,
    /\[\?[\d;]+c/g,
    /\[>[\d;]+c/g,
    /\[0n/g,
    /\]11;rgb:1b1b\/1b1b\/1d1d/g,
    /\[\?2004;2\$y/g,
    /\[\?7;1\$y/g,
  ];
  expect(
    answers.map((answer) => screen.match(answer)?.length),
    screen,
  ).toEqual(answers.map(() => 1));
});

test('a pane starts at 120×40, follows a resize, and keeps that size for its next launch', async () => {
  const engine = await startTestEngine();
  const agent = await engine.create(script('trap "stty size" WINCH; stty size; while :; do sleep 0.05; done'));
  await agent.shows(/^40 120/);
  await engine.call('terminal.resize', { agent: agent.id, cols: 61, rows: 17 });
  await agent.shows('17 61');
  await engine.restart();
  await agent.shows(/^17 61$/);
});

test('a megabyte pasted at once arrives whole', async () => {
  const engine = await startTestEngine();
  const paste = `\x1b[200~${'a line of text, é漢\r'.repeat(50_000)}\x1b[201~`;
  const agent = await engine.create(
    script(`stty raw -echo; echo ready; head -c ${Buffer.byteLength(paste)} | sha1sum; cat`),
  );
  await agent.shows('ready');
  await agent.keys(paste);
  await agent.shows(createHash('sha1').update(paste).digest('hex'));
});

test('a view that never keeps up does not stall a flood, and is then given the final screen', async () => {
  const engine = await startTestEngine();
  const agent = await engine.create(script('read go; seq 1500000; echo over; cat'));
  const view = engine.connect();
  const messages = [];
  view.onPush((push) => messages.push(push));
  await view.call('terminal.watch', { agent: agent.id });
  await agent.keys('\r');
  await agent.shows('1500000\nover');

  const chars = messages.reduce((sum, { data }) => sum + data.length, 0);
  expect(chars).toBeLessThan(2_000_000);
  await view.call('terminal.parsed', { agent: agent.id, chars });
  await eventually(() =>
    expect(messages.at(-1)).toMatchObject({ type: 'screen', data: expect.stringContaining('1500000\r\nover') }),
  );
});
