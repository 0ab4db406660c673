import type { Handlers, Parts } from './handler';

export function usageHandlers({ context: { settings }, audience, budgets }: Parts): Handlers<'prices' | 'usage'> {
  return {
    'prices.set'({ model, price }) {
      settings.setPrice(model, price);
      audience.patch({ prices: settings.prices });
      budgets.review();
    },
  };
}
