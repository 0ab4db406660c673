import { createInterface } from 'node:readline';
import { Writable } from 'node:stream';
import { sameName } from '../../app/agent/names';
import type { Method, Params, Result } from '../../app/protocol/calls';
import type { MachineQuestion, SshQuestion } from '../../app/protocol/machines';
import { clientOn, reachEngine } from '../transport/local-client';
import { dataFolder } from '../transport/locations';
import { notRunning } from './engine-calls';
import { oneLine } from './output';

let piped: AsyncIterator<string> | undefined;

/** Puts a question of ssh's to whoever runs the command. The end of the input declines. */
export async function askAtTerminal({ kind, prompt }: SshQuestion, withdrawn: AbortSignal): Promise<string | null> {
  const { stdin, stderr } = process;
  stderr.write(`${prompt.split('\n').map(oneLine).join('\n')}${kind === 'notice' ? '\n' : ' '}`);
  if (kind === 'notice') return new Promise(() => undefined);
  if (!stdin.isTTY) {
    piped ??= createInterface({ input: stdin })[Symbol.asyncIterator]();
    const { value = null } = await piped.next();
    stderr.write('\n');
    return value;
  }
  // As a terminal, readline echoes keys itself, and so a secret goes nowhere.
  const output = new Writable({ write: (_chunk, _encoding, done) => done() });
  const reader = createInterface({ input: stdin, output, terminal: kind === 'secret', signal: withdrawn });
  const { value = null } = await reader[Symbol.asyncIterator]().next();
  reader.close();
  if (kind === 'secret') stderr.write('\n');
  return value;
}

/** Lets the command end, though its input has not. */
export function stopAsking(): void {
  if (piped) process.stdin.destroy();
}

/** Makes a call that may connect to `machine`, and passes on what ssh asks meanwhile. */
export async function callAsking<M extends Method>(machine: string, method: M, params: Params<M>): Promise<Result<M>> {
  const socket = await reachEngine(dataFolder());
  if (!socket) throw notRunning();
  const client = clientOn(socket);
  let asked: { readonly id: string; readonly withdrawal: AbortController } | undefined;

  function show(questions: readonly MachineQuestion[]): void {
    const question = questions.find((each) => sameName(each.machine, machine));
    if (question?.id === asked?.id) return;
    asked?.withdrawal.abort();
    asked = question && { id: question.id, withdrawal: new AbortController() };
    if (!question || !asked) return;
    const { signal } = asked.withdrawal;
    void askAtTerminal(question, signal).then((answer) => {
      if (!signal.aborted) client.tell('machines.answer', { id: question.id, answer });
    });
  }

  try {
    client.onPush((push) => push.type === 'patch' && push.patch.questions && show(push.patch.questions));
    show((await client.call('workspace.watch', {})).questions);
    return await client.call(method, params);
  } finally {
    show([]);
    stopAsking();
    socket.destroy();
  }
}
