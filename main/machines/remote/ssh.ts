import { rmSync } from 'node:fs';
import { mkdtemp } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Command } from '../machine';
import { type Ask, decliningCancels, remembering } from './ssh-answers';
import { Askpass, type AskpassProgram } from './ssh-askpass';
import { type SshTarget, sshCommand } from './ssh-command';
import { explainSsh } from './ssh-failures';
import { type ChannelKind, Disconnected, type Transport } from './transport';

export interface SshSetup extends SshTarget {
  /** Whether every channel can share the link's connection. Otherwise each logs in by itself. */
  readonly shares: boolean;
  /** Null for an ssh that cannot be made to ask through it. */
  readonly askpass: AskpassProgram | null;
  readonly ask: Ask;
}

/** The system's ssh, with the user's own config, keys and known hosts. */
export class SshTransport implements Transport {
  readonly #setup: SshSetup;
  readonly #folder: string;
  readonly #askpass: Askpass | null;
  readonly #cancelling = new AbortController();
  #newLogin: (() => Ask) | null;
  #linkQuestions = 0;

  static async open(setup: SshSetup): Promise<SshTransport> {
    // Owner-only, and short, as a socket's path must be.
    const folder = await mkdtemp(join(process.platform === 'win32' ? tmpdir() : '/tmp', 'bellows-ssh-'));
    const transport = new SshTransport(setup, folder);
    await transport.#askpass?.listen();
    return transport;
  }

  private constructor(setup: SshSetup, folder: string) {
    this.#setup = setup;
    this.#folder = folder;
    this.#askpass = setup.askpass && new Askpass(setup.askpass, folder);
    this.#newLogin = setup.shares ? null : remembering(this.#ask);
  }

  get asking(): boolean {
    return this.#linkQuestions > 0;
  }

  get cancelled(): AbortSignal {
    return this.#cancelling.signal;
  }

  command(kind: ChannelKind, argv: readonly string[]): Command {
    const socket = this.#setup.shares ? join(this.#folder, 'socket') : null;
    const login = this.#newLogin?.();
    const ask = kind === 'link' ? this.#counted(login ?? this.#ask) : login;
    if (!ask || !this.#askpass) return sshCommand(this.#setup, { kind, socket, asks: false }, argv);
    return this.#askpass.attend(sshCommand(this.#setup, { kind, socket, asks: true }, argv), ask);
  }

  async explain(complaint: string): Promise<Disconnected> {
    return explainSsh(this.#setup.host, complaint, this.#askpass !== null);
  }

  close(): void {
    this.#newLogin = null;
    this.#askpass?.close();
    try {
      rmSync(this.#folder, { recursive: true, force: true });
    } catch {
      // On Windows a program that is still ending may hold it. It holds no secret.
    }
  }

  readonly #ask: Ask = async (question, withdrawn) => {
    const { host, ask } = this.#setup;
    const answer = await ask(question, withdrawn);
    if (answer === null && !withdrawn.aborted && decliningCancels(question)) {
      const reason = `${host} asked for a password or code, and none was given. Connect again.`;
      this.#cancelling.abort(new Disconnected(reason, 'lasting'));
    }
    return answer;
  };

  #counted(ask: Ask): Ask {
    return (question, withdrawn) => {
      this.#linkQuestions++;
      // Not at the answer, which a notice never gets. Its program ends either way.
      withdrawn.addEventListener('abort', () => this.#linkQuestions--);
      return ask(question, withdrawn);
    };
  }
}
