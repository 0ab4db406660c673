import { expect, test } from 'vitest';
import { startClaude } from '../support/claude';
import { startTestEngine } from '../support/test-engine';

test('a cap that cannot be kept is refused with the reason, and one for new agents reaches only those', async () => {
  const engine = await startTestEngine();
  const model = await engine.script(startClaude);
  await expect(engine.create({ budget: '1m' })).rejects.toThrow('Shell does not report what it spends');
  await expect(model.agent({ budget: '1m', args: ['--bare'] })).rejects.toThrow('Hooks are off (--bare)');
  await expect(model.agent({ budget: 'plenty' })).rejects.toThrow('is not a size');

  const agent = await model.agent({ args: ['--model', 'home-grown'] });
  await agent.turn('hello');
  await expect(agent.set('budget.dollars', '5')).rejects.toThrow('home-grown has no price');
  const price = { input: 0, cacheWrite: 0, cacheWriteHour: 0, cacheRead: 0, output: 1_000_000 };
  await engine.call('prices.set', { model: 'home-grown', price });
  await agent.set('budget.dollars', '5');
  const view = await agent.view();
  expect(view).toMatchObject({ state: 'over-budget', budget: { unit: 'dollars', limit: 5, used: view.spend.output } });

  await engine.set('budget.tokens', '2m');
  expect((await (await model.agent()).view()).budget).toMatchObject({ limit: 2_000_000, used: 0 });
  expect((await (await engine.create({})).view()).budget).toBeNull();
  expect((await agent.view()).caps).toHaveLength(1);
});
