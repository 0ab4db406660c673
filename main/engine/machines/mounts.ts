import { join } from 'node:path';
import type { AgentRecord } from '../../../app/agent/view';
import { Refusal } from '../../../app/refusal';
import { checkoutAround, gitFolderOf, isInside } from '../../machines/folders';
import type { Machine } from '../../machines/machine';
import type { Context } from '../context';

/** Options of `create` that would give a container more of this computer's files than it is meant to have. */
const MOUNTING = /^(-[dit]*v|--(volume|mount|volumes-from|privileged|use-api-socket|rootfs|device)(=|$))/;

/** It has the same path inside, so that git's links and the CLI's records hold on both sides. */
export interface Mount {
  readonly path: string;
  readonly readOnly: boolean;
}

export function checkOptions(options: readonly string[]): void {
  const option = options.find((each) => MOUNTING.test(each));
  if (option) {
    throw new Refusal(
      `${option} would give an agent more than its own folders. Start such a container yourself, and add it with --container.`,
    );
  }
}

/** An agent's checkout, its repository's git folder, and `others`. Hooks and config would run on this computer. */
export async function mountsFor(
  context: Context,
  { cwd, project, worktree }: AgentRecord,
  others: readonly string[],
): Promise<Mount[]> {
  const { machine } = context;
  const root = worktree?.folder ?? (await checkoutAround(machine, cwd)) ?? cwd;
  // A worktree's own link to its repository is the agent's to rewrite.
  const git = await gitFolderOf(machine, worktree ? project : root);
  const writable = [root, ...(git ? [git] : []), ...others];
  await refuseSockets(context, writable);
  // Without a folder to cover, the agent could make one.
  if (git) await machine.makeFolder(join(git, 'hooks'));
  const guarded = git ? [join(git, 'hooks'), join(git, 'config')] : [];
  return [...writable.map((path) => ({ path, readOnly: false })), ...guarded.map((path) => ({ path, readOnly: true }))];
}

/** Both engines read this as a line of CSV. */
export function mountOption({ path, readOnly }: Mount): string[] {
  const fields = ['type=bind', `source=${path}`, `target=${path}`, ...(readOnly ? ['readonly'] : [])];
  return [
    '--mount',
    fields.map((field) => (/[",\r\n]/.test(field) ? `"${field.replaceAll('"', '""')}"` : field)).join(),
  ];
}

/** Whoever has the socket of Bellows or of a container engine can run anything on this computer. */
async function refuseSockets({ host, machine }: Context, folders: readonly string[]): Promise<void> {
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
