import { execFileSync, spawnSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmdirSync, rmSync, truncateSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { HOUR } from '../../app/quantities';
import { startClaude } from '../support/claude';
import { eventually, startTestEngine } from '../support/test-engine';
import { clis, held, promptsTo, spendIsExact, withAgent } from './shared/clis';

const mount = (folder: string) => spawnSync('mount', ['-t', 'tmpfs', '-o', 'size=8m,mode=700', 'tmpfs', folder]);
const probe = mkdtempSync(join(tmpdir(), 'bellows-mount-'));
const canMount = mount(probe).status === 0 && spawnSync('umount', [probe]).status === 0;
rmdirSync(probe);

const stateFile = (engine, agent) => join(engine.dataFolder, 'agents', agent.id, 'state.json');
const problemsOf = async (engine) => (await engine.call('workspace.watch', {})).problems;

const disks = {
  'is full': {
    spoil: (folder) => spawnSync('sh', ['-c', 'cat /dev/zero > ballast'], { cwd: folder }),
    mend: (folder) => rmSync(join(folder, 'ballast')),
  },
  'is read-only': {
    spoil: (folder) => eventually(() => execFileSync('mount', ['-o', 'remount,ro', folder], { stdio: 'pipe' })),
    mend: (folder) => execFileSync('mount', ['-o', 'remount,rw', folder]),
  },
};

test.runIf(canMount).each(Object.keys(disks))(
  'while the disk %s, what cannot be stored is refused, and afterwards nothing is missing (needs root)',
  async (fault) => {
    const engine = await startTestEngine(
      ({ env }) => mount(env.BELLOWS_HOME),
      (folder) => spawnSync('umount', ['-l', folder]),
    );
    const model = await engine.script(startClaude);
    const agent = await model.agent();
    const { reply, release } = held({ context: 40_000, text: 'Late.' });
    model.script.main.push(reply);
    await agent.send('slow');
    await agent.until(({ queue }) => promptsTo(model).length === 1 && queue.length === 0);
    await agent.send('waits');

    await disks[fault].spoil(engine.dataFolder);
    await expect(agent.send('refused')).rejects.toThrow(`The disk ${fault}`);
    await expect(engine.set('theme', 'dark')).rejects.toThrow(`The disk ${fault}`);
    await expect(engine.create({})).rejects.toThrow(`The disk ${fault}`);
    release();
    await agent.until(({ context }) => context?.tokens === 40_000);
    await eventually(async () => expect(String(await problemsOf(engine))).toContain(`claude: The disk ${fault}`));
    expect((await problemsOf(engine)).length).toBeLessThanOrEqual(2);
    expect(promptsTo(model)).toEqual(['slow']);

    disks[fault].mend(engine.dataFolder);
    await agent.idle();
    await engine.restart(undefined, 'leave');
    expect(promptsTo(model)).toEqual(['slow', 'waits']);
    expect(await engine.call('agents.list', {})).toHaveLength(1);
    await spendIsExact(model, agent);
  },
);

describe.each(clis)('$kind', ({ start }) => {
  test('after the clock is set back an hour, its next turn is followed and counted', async () => {
    const { engine, model, agent, turn } = await withAgent(start);
    await turn('before', { context: 30_000 });
    const later = (_, value) => (typeof value === 'number' && value > 1e12 ? value + HOUR : value);
    const file = stateFile(engine, agent);
    await engine.restart(
      () => writeFileSync(file, JSON.stringify(JSON.parse(readFileSync(file, 'utf8'), later))),
      'leave',
    );

    expect(await turn('after', { context: 50_000, text: 'Two.' })).toMatchObject({
      lastReply: 'Two.',
      context: { tokens: 50_000 },
    });
    expect(await problemsOf(engine)).toEqual([expect.stringContaining('clock has gone back')]);
    await spendIsExact(model, agent);
  });

  test('a transcript that is cut short or replaced counts nothing twice, and a killed CLI says so and resumes', async () => {
    const { engine, model, agent, turn } = await withAgent(start);
    await turn('one', { context: 30_000 });
    await engine.restart(undefined, 'leave');
    const { transcript } = JSON.parse(readFileSync(stateFile(engine, agent), 'utf8')).facts.conversation;
    const whole = readFileSync(transcript);
    truncateSync(transcript, Math.floor(whole.length / 2));
    await engine.restart(undefined, 'leave');
    await agent.idle();
    writeFileSync(transcript, whole);
    const { pid, conversation } = await turn('two', { context: 40_000 });
    await spendIsExact(model, agent);

    process.kill(pid, 'SIGKILL');
    expect((await agent.until(({ state }) => state === 'exited')).detail).toMatch(/SIGKILL|137/);
    await engine.call('agents.restart', { agent: agent.id });
    expect(await agent.idle()).toMatchObject({ conversation, context: { tokens: 40_000 } });
    await spendIsExact(model, agent);
  });
});
