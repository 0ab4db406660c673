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

/** Whether a machine works on this computer's own folders. */
export function hasLocalFiles(machine: Pick<MachineView, 'route'> | undefined): boolean {
  return machine === undefined || machine.route.type === 'image';
}

/** A CLI's accounts that can be used on a machine: its default one, and those whose folders are there. */
export function accountsFor(
  { accounts, machines }: Pick<WorkspaceView, 'accounts' | 'machines'>,
  kind: string | undefined,
  machine?: string | null,
): AccountView[] {
  const there = hasLocalFiles(machines.find(({ name }) => name === machine)) ? null : machine;
  const usable = (account: AccountView): boolean =>
    machine === undefined || account.folder === null || account.machine === there;
  return accounts.filter((account) => account.kind === kind && usable(account));
}
