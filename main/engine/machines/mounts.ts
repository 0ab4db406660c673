import { join } from 'node:path';
import { Refusal } from '../../../app/refusal';
import { isInside } from '../../machines/folders';
import type { Machine } from '../../machines/machine';
import { homeFolder, variable } from '../../machines/variable';
import type { Context } from '../context';
import type { PathMap } from './path-map';

/** Options of `create` that would give a container more of this computer's files than it is meant to have. */
const MOUNTING = /^(-[diPqt]*v|--(volume|mount|volumes-from|privileged|use-api-socket|rootfs|device)(=|$))/;
/** Where engines that run in a virtual machine keep their sockets and keys. */
const IN_HOME = ['.docker', '.colima', '.orbstack', '.rd', '.local/share/containers/podman/machine'];

export interface Mount {
  /** In the container. */
  readonly path: string;
  /** On this computer. Null for an empty folder in memory. */
  readonly from: string | null;
  readonly readOnly: boolean;
}

/** Refuses a machine of new containers that could not be given just their own folders. */
export function checkImage(options: readonly string[]): void {
  const option = options.find((each) => MOUNTING.test(each));
  if (option) {
    throw new Refusal(
      `${option} would give an agent more than its own folders. Start such a container yourself, and add it with --container.`,
    );
  }
}

/** Shows `from` where the container expects this computer's `at`. */
export function mountOf(paths: PathMap, at: string, access: 'read' | 'write', from = at): Mount {
  const path = paths.inside(at);
  if (!path.startsWith('/')) {
    throw new Refusal(
      `${at} is on a network share or in WSL, so a new container cannot mount it. Use a folder on one of this computer's drives.`,
    );
  }
  return { path, from, readOnly: access === 'read' };
}

/** Both engines read this as a line of CSV, and take a source as Windows writes it. */
export function mountOption({ path, from, readOnly }: Mount): string[] {
  const source = from === null ? ['type=tmpfs', 'tmpfs-mode=1777'] : ['type=bind', `source=${from}`];
  const fields = [...source, `target=${path}`, ...(readOnly ? ['readonly'] : [])];
  return [
    '--mount',
    fields.map((field) => (/[",\r\n]/.test(field) ? `"${field.replaceAll('"', '""')}"` : field)).join(),
  ];
}

/** Whoever has the socket of Bellows or of a container engine can run anything on this computer. */
export async function refuseSockets({ host, machine }: Context, mounts: readonly Mount[]): Promise<void> {
  const folders = mounts.flatMap(({ from }) => from ?? []);
  const env = await machine.environment();
  const named = [env.DOCKER_HOST, env.CONTAINER_HOST].map((address) => /^unix:\/\/(.+)/.exec(address ?? '')?.[1]);
  const home = homeFolder(machine.platform, env);
  const inHome = IN_HOME.map((name) => home && join(home, name));
  // Windows' named pipes are in no folder, but Podman has a socket there too.
  const usual = machine.platform === 'win32' ? [variable('win32', env, 'TEMP')] : ['/var/run', '/run', '/tmp'];
  const places = [host.home, ...usual, env.XDG_RUNTIME_DIR, ...inHome, ...named];
  for (const place of await realPaths(machine, places)) {
    const folder = folders.find((each) => isInside(each, place));
    if (folder) {
      throw new Refusal(
        `${folder} holds ${place}, where Bellows or a container engine listens, so it is never mounted. Choose a project's own folder.`,
      );
    }
  }
}

async function realPaths(machine: Machine, paths: readonly (string | undefined)[]): Promise<string[]> {
  const real = await Promise.all(paths.map((path) => (path ? machine.realPath(path) : null)));
  return real.flatMap((path) => path ?? []);
}
