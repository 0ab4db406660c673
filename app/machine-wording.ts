import type { MachineView, Route } from './protocol/machines';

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
