import { useLazy } from '../panes/use-lazy';

const load = () => import('./views');

export function useViews(wanted = true): typeof import('./views') | null {
  return useLazy('conversations', load, wanted);
}
