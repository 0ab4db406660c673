import { createHash } from 'node:crypto';
import { dirname, join } from 'node:path';
import type { AgentRecord } from '../../../app/agent/view';
import type { Route } from '../../../app/protocol/machines';
import { Refusal } from '../../../app/refusal';
import { checkoutAround } from '../../machines/folders';
import type { Container, Containers } from '../../machines/remote/containers';
import { loginFolderOf, placeAs } from '../accounts/place';
import type { Context } from '../context';
import type { Host } from '../host';
import { engineOf } from './container-engines';
import { type GitMounts, gitMountsFor } from './git-mounts';
import { gitSettingsCommand } from './git-settings';
import { loginMounts } from './login-mounts';
import { mountOf, mountOption, refuseSockets } from './mounts';
import type { PathMap } from './path-map';
import type { SitePlan } from './remote-site';

/** Holds the id of the agent that a container was made for. */
export const AGENT_LABEL = 'app.bellows.agent';
/** A digest of how it was made. */
const RECIPE_LABEL = 'app.bellows.recipe';
/** As the first process it must end on a signal and reap orphans, which a waiting shell does. */
const IDLE = 'trap exit TERM INT; while :; do sleep 86400 & wait; done';

type ImageRoute = Extract<Route, { type: 'image' }>;

interface Recipe extends Pick<GitMounts, 'lay' | 'limitations'> {
  /** For `create`. */
  readonly args: readonly string[];
  /** Commands to run inside, each of which may be run again. */
  readonly finish: readonly (readonly string[])[];
}

/** On this computer. */
export function containerHome({ home }: Host, agent: string): string {
  return join(home, 'agents', agent, 'container', 'home');
}

/** The container that Bellows makes for one agent. `context` is this computer's. */
export class OwnContainer implements Pick<SitePlan, 'folder' | 'paths' | 'tmuxFolder' | 'transport' | 'prepare'> {
  /** Holds the spool, the hooks and a home. */
  readonly folder: string;
  readonly paths: PathMap;
  /** A socket cannot be made on a folder that is shared from macOS or Windows. */
  readonly tmuxFolder = '/tmp/bellows-tmux';
  readonly #context: Context;
  readonly #route: ImageRoute;
  readonly #agent: string;
  readonly #name: string;
  readonly #home: string;

  constructor(context: Context, route: ImageRoute, paths: PathMap, agent: string) {
    this.#home = containerHome(context.host, agent);
    this.folder = paths.inside(dirname(this.#home));
    this.paths = paths;
    this.#context = context;
    this.#route = route;
    this.#agent = agent;
    this.#name = `bellows-${agent.slice(0, 8)}`;
  }

  readonly transport: SitePlan['transport'] = async () => (await this.#containers()).transport(this.#name, null);

  /** Mounts cannot be changed, and a carry-over or the agent's own `git init` calls for others. */
  readonly prepare = async (agent: AgentRecord, launching: boolean, leave: () => void): Promise<readonly string[]> => {
    const containers = await this.#containers();
    const [{ args, lay, finish, limitations }, old] = await Promise.all([
      this.#recipe(containers, agent),
      containers.named(this.#name),
    ]);
    if (old && !this.#isOurs(old)) throw new Refusal(`Another container is named ${this.#name}. Rename it.`);
    const recipe = createHash('sha256').update(JSON.stringify(args)).digest('hex');
    const fits = old?.labels[RECIPE_LABEL] === recipe;
    if (!fits) {
      if (old?.running && !launching) return limitations;
      leave();
      if (old) await containers.remove(old);
      await lay();
      const labels = [`${AGENT_LABEL}=${this.#agent}`, `${RECIPE_LABEL}=${recipe}`];
      await containers.create(['--name', this.#name, ...labels.flatMap((label) => ['--label', label]), ...args]);
    }
    if (!fits || !old?.running) await containers.start(this.#name);
    for (const argv of finish) await containers.run(this.#name, argv);
    return limitations;
  };

  async remove(): Promise<void> {
    const containers = await this.#containers();
    const container = await containers.named(this.#name);
    if (container && this.#isOurs(container)) await containers.remove(container);
  }

  #isOurs({ labels }: Container): boolean {
    return labels[AGENT_LABEL] === this.#agent;
  }

  #containers(): Promise<Containers> {
    return engineOf(this.#context.machine, this.#route);
  }

  async #recipe(containers: Containers, agent: AgentRecord): Promise<Recipe> {
    const { machine, accounts, secrets } = this.#context;
    const { paths } = this;
    const folder = dirname(this.#home);
    const account = accounts.byId(agent.account);
    const place = await placeAs(this.#context, account, agent.cwd, secrets.get(agent.id));
    const login = await loginFolderOf(account, place);
    const root = agent.worktree?.folder ?? (await checkoutAround(machine, agent.cwd)) ?? agent.cwd;
    const writable = [root, folder].map((path) => mountOf(paths, path, 'write'));
    const ofLogin = account ? await loginMounts(account.kind, place, paths) : [];
    const git = await gitMountsFor(machine, paths, root, `${folder}-git`);
    const mounts = [...writable, ...ofLogin, ...git.mounts];
    await refuseSockets(this.#context, mounts);
    const variables = Object.entries({ HOME: this.#home, ...login });
    for (const path of [this.#home, ...ofLogin.flatMap(({ from }) => from ?? [])]) await machine.makeFolder(path);
    const args = [
      ...(await containers.asUser()),
      ...mounts.flatMap(mountOption),
      ...variables.flatMap(([name, path]) => ['--env', `${name}=${paths.inside(path)}`]),
      ...(this.#route.options ?? []),
      ...['--entrypoint', '/bin/sh', '--', this.#route.image, '-c', IDLE],
    ];
    const settings = await gitSettingsCommand(machine, root, paths.inside(this.#home));
    return { ...git, args, finish: git.finish ? [git.finish, settings] : [settings] };
  }
}
