import {
  closeSync,
  constants,
  existsSync,
  mkdtempSync,
  openSync,
  readdirSync,
  rmSync,
  writeFileSync,
  writeSync,
} from 'node:fs';
import { join } from 'node:path';
import type { SshQuestion } from '../../../app/protocol/machines';
import type { Command } from '../machine';
import { type SshTarget, sharesConnections, sshCommand } from './ssh-command';
import { explainSsh } from './ssh-failures';
import type { ChannelKind, Disconnected, Transport } from './transport';

const QUESTION = /^bellows-question (\d+) (\w+) (\S*)$/;

export interface SshSetup extends SshTarget {
  /** This computer's. */
  readonly platform: NodeJS.Platform;
  /** The text of `askpass.sh`. */
  readonly askpass: string;
  /** Null declines. `withdrawn` aborts when ssh no longer waits for the answer. */
  ask(question: SshQuestion, withdrawn: AbortSignal): Promise<string | null>;
}

/** The system's ssh, with the user's own config, keys and known hosts. Where it can, every channel shares the link's connection. */
export class SshTransport implements Transport {
  readonly #setup: SshSetup;
  /** Owner-only, and short, as a socket's path must be. */
  readonly #folder: string | null;
  #question: AbortController | null = null;

  constructor(setup: SshSetup) {
    this.#setup = setup;
    this.#folder = sharesConnections(setup.platform) ? mkdtempSync('/tmp/bellows-ssh-') : null;
    if (this.#folder) writeFileSync(join(this.#folder, 'askpass'), setup.askpass, { mode: 0o700 });
  }

  get asking(): boolean {
    return this.#question !== null;
  }

  command(kind: ChannelKind, argv: readonly string[]): Command {
    return sshCommand(this.#setup, this.#folder, kind, argv);
  }

  hear(text: string): boolean {
    const [, pipe, style, encoded = ''] = QUESTION.exec(text) ?? [];
    if (!pipe || !this.#folder || !existsSync(join(this.#folder, pipe))) return false;
    const prompt = Buffer.from(encoded, 'base64').toString().trim();
    const wantsYes = style === 'confirm' || /\(yes\/no[^)]*\)\?$/.test(prompt);
    const kind = style === 'none' ? 'notice' : wantsYes ? 'confirm' : 'secret';
    this.#question?.abort();
    const question = new AbortController();
    this.#question = question;
    void this.#setup.ask({ kind, prompt }, question.signal).then((answer) => {
      if (question.signal.aborted) return;
      this.#question = null;
      this.#answer(pipe, answer);
    });
    return true;
  }

  /** ssh asks nothing more, and takes back a notice without a word. */
  connected(): void {
    this.#question?.abort();
    this.#question = null;
  }

  async explain(complaint: string): Promise<Disconnected> {
    return explainSsh(this.#setup.host, complaint, this.#folder !== null);
  }

  close(): void {
    this.connected();
    // A cleaner of /tmp may have taken it.
    if (!this.#folder || !existsSync(this.#folder)) return;
    for (const pipe of readdirSync(this.#folder)) if (/^\d+$/.test(pipe)) this.#answer(pipe, null);
    rmSync(this.#folder, { recursive: true, force: true });
  }

  #answer(pipe: string, answer: string | null): void {
    try {
      const file = openSync(join(this.#folder ?? '', pipe), constants.O_WRONLY | constants.O_NONBLOCK);
      writeSync(file, answer === null ? '\n' : `+${answer}\n`);
      closeSync(file);
    } catch {
      // ssh has stopped waiting, and will say why.
    }
  }
}
