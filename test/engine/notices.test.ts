import { expect, test } from 'vitest';
import { eventually, startTestEngine } from '../support/test-engine';

test('a notice goes to a window in front, else to the system, and never for the focused pane or a muted agent', async () => {
  const engine = await startTestEngine();
  const window = engine.connect();
  const shown = [];
  window.onPush((push) => push.type === 'notice' && shown.push(push.notice.agent));
  await window.call('workspace.watch', {});
  const failing = () => engine.create({ args: ['sh', '-c', 'read line; exit 1'] });
  const [focused, muted, other, behind] = [await failing(), await failing(), await failing(), await failing()];
  await muted.set('notify.failed', 'off');

  await window.call('window.report', { inFront: true, focusedAgent: focused.id, dark: true });
  for (const agent of [focused, muted, other]) {
    await agent.keys('\r');
    await agent.until((view) => view.state === 'exited');
  }
  await eventually(() => expect(shown).toContain(other.id));

  await window.call('window.report', { inFront: false, focusedAgent: behind.id, dark: true });
  await behind.keys('\r');
  await eventually(() => expect(engine.notices).toMatchObject([{ agent: behind.id }]));
  expect(shown).toEqual([other.id]);
});
