import { z } from 'zod';
import type { ContainerEngine, ContainerView } from '../../../app/protocol/machines';
import { MINUTE, SECOND } from '../../../app/quantities';
import { messageOf, Refusal } from '../../../app/refusal';
import { parseJson } from '../json-lines';
import type { Environment, Machine } from '../machine';
import { connectionLost, Disconnected, lastLine, type Transport } from './transport';

const TIMEOUT = MINUTE;
/** Making one may first fetch its image. */
const CREATE_TIMEOUT = 20 * MINUTE;
const STOP_SECONDS = 5;
const LOG_LINES = 1000;
/** Both engines take Ctrl+P Ctrl+Q for themselves unless given other keys, and Docker cannot be given none. */
const DETACH_KEYS = 'ctrl-^,ctrl-_,ctrl-^,ctrl-_';

const inspected = z.array(
  z.object({
    Id: z.string(),
    Name: z.string(),
    State: z.object({ Running: z.boolean() }),
    Config: z.object({ Image: z.string(), Labels: z.record(z.string(), z.string()).nullable() }),
  }),
);

export interface Container extends Pick<ContainerView, 'name' | 'image' | 'running'> {
  readonly id: string;
  readonly labels: Readonly<Record<string, string>>;
}

/** Docker or Podman on this computer, through the commands that the two share. */
export class Containers {
  readonly engine: ContainerEngine;
  readonly #here: Machine;
  readonly #file: string;
  readonly #env: Environment;

  private constructor(engine: ContainerEngine, here: Machine, file: string, env: Environment) {
    this.engine = engine;
    this.#here = here;
    this.#file = file;
    this.#env = env;
  }

  /** The first of `engines` that is installed. */
  static async find(here: Machine, ...engines: ContainerEngine[]): Promise<Containers> {
    const env = await here.environment();
    for (const engine of engines) {
      const file = await here.which(engine, env);
      if (file) return new Containers(engine, here, file, env);
    }
    throw new Disconnected(`${engines.join(' or ')} was not found on your PATH. Install it first.`, 'lasting');
  }

  /** Docker is often installed and not running. */
  async answers(): Promise<boolean> {
    return (await this.#call(['ps', '--quiet'], /^/)).code === 0;
  }

  async list(): Promise<Container[]> {
    const ids = (await this.#call(['ps', '--all', '--quiet'])).stdout.split(/\s+/).filter(Boolean);
    return ids.length === 0 ? [] : this.#inspect(ids);
  }

  async named(name: string): Promise<Container | undefined> {
    return (await this.#inspect([name]))[0];
  }

  async hasImage(image: string): Promise<boolean> {
    return (await this.#call(['image', 'inspect', '--', image], /no such image|not known|failed to find/i)).code === 0;
  }

  async pull(image: string): Promise<void> {
    await this.#call(['pull', '--quiet', '--', image], null, CREATE_TIMEOUT);
  }

  /** The options under which a container's files belong to the user. */
  async asUser(): Promise<string[]> {
    // On Windows, both engines reach a mount as the user, whoever is in the container.
    if (!process.getuid || !process.getgid) return [];
    const user = ['--user', `${process.getuid()}:${process.getgid()}`];
    const format = this.engine === 'podman' ? '{{if .Host.Security.Rootless}}rootless{{end}}' : '{{.SecurityOptions}}';
    if (!(await this.#call(['info', '--format', format])).stdout.includes('rootless')) return user;
    // Rootless Docker's own root is the user.
    return this.engine === 'podman' ? ['--userns', 'keep-id', ...user] : ['--user', '0:0'];
  }

  async create(args: readonly string[]): Promise<void> {
    await this.#call(['create', ...args], null, CREATE_TIMEOUT);
  }

  async start(name: string): Promise<void> {
    await this.#call(['start', '--', name]);
  }

  async run(name: string, argv: readonly string[]): Promise<void> {
    await this.#call(['exec', '--', name, ...argv]);
  }

  async stop(name: string): Promise<void> {
    await this.#call(['stop', '-t', String(STOP_SECONDS), '--', name], null, TIMEOUT + STOP_SECONDS * SECOND);
  }

  async remove({ id }: Container): Promise<void> {
    await this.#call(['rm', '--force', '--', id]);
  }

  async logs(name: string): Promise<string> {
    const { stdout, stderr } = await this.#call(['logs', '--timestamps', '--tail', String(LOG_LINES), '--', name]);
    // The two streams come apart, and each line starts with its time.
    const lines = [stdout, stderr].flatMap((text) => text.split('\n')).filter(Boolean);
    const timeOf = (text: string): string => text.slice(0, text.indexOf(' '));
    return lines.sort((a, b) => timeOf(a).localeCompare(timeOf(b))).join('\n');
  }

  transport(name: string, user: string | null): Transport {
    return {
      command: (kind, argv) => ({
        file: this.#file,
        env: this.#env,
        args: [
          ...['exec', '--interactive', '--detach-keys', DETACH_KEYS],
          ...(kind === 'terminal' ? ['--tty'] : []),
          ...(user ? ['--user', user] : []),
          ...['--', name, ...argv],
        ],
      }),
      explain: (complaint) =>
        this.named(name).then(
          (container) =>
            new Disconnected(whyNot(name, container, complaint), container?.running ? 'passing' : 'halted'),
          (error) => new Disconnected(messageOf(error)),
        ),
    };
  }

  /** A link alone, into a container that has no mounts and ends with it. */
  async trial(image: string, options: readonly string[]): Promise<Transport> {
    const args = [
      'run',
      '--rm',
      '--interactive',
      ...(await this.asUser()),
      ...options,
      '--entrypoint',
      '/bin/sh',
      '--',
      image,
    ];
    return {
      command: () => ({ file: this.#file, env: this.#env, args }),
      explain: async (complaint) => new Disconnected(`${image} cannot run a shell: ${lastLine(complaint)}`, 'lasting'),
    };
  }

  async #inspect(names: readonly string[]): Promise<Container[]> {
    const { stdout } = await this.#call(['container', 'inspect', '--', ...names], /no such (container|object)/i);
    return (inspected.safeParse(parseJson(stdout)).data ?? []).map(({ Id, Name, State, Config }) => ({
      id: Id,
      name: Name.replace(/^\//, ''),
      image: Config.Image,
      running: State.Running,
      labels: Config.Labels ?? {},
    }));
  }

  async #call(args: readonly string[], accepted: RegExp | null = null, timeout = TIMEOUT): ReturnType<Machine['run']> {
    const result = await this.#here.run({ file: this.#file, args, env: this.#env }, timeout);
    if (result.code === 0 || accepted?.test(result.stderr)) return result;
    throw new Refusal(`${this.engine} ${args[0]} failed: ${lastLine(result.stderr) || 'it took too long'}`);
  }
}

function whyNot(name: string, container: Container | undefined, complaint: string): string {
  if (!container) return `There is no container named ${name}. See "bellows machine containers".`;
  if (!container.running) return `The container ${name} is stopped. Start it with "bellows machine start ${name}".`;
  return connectionLost(`the container ${name}`, complaint);
}
