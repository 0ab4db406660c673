import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { writeFile } from 'node:fs/promises';
import { createServer, type Socket } from 'node:net';
import { basename, dirname, join } from 'node:path';
import { z } from 'zod';
import { readMessages } from '../../transport/json-socket';
import type { Command } from '../machine';
import { type Ask, questionOf } from './ssh-answers';

/** Twice the longest packet that ssh takes. */
const MAX_QUESTION_BYTES = 512 * 1024;

const requestSchema = z.object({ login: z.string(), hint: z.string().optional(), prompt: z.string() });

export interface AskpassProgram {
  /** What ssh takes `SSH_ASKPASS` for: a file to run, or the start of a Windows command line. */
  readonly form: 'file' | 'line';
  /** The text of `askpass.sh`. */
  readonly starter: string;
  /** Runs `askpass.cjs`, its one argument. */
  readonly command: Command;
}

/**
 * For an ssh on Windows, by what `ssh -V` prints: Microsoft's own, or a POSIX one such as Git's. Before 8.4 either might
 * put its question to a console that nobody sees. Before 8.5 a server's question does not name the server, and so could
 * pass for one whose answer is remembered.
 */
export function askpassForm(version: string): AskpassProgram['form'] | null {
  const [, microsoft, major, minor] = /OpenSSH_(for_Windows_)?(\d+)\.(\d+)/.exec(version) ?? [];
  const isRecent = Number(major) * 100 + Number(minor) >= 805;
  return isRecent ? (microsoft ? 'line' : 'file') : null;
}

/** Where ssh's questions come in, from the program that it starts for each. */
export class Askpass {
  readonly #program: AskpassProgram;
  readonly #starter: string;
  readonly #address: string;
  readonly #server = createServer((socket) => this.#serve(socket)).unref();
  readonly #sockets = new Set<Socket>();
  readonly #logins = new Map<string, Ask>();

  /** `folder` is owner-only. */
  constructor(program: AskpassProgram, folder: string) {
    this.#program = program;
    this.#starter = join(folder, 'askpass');
    this.#address = process.platform === 'win32' ? `\\\\.\\pipe\\bellows-${randomUUID()}` : join(folder, 'questions');
  }

  async listen(): Promise<void> {
    await writeFile(this.#starter, this.#program.starter, { mode: 0o700 });
    await once(this.#server.listen(this.#address), 'listening');
  }

  /** The same ssh command, with its questions going to `ask`. */
  attend(ssh: Command, ask: Ask): Command {
    const { form, command } = this.#program;
    const login = randomUUID();
    this.#logins.set(login, ask);
    const env = {
      ...ssh.env,
      SSH_ASKPASS_REQUIRE: 'force',
      BELLOWS_ASKPASS: command.args[0] ?? '',
      BELLOWS_ASKPASS_ADDRESS: this.#address,
      BELLOWS_ASKPASS_LOGIN: login,
    };
    if (form === 'file')
      return { ...ssh, env: { ...env, SSH_ASKPASS: this.#starter, BELLOWS_ASKPASS_RUNTIME: command.file } };
    // No batch file, since cmd.exe would run what a server puts in its question. No path either, since ssh misreads
    // one that is not ASCII. The last word keeps the question from being Node's first argument.
    const line = `".\\${basename(command.file)}" -e "require(process.env.BELLOWS_ASKPASS)" -- askpass`;
    return { ...ssh, cwd: dirname(command.file), env: { ...env, ...command.env, SSH_ASKPASS: line } };
  }

  /** Declines whatever is still asked. */
  close(): void {
    this.#server.close();
    this.#logins.clear();
    for (const socket of this.#sockets) socket.destroy();
  }

  #serve(socket: Socket): void {
    const withdrawal = new AbortController();
    this.#sockets.add(socket);
    socket.on('error', () => socket.destroy());
    socket.on('close', () => {
      this.#sockets.delete(socket);
      withdrawal.abort();
    });
    const receive = async (message: unknown): Promise<void> => {
      const { data } = requestSchema.safeParse(message);
      const ask = data && this.#logins.get(data.login);
      const answer = ask ? await ask(questionOf(data.prompt, data.hint), withdrawal.signal) : null;
      socket.end(answer === null ? '' : `${answer}\n`);
    };
    readMessages(socket, (message) => void receive(message), MAX_QUESTION_BYTES);
  }
}
