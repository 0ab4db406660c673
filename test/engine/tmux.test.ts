import { once } from 'node:events';
import {
  createWriteStream,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  readlinkSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { dirname, join } from 'node:path';
import fc from 'fast-check';
import { expect, onTestFinished, test } from 'vitest';
import { LocalMachine } from '../../main/machines/local';
import { processTable } from '../../main/machines/process-table';
import { ATTACHED, clientCommand } from '../../main/terminal/tmux/client-command';
import { findTmux } from '../../main/terminal/tmux/find-tmux';
import { TmuxBackend } from '../../main/terminal/tmux/tmux-backend';
import { sayLast, script } from '../support/scripts';
import { eventually, startTestEngine } from '../support/test-engine';
import { makeThrowawayHome, repository } from '../support/throwaway-home';

const isRunning = async (pid: number) => (await processTable()).some((entry) => entry.pid === pid);

test('an agent gets exactly what it would on a direct PTY, nothing of the server, and no value shows in ps (P2)', async () => {
  const engine = await startTestEngine();
  await engine.create({ env: { FIRST: '1' } });
  engine.tmux('set-environment', '-g', 'OLD', '1');
  const cwd = join(engine.project, "a #{b} 'c' é");
  mkdirSync(cwd);
  const env = { NEW: '1', ODD: 'hush "$HOME" #{x} ~ \\ ;\nnext line 🙂', LONG: 'x'.repeat(50_000) };
  const [direct, kept] = await Promise.all(
    ['pty', 'tmux'].map(async (backend) => {
      const agent = await engine.create({ backend, cwd, env, args: ['cat'] });
      const view = await agent.view();
      expect(view.backend).toBe(backend);
      await eventually(() => expect(readFileSync(`/proc/${view.pid}/cmdline`, 'utf8')).toMatch(/^\/[\w/]+\/cat\0$/));
      return readFileSync(`/proc/${view.pid}/environ`, 'utf8').split('\0').sort();
    }),
  );
  expect(kept).toEqual(direct);
  expect(kept).toEqual(expect.arrayContaining(['NEW=1', `ODD=${env.ODD}`, `PWD=${cwd}`]));
  expect(kept.filter((entry) => /^(OLD|FIRST|TMUX\w*)=/.test(entry))).toEqual([]);
  const server = engine.tmux('display', '-p', '#{pid}').trim();
  expect(readFileSync(`/proc/${server}/cmdline`, 'utf8')).not.toContain('hush');
});

test('an agent works on with no engine, and the next one shows its screen, scrollback and modes', async () => {
  const engine = await startTestEngine();
  const steps =
    'printf "\\033[?2004h\\033[?1002h\\033[?1006h"; seq 100; until [ -e go ]; do sleep 0.05; done; echo meanwhile; touch done; cat';
  const agent = await engine.create(script(steps));
  await agent.shows('100');
  const { pid } = await agent.view();
  await engine.restart(async () => {
    writeFileSync(join(engine.project, 'go'), '');
    await eventually(() => expect(readdirSync(engine.project)).toContain('done'));
  }, 'leave');

  await agent.shows('100\nmeanwhile');
  await agent.keys('again\r');
  await agent.shows('meanwhile\nagain\nagain');
  expect((await agent.view()).pid).toBe(pid);
  const client = engine.connect();
  const snapshot = await new Promise((resolve) => {
    client.onPush((push) => resolve(push.data));
    client.tell('terminal.watch', { agent: agent.id });
  });
  expect(snapshot).toMatch(/^1\r\n2\r\n3/);
  for (const mode of [2004, 1002, 1006]) expect(snapshot).toContain(`\x1b[?${mode}h`);
});

test('an agent that ended with no engine is not started again, and says how it ended', async () => {
  const engine = await startTestEngine();
  const agent = await engine.create(script(`until [ -e go ]; do sleep 0.05; done; ${sayLast('last words')}; exit 7`));
  await engine.restart(async () => {
    writeFileSync(join(engine.project, 'go'), '');
    await eventually(() => expect(engine.tmux('list-panes', '-aF', '#{pane_dead}')).toContain('1'));
  }, 'leave');
  expect((await agent.until((view) => view.state === 'exited')).detail).toBe('Shell exited with code 7: last words');
});

test('agents that end together each say how, though tmux misses some of their signals', async () => {
  const engine = await startTestEngine();
  const codes = Array.from({ length: 24 }, (_, index) => index + 1);
  const agents = await Promise.all(codes.map((code) => engine.create(script(`read line; exit ${code}`))));
  await Promise.all(agents.map((agent) => agent.keys('\r')));
  const views = await Promise.all(agents.map((agent) => agent.until((view) => view.state === 'exited')));
  expect(views.map(({ detail }) => Number(/code (\d+)/.exec(detail)[1]))).toEqual(codes);
});

test('every one of many engines in a row gets the screen, however soon it asks', async () => {
  const engine = await startTestEngine();
  const agent = await engine.create(script('echo here; cat'));
  for (let round = 0; round < 50; round++) {
    await agent.shows('here');
    await engine.restart(undefined, 'leave');
  }
});

test('a full-screen program that has written much is made to repaint, and keeps its size', async () => {
  const engine = await startTestEngine();
  const program = `
    const widths = [];
    process.stdout.on('resize', () => console.log(widths.push(process.stdout.columns) && widths.join(' ')));
    process.stdout.write('\\x1b[?1049h');
    setInterval(() => widths.length === 0 && process.stdout.write('\\x1b[H'.repeat(10_000)), 10);`;
  const agent = await engine.create({ args: [process.execPath, '-e', program] });
  await agent.shows(/^119 120$/m);
});

test('a killed control client costs nothing, and after a killed server each agent starts again', async () => {
  const engine = await startTestEngine();
  const agent = await engine.create(script('trap "" HUP; echo "pid $$"; cat; sleep 600'));
  const { pid } = await agent.view();
  await agent.shows(`pid ${pid}`);
  const client = () => engine.tmux('list-clients', '-F', '#{client_pid}').trim();
  const first = client();
  process.kill(Number(first), 'SIGKILL');
  await eventually(() => expect(client()).toMatch(new RegExp(`^(?!${first}$)\\d+$`)));
  await agent.keys('still\r');
  await agent.shows(`pid ${pid}\nstill\nstill`);

  process.kill(Number(engine.tmux('display', '-p', '#{pid}')), 'SIGKILL');
  const again = await agent.until((view) => view.pid && view.pid !== pid);
  await agent.shows(`pid ${again.pid}`);
  expect(await isRunning(pid)).toBe(false);
});

test('the server outlives a control client that is slow to end', async () => {
  const engine = await startTestEngine();
  const agent = await engine.create(script('until [ -e go ]; do sleep 0.05; done; sleep 2; echo survived; cat'));
  const [client, pid] = engine.tmux('list-clients', '-F', '#{client_name} #{client_pid}').trim().split(' ');
  // Detached, it now lingers until it reads an empty line.
  engine.tmux('refresh-client', '-t', client, '-f', 'wait-exit');
  engine.tmux('detach-client', '-t', client);
  writeFileSync(join(engine.project, 'go'), '');
  try {
    await eventually(() => expect(engine.tmux('capture-pane', '-p', '-t', `:${agent.id}`)).toContain('survived'));
  } finally {
    if (await isRunning(Number(pid))) process.kill(Number(pid), 'SIGKILL');
  }
  await agent.shows('survived');
});

test('a control client that is left in the middle of a long paste goes, and leaves no file', async () => {
  const { env, tmux, remove } = makeThrowawayHome();
  onTestFinished(remove);
  const machine = new LocalMachine(env);
  const folder = join(env.BELLOWS_HOME, 'tmux');
  await machine.write(join(folder, 'tmux.conf'), '');
  const { stdin, stdout, pid } = await machine.start(clientCommand((await findTmux(machine)).file, folder));
  await once(stdout, 'data');
  const pipes = dirname(readlinkSync(`/proc/${pid}/fd/0`));

  stdout.destroy();
  // The first command's reply cannot be written, with most of the second still to be read.
  stdin.end(`${ATTACHED}list-panes\nset-buffer ${'x'.repeat(5_000_000)}\n`);
  await eventually(async () => expect(await isRunning(pid)).toBe(false));
  await eventually(() => expect(tmux('list-sessions', '-F', '#{session_attached}')).toBe('0\n'));
  expect(existsSync(pipes)).toBe(false);
});

test('the server ends with the engine unless an agent is left in it', async () => {
  const engine = await startTestEngine();
  await engine.create({});
  const server = Number(engine.tmux('display', '-p', '#{pid}'));
  await engine.restart(async () => expect(await isRunning(server)).toBe(true), 'leave');
  await engine.restart(() => eventually(async () => expect(await isRunning(server)).toBe(false)), 'stop');
});

test('a paste into a pane that has just ended harms no other', async () => {
  const engine = await startTestEngine();
  const bystander = await engine.create({ args: ['cat'] });
  const { pid } = await bystander.view();
  for (let round = 0; round < 5; round++) {
    const agent = await engine.create(script('stty raw; head -c 2000 >/dev/null'));
    let alive = true;
    while (alive) {
      alive = await agent.keys('x'.repeat(300)).then(
        () => true,
        () => false,
      );
      await new Promise(setImmediate);
    }
  }
  await bystander.keys('fine\r');
  await bystander.shows('fine\nfine');
  expect((await bystander.view()).pid).toBe(pid);
});

test('without tmux, agents run on direct PTYs, and asking for it is refused', async () => {
  const engine = await startTestEngine(({ home, env }) => {
    mkdirSync(join(home, 'bin'));
    symlinkSync('/bin/cat', join(home, 'bin', 'cat'));
    Object.assign(env, { PATH: join(home, 'bin'), SHELL: '/bin/false' });
  });
  expect((await (await engine.create({ args: ['cat'] })).view()).backend).toBe('pty');
  await expect(engine.create({ args: ['cat'], backend: 'tmux' })).rejects.toThrow('needs tmux 3.2');
});

test('any bytes, split anywhere, pass through tmux unchanged in both directions', async () => {
  const throwaway = makeThrowawayHome();
  const machine = new LocalMachine(throwaway.env);
  const folder = join(throwaway.env.BELLOWS_HOME, 'tmux');
  await machine.write(join(folder, 'tmux.conf'), readFileSync(join(repository, 'resources', 'tmux.conf'), 'utf8'));
  const backend = new TmuxBackend({ ...(await findTmux(machine)), machine, folder }, () => ({
    foreground: 'white',
    background: 'black',
  }));
  onTestFinished(() => backend.close().then(throwaway.remove));

  // Given a file, it saves its input there. Otherwise it writes out each line of hex that comes down the pipe.
  const relay = `
    process.stdin.setRawMode(true);
    require('child_process').execSync('stty -opost', { stdio: 'inherit' });
    const fs = require('fs');
    if (process.argv[1]) process.stdin.on('data', (bytes) => fs.appendFileSync(process.argv[1], bytes));
    else require('readline').createInterface(fs.createReadStream(${JSON.stringify(join(throwaway.home, 'pipe'))})).on('line', (hex) => fs.writeSync(1, Buffer.from(hex, 'hex')));
    fs.writeSync(1, 'ready');`;
  await machine.run({ file: '/usr/bin/mkfifo', args: [join(throwaway.home, 'pipe')], env: {} }, 5000);
  const open = async (name: string, ...args: string[]) => {
    const heard = { text: '' };
    const listener = { data: (text) => (heard.text += text), redraw() {}, exit() {} };
    const pane = await backend.open(
      name,
      { file: process.execPath, args: ['-e', relay, ...args], env: {} },
      { cols: 80, rows: 24 },
      listener,
    );
    await eventually(() => expect(heard.text).toBe('ready'));
    return { pane, heard };
  };
  const saved = join(throwaway.home, 'saved');
  const [writer, reader] = [await open('writer'), await open('reader', saved)];
  const pipe = createWriteStream(join(throwaway.home, 'pipe'));
  onTestFinished(() => pipe.destroy());

  const awkward = fc.constantFrom(
    '\\',
    '\\033',
    '\n%end 1 1 1\n',
    '%output %0 x',
    '\x1b]7501;state=idle\x1b\\',
    '\x1b[31m',
    '👩‍🚀漢',
    '\0',
    '";',
    'é\r\n\t'.repeat(150),
  );
  const texts = fc.array(fc.oneof(awkward, fc.string({ unit: 'binary' }), fc.string({ unit: 'binary-ascii' })), {
    maxLength: 12,
  });
  await fc.assert(
    fc.asyncProperty(texts, fc.array(fc.nat(), { maxLength: 6 }), async (parts, cuts) => {
      const bytes = Buffer.from(parts.join(''));
      // Every piece is heard before the next is written, so tmux reads it alone, even half a character.
      const ends = [...cuts.map((cut) => cut % (bytes.length + 1)), bytes.length].sort((a, b) => a - b);
      writer.heard.text = '';
      for (const [index, end] of ends.entries()) {
        pipe.write(`${bytes.subarray(ends[index - 1] ?? 0, end).toString('hex')}\n`);
        const whole = new TextDecoder('utf-8', { ignoreBOM: true }).decode(bytes.subarray(0, end), { stream: true });
        await expect.poll(() => writer.heard.text, { interval: 2, timeout: 10_000 }).toBe(whole);
      }

      writeFileSync(saved, '');
      reader.pane.write(parts.join(''));
      await expect.poll(() => readFileSync(saved, 'hex'), { interval: 2, timeout: 10_000 }).toBe(bytes.toString('hex'));
    }),
    { seed: 4, numRuns: 150, endOnFailure: true },
  );
});
