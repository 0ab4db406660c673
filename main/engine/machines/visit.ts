import type { Route } from '../../../app/protocol/machines';
import type { Machine } from '../../machines/machine';
import { RemoteMachine } from '../../machines/remote/remote-machine';
import type { SshSetup } from '../../machines/remote/ssh';
import { Disconnected } from '../../machines/remote/transport';
import { remoteScript, transportFor } from './transport-for';

/** Connects to a machine for one look, which needs no engine. For an image, that is a container which then goes. */
export async function visit<T>(
  { name, route }: { readonly name: string; readonly route: Route },
  { here, resources, ask = async () => null }: { here: Machine; resources: string; ask?: SshSetup['ask'] },
  look: (machine: Machine) => Promise<T>,
): Promise<T> {
  const machine = new RemoteMachine(name, remoteScript(resources, 'shell.sh'));
  try {
    await machine.connect(await transportFor(route, here, resources, ask));
    return await look(machine);
  } finally {
    machine.disconnect(new Disconnected('The visit is over.'));
  }
}
