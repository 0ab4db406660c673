import { expect } from 'vitest';
import { held, requestsOf, type withAgent } from '../agents/shared/clis';
import { eventually } from '../support/test-engine';
import { tmuxScreens } from '../support/tmux-screens';

type Scene = Awaited<ReturnType<typeof withAgent>>;

/** A turn that ends while no engine runs is all there for the next one. Its prompt is a word that may end a CLI. */
export async function finishUnwatched({ engine, model, agent }: Scene) {
  const { conversation } = await agent.view();
  const asked = requestsOf(model, 'main').length;
  const { reply, release } = held({ context: 20_000, text: 'Meanwhile.' });
  model.script.main.push(reply);
  await agent.send('exit');
  await agent.until(() => requestsOf(model, 'main').length > asked);
  await engine.restart(async () => {
    release();
    await eventually(() => expect(tmuxScreens(engine)).toContain('Meanwhile.'));
  }, 'leave');
  expect(await agent.idle()).toMatchObject({
    conversation,
    lastReply: 'Meanwhile.',
    context: { tokens: 20_000, window: 1_000_000 },
  });
}

/** A permission says what it `asks`, and a failure after it says why. */
export async function approveThenFail({ model, agent }: Scene, asks: string) {
  model.script.main.push({ approve: 'touch approved' });
  await agent.send('ask');
  await agent.until((view) => view.state === 'needs-input' && view.detail === asks);
  model.script.main.push({ status: 400 });
  await agent.keys('\r');
  expect((await agent.until((view) => view.state === 'failed')).detail).toContain('Scripted failure');
}
