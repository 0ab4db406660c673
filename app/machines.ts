import { sameName } from './agent/names';
import type { AccountView } from './protocol/accounts';
import type { MachineView, Route } from './protocol/machines';
import type { WorkspaceView } from './protocol/views';

export function describeRoute(route: Route): string {
  if (route.type === 'ssh') return `SSH to ${route.host}`;
  const engine = route.engine === 'podman' ? 'Podman' : 'Docker';
  return route.type === 'image' ? `${engine} image ${route.image}` : `${engine} container ${route.container}`;
}

export function describeState({ route, state }: MachineView): string {
  if (route.type === 'image') return 'a container for each agent';
  return state === 'idle' ? 'not in use' : state;
}

/** The machine whose folders a machine works on. Null for this computer, whose folders a new container has too. */
export function filesOf(machines: readonly MachineView[], typed: string | null | undefined): string | null {
  return machines.find(({ name, route }) => route.type !== 'image' && sameName(name, typed ?? ''))?.name ?? null;
}

/** A CLI's accounts that can be used on a machine: its default one, and those whose folders are there. */
export function accountsFor(
  { accounts, machines }: Pick<WorkspaceView, 'accounts' | 'machines'>,
  kind: string | undefined,
  machine?: string | null,
): AccountView[] {
  const there = filesOf(machines, machine);
  const usable = (account: AccountView): boolean =>
    machine === undefined || account.folder === null || account.machine === there;
  return accounts.filter((account) => account.kind === kind && usable(account));
}
