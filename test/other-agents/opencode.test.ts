import { writeFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { startOpenCode } from '../support/opencode';
import { eventually, startTestEngine } from '../support/test-engine';
import { openCodeSuite } from './opencode-family';

openCodeSuite('opencode', startOpenCode);

test('with no plugin its state is unknown, so a notification in its terminal raises one of ours', async () => {
  const engine = await startTestEngine();
  const agent = await (await engine.script(startOpenCode)).agent({ args: ['--pure'], backend: 'tmux' });
  await agent.until((view) => view.state === 'unknown');
  writeFileSync(
    engine.tmux('list-panes', '-aF', '#{pane_pid} #{pane_tty}').match(`${(await agent.view()).pid} (.*)`)[1],
    '\x1b]9;Look\x07',
  );
  await eventually(() => expect(engine.notices.at(-1)).toMatchObject({ kind: 'bell', body: 'Look' }));
});
