import { closeSync, constants, mkdtempSync, openSync, readdirSync, rmSync, writeFileSync, writeSync } from 'node:fs';
import { join } from 'node:path';
import type { SshQuestion } from '../../../app/protocol/machines';
import type { Command, Environment } from '../machine';
import { line } from './shell-text';
import { explainSsh } from './ssh-failures';
import type { ChannelKind, Disconnected, Transport } from './transport';

const QUESTION = /^bellows-question (\d+) (\w+) (\S*)$/;
/** Windows' OpenSSH shares no connection, and could not run our script to ask a question. */
const IS_FULL = process.platform !== 'win32';

export interface SshSetup {
  /** The ssh program. */
  readonly file: string;
  readonly env: Environment;
  readonly host: string;
  /** Read instead of the user's own. */
  readonly config: string | null;
  /** The text of `askpass.sh`. */
  readonly askpass: string;
  /** Null declines. `withdrawn` aborts when ssh no longer waits for the answer. */
  ask(question: SshQuestion, withdrawn: AbortSignal): Promise<string | null>;
}

/** The system's ssh, with the user's own config, keys and known hosts. Every channel shares the link's connection. */
export class SshTransport implements Transport {
  readonly #setup: SshSetup;
  /** Owner-only, and short, as a socket's path must be. */
  readonly #folder = IS_FULL ? mkdtempSync('/tmp/bellows-ssh-') : null;
  #question: AbortController | null = null;

  constructor(setup: SshSetup) {
    this.#setup = setup;
    if (this.#folder) writeFileSync(join(this.#folder, 'askpass'), setup.askpass, { mode: 0o700 });
  }

  get asking(): boolean {
    return this.#question !== null;
  }

  command(kind: ChannelKind, argv: readonly string[]): Command {
    const { file, env, host, config } = this.#setup;
    const folder = this.#folder;
    const asks = kind === 'link' && folder !== null;
    const options = [
      'RemoteCommand=none',
      'ConnectTimeout=15',
      ...(asks ? [] : ['BatchMode=yes']),
      // The link has them, and nothing that ssh says belongs in a pane.
      ...(kind === 'link' ? [] : ['ClearAllForwardings=yes', 'LogLevel=FATAL']),
      ...(folder ? [`ControlPath=${folder}/socket`, `ControlMaster=${asks ? 'yes' : 'no'}`, 'ControlPersist=no'] : []),
    ];
    const args = [
      ...(config ? ['-F', config] : []),
      ...options.flatMap((option) => ['-o', option]),
      ...(kind === 'terminal' ? ['-tt', '-e', 'none'] : ['-T']),
      '--',
      host,
      `exec ${line(argv)}`,
    ];
    const askpass: Environment = asks ? { SSH_ASKPASS: join(folder, 'askpass'), SSH_ASKPASS_REQUIRE: 'force' } : {};
    return { file, args, env: { ...env, ...askpass } };
  }

  hear(text: string): boolean {
    const [, pipe, style, encoded = ''] = QUESTION.exec(text) ?? [];
    if (!pipe || !this.#folder || !readdirSync(this.#folder).includes(pipe)) return false;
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
    return explainSsh(this.#setup.host, complaint);
  }

  close(): void {
    this.connected();
    if (!this.#folder) return;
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
