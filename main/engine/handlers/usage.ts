import { inTurn } from '../../one-at-a-time';
import { inThread, workerScript } from '../../usage/threads';
import { usageHistory } from '../../usage/usage-history';
import type { Handlers, Parts } from './handler';

export function usageHandlers({ context, roster, workspace, audience, budgets }: Parts): Handlers<'prices' | 'usage'> {
  const { settings, host, machine, clock } = context;
  const { home } = host;
  const script = workerScript(host.resources);
  // A second window waits for the first one's reading, and then finds it in the cache.
  const queued = inTurn();
  return {
    'prices.set'({ model, price }) {
      settings.setPrice(model, price);
      audience.patch({ prices: settings.prices });
      budgets.review();
    },
    async 'usage.history'() {
      // A request that is not yet in its agent's ledger would show as made outside Bellows.
      await Promise.allSettled(roster.active.map((agent) => agent.save()));
      return usageHistory({
        home,
        machine,
        agents: workspace.value.agents,
        now: clock.now(),
        collect: (sources) => queued(() => inThread(script, 'collect', { home, script, sources })),
      });
    },
  };
}
