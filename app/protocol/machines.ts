import { z } from 'zod';

/** What this computer is called where a machine is named. */
export const LOCAL = 'local';

export const containerEngines = ['docker', 'podman'] as const;
export type ContainerEngine = (typeof containerEngines)[number];

/** What no program could take for an option. */
const word = (what: string): z.ZodString =>
  z
    .string()
    .trim()
    .regex(/^[^\s\x00-\x1f-][^\s\x00-\x1f]*$/, `${what} is one word, which does not start with a dash`);

const engine = z.enum(containerEngines).optional();

/** How a machine is reached. With no engine named, it is the first that is installed. */
export const routeSchema = z.discriminatedUnion('type', [
  /** `config` is read instead of the user's own SSH config. */
  z.object({ type: z.literal('ssh'), host: word('A host'), config: z.string().min(1).optional() }),
  z.object({ type: z.literal('container'), engine, container: word('A container'), user: word('A user').optional() }),
  /** Each agent gets a new container. `options` go to the engine's `create`. */
  z.object({ type: z.literal('image'), engine, image: word('An image'), options: z.array(z.string()).optional() }),
]);
export type Route = z.infer<typeof routeSchema>;

/** Something that ssh asks. A `notice`, such as to touch a key, takes no answer. */
export interface SshQuestion {
  readonly kind: 'confirm' | 'secret' | 'notice';
  readonly prompt: string;
}

export interface MachineQuestion extends SshQuestion {
  readonly id: string;
  readonly machine: string;
}

export interface MachineView {
  readonly name: string;
  readonly route: Route;
  /** `idle`: nothing needs a connection now. */
  readonly state: 'idle' | 'connecting' | 'connected' | 'disconnected';
  /** Why it is disconnected. */
  readonly reason: string | null;
  /** When it will be tried again unasked. */
  readonly retryAt: number | null;
}

export interface ContainerView {
  readonly engine: ContainerEngine;
  readonly name: string;
  readonly image: string;
  readonly running: boolean;
  /** The name of the agent that Bellows made it for. */
  readonly agent: string | null;
}

const ofMachine = z.object({ machine: z.string().min(1) });
const ofContainer = z.object({ container: word('A container'), engine });

export const machineCalls = {
  'machines.list': z.object({}),
  /** Connects first. One that cannot be reached is not kept. */
  'machines.add': z.object({ name: z.string(), route: routeSchema }),
  /** `force` archives its agents, even those that cannot be reached to be stopped. */
  'machines.remove': ofMachine.extend({ force: z.boolean().optional() }),
  /** Tries now. */
  'machines.connect': ofMachine,
  /** Null declines. */
  'machines.answer': z.object({
    id: z.string(),
    answer: z
      .string()
      .max(1000)
      .regex(/^[^\r\n\0]*$/, 'An answer is one line')
      .nullable(),
  }),
  /** Those that the user's SSH config names. */
  'machines.sshHosts': z.object({}),
  'containers.list': z.object({}),
  'containers.start': ofContainer,
  'containers.stop': ofContainer,
  'containers.logs': ofContainer,
} as const;

export interface MachineResults {
  'machines.list': readonly MachineView[];
  'machines.add': MachineView;
  'machines.sshHosts': readonly string[];
  'containers.list': readonly ContainerView[];
  'containers.logs': string;
}
