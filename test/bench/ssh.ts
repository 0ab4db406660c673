/** Key echo over SSH beside plain ssh with tmux, and 100 agents over four connections, against an sshd on loopback. */

import { join } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import { spawn } from 'node-pty';
import { clientOn, reachEngine } from '../../main/transport/local-client';
import { serveApp } from '../support/served-app';
import { startSshServer } from '../support/ssh-server';
import { endTmux, makeThrowawayHome, tmuxIn } from '../support/throwaway-home';
import { figure, now, printTable, spread, until } from './terminal/figures';
import { cpuMilliseconds, megabytes, ownProcesses } from './terminal/processes';

const KEYS = 100;
const ROUNDS = 3;
const BETWEEN_KEYS = 31;
const MACHINES = 4;
const AGENTS = 100;
/** Answers each key itself, as a CLI does, with a letter that no escape sequence here holds. */
const ECHO = 'stty raw -echo; printf ready; exec cat';
const KEY = 'é';
const CHATTER = 'while sleep 1; do seq -s " " 300; done';

/** The function that types keys and gives each one's delay, and the one that takes output. */
function echoes(write: (key: string) => void) {
  let seen = '';
  let heard = () => {};
  return {
    hear(text: string) {
      seen += text;
      if (text.includes(KEY)) heard();
    },
    async type() {
      await until('the program', () => seen.includes('ready'));
      const delays = [];
      for (; delays.length < KEYS; await delay(BETWEEN_KEYS)) {
        const at = now();
        await new Promise<void>((resolve) => {
          heard = resolve;
          write(KEY);
        });
        delays.push(now() - at);
      }
      return delays;
    },
  };
}

async function timed(job: () => Promise<unknown>): Promise<string> {
  const at = now();
  await job();
  return `${figure((now() - at) / 1000)} s`;
}

async function main() {
  const { home, env, remove } = makeThrowawayHome();
  const server = await startSshServer(home, { LANG: 'C.UTF-8' });
  const app = await serveApp(env);
  const socket = await reachEngine(env.BELLOWS_HOME);
  const client = clientOn(socket);
  const tmux = `tmux -u -S ${join(home, 'socket')} -f /dev/null new '${ECHO}'`;
  const ssh = spawn('ssh', ['-F', server.config, '-t', 'far', tmux], { name: 'xterm-256color', env });
  const plain = echoes((key) => ssh.write(key));
  ssh.onData(plain.hear);
  try {
    const names = Array.from({ length: MACHINES }, (_, at) => `far${at}`);
    const create = (at: number, script: string) =>
      client.call('agents.create', {
        kind: 'shell',
        machine: names[at % MACHINES],
        cwd: '~',
        args: ['sh', '-c', script],
      });
    for (const name of names)
      await client.call('machines.add', { name, route: { type: 'ssh', host: 'far', config: server.config } });

    const { id: agent } = await create(0, ECHO);
    const ours = echoes((data) => client.tell('terminal.input', { agent, data }));
    client.onPush((push) => {
      if (push.type !== 'output' && push.type !== 'screen') return;
      ours.hear(push.data);
      client.tell('terminal.parsed', { agent, chars: push.data.length });
    });
    await client.call('terminal.watch', { agent });
    // In turns, so that a change in the machine's load falls on both alike.
    async function compare(load: string) {
      const delays = { plain: [], ours: [] };
      for (let round = 0; round < ROUNDS; round++) {
        delays.plain.push(...(await plain.type()));
        delays.ours.push(...(await ours.type()));
      }
      return { Load: load, 'ssh with tmux': spread(delays.plain), Bellows: spread(delays.ours) };
    }

    const alone = await compare('One agent');
    const start = await timed(() =>
      Promise.all(Array.from({ length: AGENTS - 1 }, (_, at) => create(at + 1, CHATTER))),
    );
    const pids = await ownProcesses([app.process.pid]);
    const before = { used: cpuMilliseconds(pids), at: now() };
    const busy = await compare(`${AGENTS} agents, each printing 1 KB a second`);
    const cpu = ((cpuMilliseconds(pids) - before.used) * 100) / (now() - before.at);
    const memory = megabytes(pids);
    const connections = server.connections() - 1;

    const everyone = async (disconnected: boolean) =>
      (await client.call('agents.list', {})).every((each) => each.disconnected === disconnected && each.pid);
    server.cut();
    await until('the cut', () => everyone(true));
    await server.mend();
    const back = await timed(async () => {
      await Promise.all(names.map((machine) => client.call('machines.connect', { machine })));
      await until('every agent', () => everyone(false));
    });

    printTable('Key to echo, p50 / p95 in ms', [alone, busy]);
    printTable(`${AGENTS} agents`, [
      {
        'TCP connections': connections,
        'Processes here': pids.length,
        'Starting all': start,
        'Taking all up after a cut': back,
        'Their CPU': `${figure(cpu)}%`,
        'Their memory': `${figure(memory)} MB`,
      },
    ]);
  } finally {
    ssh.kill();
    socket.destroy();
    await app.stop();
    endTmux(tmuxIn(home));
    server.close();
    remove();
  }
}

void main();
