import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Route } from '../../../app/protocol/machines';
import { SECOND } from '../../../app/quantities';
import type { Machine } from '../../machines/machine';
import { type SshSetup, SshTransport } from '../../machines/remote/ssh';
import { askpassForm } from '../../machines/remote/ssh-askpass';
import { Disconnected, type Transport } from '../../machines/remote/transport';
import { onOwnRuntime } from '../mcp/resolve';
import { engineOf } from './container-engines';

const VERSION_TIMEOUT = 15 * SECOND;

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
  const windows = here.platform === 'win32';
  const form = windows ? askpassForm((await here.run({ file, args: ['-V'], env }, VERSION_TIMEOUT)).stderr) : 'file';
  const starter = remoteScript(resources, 'askpass.sh');
  const command = onOwnRuntime(join(resources, 'remote', 'askpass.cjs'));
  return SshTransport.open({
    file,
    env,
    host: route.host,
    config: route.config ?? null,
    shares: !windows,
    askpass: form && { form, starter, command },
    ask,
  });
}
