import { describe, expect, onTestFinished, test } from 'vitest';
import { eventually, startTestEngine } from '../support/test-engine';

const LINES = 200_000;
const script = (text: string) => ['sh', '-c', text];

/** A view that keeps up. Returns the screens that it has been sent. */
function watch(engine, agent: string, screenFirst = false) {
  const view = engine.connect();
  const screens: string[] = [];
  view.onPush(({ type, data }) => {
    if (type === 'screen') screens.push(data);
    if (data) view.tell('terminal.parsed', { agent, chars: data.length });
  });
  view.tell('terminal.watch', { agent, screenFirst });
  return screens;
}

describe.each(['pty', 'tmux'] as const)('on %s', (backend) => {
  test('a hidden flood ends while another pane is typed in, and its history is whole when it is shown', async () => {
    const engine = await startTestEngine();
    const typed = await engine.create({ backend, args: script('cat') });
    const flood = await engine.create({ backend, args: script(`read go; seq ${LINES}; echo over; cat`) });
    const typing = setInterval(() => void typed.keys('x\r'), 50);
    onTestFinished(() => clearInterval(typing));
    await flood.keys('\r');
    await flood.shows(`${LINES}\nover`);
    clearInterval(typing);

    const screens = watch(engine, flood.id);
    const history = Array.from({ length: 4000 }, (_, line) => LINES - 3999 + line).join('\r\n');
    await eventually(() => expect(screens).not.toEqual([]));
    expect(screens[0].includes(history)).toBe(true);
  });

  test('a view that asks for the screen first gets the history after it', async () => {
    const engine = await startTestEngine();
    const agent = await engine.create({ backend, args: script('seq 500; echo over; cat') });
    await agent.shows('over');
    if (backend === 'tmux') await engine.restart(undefined, 'leave');
    await agent.shows('over');

    const screens = watch(engine, agent.id, true);
    await eventually(() => expect(screens.at(-1)).toMatch(/^1\r\n2\r\n.*500\r\nover/s));
    expect(screens[0]).toMatch(/^463\r\n.*500\r\nover/s);
  });
});
