import type { Command } from 'commander';
import type { Client } from '../../../app/protocol/client';
import { Refusal } from '../../../app/refusal';
import { DETACH_KEY, detachKeyFinder } from '../../terminal/detach-key';
import { onQuitSignal } from '../../transport/installation';
import { clientOn, reachEngine } from '../../transport/local-client';
import { dataFolder } from '../../transport/locations';
import { notRunning } from '../engine-calls';
import { oneLine, print } from '../output';

const FOCUS_IN = '\x1b[I';

export function addAttach(program: Command): void {
  program
    .command('attach')
    .description(`open an agent in this terminal; ${DETACH_KEY.name} leaves it running and returns`)
    .argument('<NAME>')
    .action(async (name: string) => {
      if (!process.stdin.isTTY || !process.stdout.isTTY)
        throw new Refusal('attach needs a terminal. A script can use "bellows keys" and "bellows screen".');
      const socket = await reachEngine(dataFolder());
      if (!socket) throw notRunning();
      try {
        print(oneLine(await attach(clientOn(socket), name)));
      } finally {
        socket.destroy();
      }
    });
}

/** Resolves with why it ended. */
async function attach(client: Client, wanted: string): Promise<string> {
  const { id: agent, name, state, pid } = await client.call('agents.get', { agent: wanted });
  if (state === 'exited') throw new Refusal(`${name} is not running. Restart it first.`);
  if (pid === null && state !== 'starting')
    throw new Refusal(`${name} has no terminal. Use "bellows send" and "bellows screen".`);
  const { stdin, stdout } = process;
  // No other command should wait for xterm.js to load.
  const { OuterTerminal } = await import('../../terminal/outer-terminal');
  print(`Attaching to ${oneLine(name)}. ${DETACH_KEY.name} detaches.`);
  const outer = new OuterTerminal(stdin, stdout);
  process.once('exit', () => outer.release());
  const askSize = (focused: boolean): void => client.tell('terminal.resize', { agent, ...outer.size, focused });
  const findDetachKey = detachKeyFinder();

  try {
    return await new Promise<string>((resolve, reject) => {
      const detach = (): void => resolve(`Detached from ${name}, which keeps running.`);
      client.onPush((push) => {
        if (push.type === 'screen' || push.type === 'output' || push.type === 'resized')
          outer.show(push, (chars) => client.tell('terminal.parsed', { agent, chars }));
      });
      stdin.setEncoding('utf8').on('data', (input: string) => {
        const end = findDetachKey(input);
        const data = end === -1 ? input : input.slice(0, end);
        if (data.includes(FOCUS_IN)) askSize(true);
        if (data !== '') client.tell('terminal.input', { agent, data });
        if (end !== -1) detach();
      });
      stdin.on('end', detach).on('error', detach);
      onQuitSignal(detach);
      stdout.on('resize', () => askSize(false));
      askSize(true);
      client.call('terminal.watch', { agent }).catch(reject);
      client
        .call('agents.wait', { agent, state: 'exited' })
        .then(({ detail }) => resolve(detail ?? `${name} has ended.`), reject);
    });
  } finally {
    outer.release();
    stdin.pause();
  }
}
