import type Conf from 'conf';
import type { EngineMessage } from '../../app/protocol/messages';
import type { Notice } from '../../app/protocol/views';
import type { Environment } from '../machines/machine';
import type { RunLog } from '../run-log';
import type { PathMap } from './machines/path-map';

export interface Clock {
  now(): number;
  /** Calls back once `now()` has reached `time`. Returns the function that cancels it. */
  at(time: number, callback: () => void): () => void;
}

/** Protects secrets with the system's keychain. */
export interface Cipher {
  encrypt(text: string): Buffer;
  decrypt(data: Buffer): string;
}

/** What the engine needs from the program that runs it: the desktop app, `bellows serve` or a test. */
export interface Host {
  /** The data folder, whose lock the host holds. */
  readonly home: string;
  /** The `resources` folder. */
  readonly resources: string;
  readonly version: string;
  /** The host's own variables, from which the login shell starts. */
  readonly env: Environment;
  readonly clock?: Clock;
  /** Where new containers see this computer's folders, if not where its platform has them. */
  readonly containerPaths?: PathMap;
  readonly log?: RunLog;
  /** The desktop app gives electron-store. Otherwise it is that package's base, conf, on the same files. */
  readonly Store?: typeof Conf;
  /** Without one, secrets go in an owner-only file. */
  readonly cipher?: Cipher;
  /** The folder of the built window, for browsers. */
  readonly pages?: string;
  /** Serves them whatever the settings say. */
  readonly serve?: {
    readonly port: number | undefined;
    /** Says a problem where it is seen with no window open. */
    warn(problem: string): void;
  };
  readonly desktop?: {
    show(): void;
    chooseFolder(): Promise<string | null>;
    /** Raises a system notification. */
    notify(notice: Notice): void;
  };
}

/** Who is on the other end of a connection. */
export type Caller = 'user' | 'browser';

/** The engine's end of one client's connection. */
export interface Connection {
  /** Takes a message from the client, untrusted. */
  receive(message: unknown): void;
  close(): void;
}

export interface Engine {
  connect(caller: Caller, send: (message: EngineMessage) => void): Connection;
  /** Runs a command in every window. */
  command(command: string, agent?: string): void;
  /** Decides again for every agent, as after the machine has slept. */
  wake(): void;
  /**
   * Stores everything. Agents under tmux are left running unless `agents` is `stop`; the others are ended. Either way
   * the next start takes them up again.
   */
  close(agents?: 'leave' | 'stop'): Promise<void>;
}

/** One that runs in this process. */
export interface OwnEngine extends Engine {
  /** Resolves once it has read what this computer's agents did while no engine ran. */
  readonly caughtUp: Promise<unknown>;
}
