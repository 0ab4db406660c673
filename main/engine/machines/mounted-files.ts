import type { Place } from '../../agents/adapter';
import type { FileInfo, Machine } from '../../machines/machine';
import { RemoteMachine } from '../../machines/remote/remote-machine';
import { loginFolderOf } from '../accounts/place';
import type { Account } from '../accounts/registry';
import type { Context } from '../context';
import { containerHome } from './own-container';
import type { PathMap } from './path-map';

/** A new container that is never connected, and need not exist. Its mounts are read on this computer, by its own paths. */
class MountedFiles extends RemoteMachine {
  readonly #here: Machine;
  readonly #paths: PathMap;

  constructor(name: string, here: Machine, paths: PathMap) {
    super(name, '');
    this.#here = here;
    this.#paths = paths;
  }

  override stat(path: string): Promise<FileInfo | null> {
    return this.#here.stat(this.#paths.outside(path));
  }

  override read(path: string, offset: number, length: number): Promise<Buffer | null> {
    return this.#here.read(this.#paths.outside(path), offset, length);
  }

  override readText(path: string): Promise<string | null> {
    return this.#here.readText(this.#paths.outside(path));
  }

  override async realPath(path: string): Promise<string | null> {
    const real = await this.#here.realPath(this.#paths.outside(path));
    return real && this.#paths.inside(real);
  }

  override list(folder: string): Promise<string[]> {
    return this.#here.list(this.#paths.outside(folder));
  }
}

interface Reader {
  readonly machine: string | null;
  readonly account: Account | undefined;
  /** The agent's id, if there is one yet. */
  readonly agent?: string;
}

/**
 * Where an adapter reads what its CLI keeps on a machine, given a `place` where that machine's files are. A CLI in a new
 * container has filed it all under the container's paths.
 */
export async function placeToRead(context: Context, { machine, account, agent }: Reader, place: Place): Promise<Place> {
  const { host, sites } = context;
  if (machine === null || sites.filesOf(machine) !== sites.here) return place;
  const paths = sites.pathsOf(machine);
  const folders = { ...(agent && { HOME: containerHome(host, agent) }), ...(await loginFolderOf(account, place)) };
  const variables = Object.entries(folders).map(([name, folder]) => [name, paths.inside(folder)]);
  return {
    machine: new MountedFiles(machine, place.machine, paths),
    cwd: paths.inside(place.cwd),
    env: { ...place.env, ...Object.fromEntries(variables) },
  };
}
