import { randomBytes } from 'node:crypto';
import { appendFileSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { onOwnRuntime } from '../../main/engine/mcp/resolve';
import { LocalMachine } from '../../main/machines/local';
import type { Machine } from '../../main/machines/machine';
import { Containers } from '../../main/machines/remote/containers';
import { RemoteMachine } from '../../main/machines/remote/remote-machine';
import { SshTransport } from '../../main/machines/remote/ssh';
import { Disconnected } from '../../main/machines/remote/transport';
import { hasPodman, makePodman } from '../support/podman';
import { hasSsh, startSshServer } from '../support/ssh-server';
import { eventually } from '../support/test-engine';
import { makeThrowawayHome, repository } from '../support/throwaway-home';

const script = (name: string) => readFileSync(join(repository, 'resources', 'remote', name), 'utf8');
const AWKWARD = `-a 'b' "c" $(d) \`e\` \\n * ; é 日本`;

async function connected(transport, cleanUps) {
  const machine = new RemoteMachine('far', script('shell.sh'));
  cleanUps.push(() => machine.disconnect(new Disconnected('The test is over.')));
  await machine.connect(transport);
  return machine;
}

/** With a new host key and a locked key. From Windows, no connection is shared. */
const overSsh = (shares: boolean) => ({
  can: hasSsh,
  async open({ home, env }, cleanUps) {
    appendFileSync(join(home, '.bashrc'), 'printf "A profile that talks"\n');
    const { config, close } = await startSshServer(home);
    cleanUps.push(close);
    const command = onOwnRuntime(join(repository, 'resources', 'remote', 'askpass.cjs'));
    const answers = ['yes', 'mistyped', 'open sesame'];
    const asked = [];
    const setup = {
      ...{ file: '/usr/bin/ssh', env, config, shares },
      askpass: { form: 'file', starter: script('askpass.sh'), command },
      ask: async ({ kind }) => answers[asked.push(kind) - 1] ?? null,
    };
    const to = async (host: string, more = {}) =>
      connected(await SshTransport.open({ ...setup, host, ...more }), cleanUps);
    if (!shares) {
      const tooOld = { askpass: null };
      await expect(to('new', tooOld)).rejects.toThrow('Run "ssh new" in a terminal once');
      await expect(to('changed', tooOld)).rejects.toThrow('has changed, which may be an attack');
      await expect(to('stranger', tooOld)).rejects.toThrow('load the key with ssh-add');
    }
    const machine = await to('new');
    expect(asked).toEqual(['confirm', 'secret', 'secret']);
    expect(Object.keys(await machine.environment()).join()).not.toContain('ASKPASS');
    // Any further question is declined, so that each channel below opens only if it needs none.
    return machine;
  },
});

const machines = {
  local: { can: true, open: async ({ env }) => new LocalMachine(env) },
  ssh: overSsh(true),
  'Windows-style ssh': overSsh(false),
  container: {
    can: hasPodman,
    async open({ home, env }, cleanUps) {
      const { run, close } = makePodman(join(home, 'podman'));
      cleanUps.push(close);
      run('box');
      return connected((await Containers.find(new LocalMachine(env), 'podman')).transport('box', null), cleanUps);
    },
  },
};

for (const [name, { can, open }] of Object.entries(machines)) {
  describe.runIf(can)(`a ${name} machine`, () => {
    const cleanUps = [];
    let machine: Machine;
    let folder: string;
    let env: Record<string, string>;
    const sh = (text: string, more = {}) => ({ file: '/bin/sh', args: ['-c', text], cwd: folder, env, ...more });

    beforeAll(async () => {
      const throwaway = makeThrowawayHome();
      cleanUps.push(throwaway.remove);
      machine = await open(throwaway, cleanUps);
      folder = join(throwaway.project, AWKWARD);
      env = await machine.environment();
      await machine.makeFolder(folder);
    });
    afterAll(async () => {
      for (const cleanUp of cleanUps.reverse()) await cleanUp();
    });

    test('keeps any bytes under any name, owner-only, and tells a missing file from an error', async () => {
      const path = join(folder, 'deep', `.${AWKWARD}\nline`);
      const bytes = randomBytes(500_000);
      const before = Date.now();
      await machine.write(path, bytes);
      expect((await machine.read(path, 0, 1e6)).equals(bytes)).toBe(true);
      expect(await machine.read(path, 499_990, 4)).toEqual(bytes.subarray(499_990, 499_994));
      for (const [offset, length] of [
        [600_000, 10],
        [0, 0],
      ])
        expect(await machine.read(path, offset, length)).toHaveLength(0);
      expect(await machine.stat(path)).toMatchObject({ directory: false, size: 500_000 });
      expect((await machine.stat(path)).modifiedAt).toBeGreaterThan(before - 20);
      expect((await machine.stat(path)).modifiedAt).toBeLessThanOrEqual(Date.now());
      expect(await machine.list(join(folder, 'deep'))).toEqual([`.${AWKWARD}\nline`]);
      await machine.write(path, `\ufeff${AWKWARD}\r\n`);
      expect(await machine.readText(path)).toBe(`${AWKWARD}\r\n`);
      expect((await machine.run(sh('stat -c %a deep deep/.-*; ln -s deep link'), 9000)).stdout).toBe('700\n600\n');
      expect(await machine.realPath(join(folder, 'link'))).toBe(join(folder, 'deep'));
      expect((await machine.stat(join(folder, 'link'))).directory).toBe(true);
      await expect(machine.readText(folder)).rejects.toMatchObject({ code: 'EISDIR' });
      await expect(machine.write(join(path, 'under a file'), '')).rejects.toThrow();

      await machine.copy(join(folder, 'deep'), join(folder, 'deep2', 'er'));
      expect(await machine.stat(path.replace('/deep/', '/deep2/er/'))).toMatchObject({ directory: false });
      await machine.remove(join(folder, 'deep2'));
      await machine.remove(join(folder, 'link'));
      expect(await machine.stat(path)).not.toBeNull();
      for (const missing of [join(folder, 'none'), join(path, 'under a file')]) {
        const answers = [machine.stat(missing), machine.read(missing, 0, 1), machine.readText(missing)];
        expect(await Promise.all([...answers, machine.realPath(missing)])).toEqual([null, null, null, null]);
        expect(await machine.list(missing)).toEqual([]);
      }
      await machine.remove(join(folder, 'none'));
      await machine.remove(join(folder, 'deep'));
      expect(await machine.list(folder)).toEqual([]);
    });

    test('hears of a file that appears, grows and changes in its folder', async () => {
      const path = join(folder, 'later', 'file');
      const seen = { file: '', folder: '' };
      const look = (key: string) => async () => {
        seen[key] = await machine.readText(path);
      };
      const stops = [machine.watch(path, look('file')), machine.watch(join(folder, 'later'), look('folder'))];
      for (const [change, text] of [
        ['mkdir later; printf a >later/file', 'a'],
        ['printf b >>later/file', 'ab'],
        ['printf cd >later/file', 'cd'],
        ['rm later/file', null],
      ]) {
        await machine.run(sh(change), 9000);
        await eventually(() => expect(seen).toEqual({ file: text, folder: text }));
      }
      for (const stop of stops) stop();
    });

    test('runs a program with just its own variables, and ends one that takes too long', async () => {
      const file = await machine.which('env', env);
      expect([file, await machine.which('no-such-program', env)]).toEqual(['/usr/bin/env', null]);
      const own = { ONE: `${AWKWARD}\n`, TWO: '' };
      const { stdout } = await machine.run({ file, args: ['-0'], cwd: folder, env: own }, 9000);
      expect(stdout.split('\0').sort()).toEqual(['', `ONE=${own.ONE}`, 'TWO=']);
      const many = Array.from({ length: 20 }, (_, at) => machine.run(sh(`pwd; echo no >&2; exit ${at}`), 30_000));
      expect(await Promise.all(many)).toEqual(many.map((_, code) => ({ code, stdout: `${folder}\n`, stderr: 'no\n' })));
      for (const broken of [{ file: '/no/such' }, { cwd: '/no/such' }])
        expect((await machine.run(sh('true', broken), 9000)).code).toBeNull();
      expect((await machine.run(sh('exec sleep 99'), 100)).code).toBeNull();
    });

    test('talks with a program, whose secrets are on no command line, and ends its whole tree', async () => {
      const secret = randomBytes(12).toString('hex');
      const talk = sh('sleep 99 & echo $$ $!; while read -r line; do echo "$line $KEY"; done', {
        env: { ...env, KEY: secret },
      });
      const dialogue = machine.converse(talk, 60_000);
      const lines = dialogue.lines[Symbol.asyncIterator]();
      dialogue.send('é');
      const pids = (await lines.next()).value.split(' ').map(Number);
      expect((await lines.next()).value).toBe(`é ${secret}`);
      expect(await machine.processTree(pids[0])).toEqual(pids);
      const here = new LocalMachine({});
      for (const pid of readdirSync('/proc').filter(Number))
        expect(await here.readText(`/proc/${pid}/cmdline`).catch(() => null)).not.toEqual(
          expect.stringContaining(secret),
        );
      await dialogue.close();
      expect(await Promise.all(pids.map((pid) => machine.processStamp(pid)))).toEqual([undefined, undefined]);
    });

    test('gives a program a terminal, its size, every key and its exit code', async () => {
      let screen = '';
      let code: number;
      const listener = {
        data(text: string) {
          screen += text;
        },
        redraw() {},
        exit(given: number) {
          code = given;
        },
      };
      const program = 'stty raw -echo; echo "$$ $(stty size)."; head -c 5 | base64; sleep 0.2; exit 7';
      const terminal = await machine.openTerminal(sh(program), { cols: 91, rows: 27 }, listener);
      await eventually(() => expect(screen.trim()).toBe(`${terminal.pid} 27 91.`));
      expect(terminal.stamp).toBe(await machine.processStamp(terminal.pid));
      terminal.write('\r~.\x10\x11');
      await eventually(() => expect(code).toBe(7));
      expect(screen).toContain(btoa('\r~.\x10\x11'));
    });
  });
}
