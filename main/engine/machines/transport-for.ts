import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Route } from '../../../app/protocol/machines';
import type { Machine } from '../../machines/machine';
import { type SshSetup, SshTransport } from '../../machines/remote/ssh';
import { Disconnected, type Transport } from '../../machines/remote/transport';
import { engineOf } from './container-engines';

export function remoteScript(resources: string, name: 'shell.sh' | 'askpass.sh'): string {
  return readFileSync(join(resources, 'remote', name), 'utf8').replaceAll('\r\n', '\n');
}

/** A way in for one connection, by the programs on the login shell's `PATH`. */
export async function transportFor(
  route: Route,
  here: Machine,
  resources: string,
  ask: SshSetup['ask'],
): Promise<Transport> {
  if (route.type === 'image') return (await engineOf(here, route)).trial(route.image, route.options ?? []);
  if (route.type === 'container') return (await engineOf(here, route)).transport(route.container, route.user ?? null);
  const env = await here.environment();
  const file = await here.which('ssh', env);
  if (!file) throw new Disconnected('ssh was not found on your PATH. Install OpenSSH.', 'lasting');
  const askpass = remoteScript(resources, 'askpass.sh');
  return new SshTransport({
    platform: here.platform,
    file,
    env,
    host: route.host,
    config: route.config ?? null,
    askpass,
    ask,
  });
}
