import { join } from 'node:path';
import { Refusal } from '../../../app/refusal';
import { isInside } from '../../machines/folders';
import type { Machine } from '../../machines/machine';
import type { Context } from '../context';

/** Options of `create` that would give a container more of this computer's files than it is meant to have. */
const MOUNTING = /^(-[diPqt]*v|--(volume|mount|volumes-from|privileged|use-api-socket|rootfs|device)(=|$))/;

export interface Mount {
  readonly path: string;
  /** Its path on this computer. Most have the same, so that git's links and the CLI's records hold on both sides. */
  readonly from?: string;
  readonly readOnly: boolean;
}

/** Refuses a machine of new containers that could not be given just their own folders. */
export function checkImage(platform: NodeJS.Platform, options: readonly string[]): void {
  if (platform === 'win32') {
    throw new Refusal(
      'A new container needs each folder at its own path, which a Windows path cannot be. Start a container yourself, and add it with --container.',
    );
  }
  const option = options.find((each) => MOUNTING.test(each));
  if (option) {
    throw new Refusal(
      `${option} would give an agent more than its own folders. Start such a container yourself, and add it with --container.`,
    );
  }
}

/** Both engines read this as a line of CSV. */
export function mountOption({ path, from = path, readOnly }: Mount): string[] {
  const fields = ['type=bind', `source=${from}`, `target=${path}`, ...(readOnly ? ['readonly'] : [])];
  return [
    '--mount',
    fields.map((field) => (/[",\r\n]/.test(field) ? `"${field.replaceAll('"', '""')}"` : field)).join(),
  ];
}

/** Whoever has the socket of Bellows or of a container engine can run anything on this computer. */
export async function refuseSockets({ host, machine }: Context, mounts: readonly Mount[]): Promise<void> {
  const folders = mounts.map(({ path, from = path }) => from);
  const env = await machine.environment();
  const named = [env.DOCKER_HOST, env.CONTAINER_HOST].map((address) => /^unix:\/\/(.+)/.exec(address ?? '')?.[1]);
  const inHome = ['.docker', '.colima', '.orbstack', '.rd'].map((name) => env.HOME && join(env.HOME, name));
  const places = [host.home, '/var/run', '/run', '/tmp', env.XDG_RUNTIME_DIR, ...inHome, ...named];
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
