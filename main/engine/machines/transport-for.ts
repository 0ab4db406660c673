import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { containerEngines, type Route } from '../../../app/protocol/machines';
import type { Machine } from '../../machines/machine';
import { Containers } from '../../machines/remote/containers';
import { type SshSetup, SshTransport } from '../../machines/remote/ssh';
import { Disconnected, type Transport } from '../../machines/remote/transport';

export function remoteScript(resources: string, name: 'shell.sh' | 'askpass.sh'): string {
  return readFileSync(join(resources, 'remote', name), 'utf8').replaceAll('\r\n', '\n');
}

export function containersFor(
  here: Machine,
  { engine }: Pick<Route & { type: 'image' }, 'engine'>,
): Promise<Containers> {
  return Containers.find(here, ...(engine ? [engine] : containerEngines));
}

/** A way in for one connection, by the programs on the login shell's `PATH`. */
export async function transportFor(
  route: Route,
  here: Machine,
  resources: string,
  ask: SshSetup['ask'],
): Promise<Transport> {
  if (route.type === 'image') return (await containersFor(here, route)).trial(route.image, route.options ?? []);
  if (route.type === 'container')
    return (await containersFor(here, route)).transport(route.container, route.user ?? null);
  const env = await here.environment();
  const file = await here.which('ssh', env);
  if (!file) throw new Disconnected('ssh was not found on your PATH. Install OpenSSH.', 'lasting');
  const askpass = remoteScript(resources, 'askpass.sh');
  return new SshTransport({ file, env, host: route.host, config: route.config ?? null, askpass, ask });
}
