/** `npm run bench`. docs/performance.md has the method. It reads /proc, so it runs on Linux only. */
import { cpSync, mkdtempSync, rmSync, symlinkSync } from 'node:fs';
import { cpus, loadavg, tmpdir } from 'node:os';
import { join } from 'node:path';
import { Argument, program } from 'commander';
import { Refusal } from '../../../app/refusal';
import { obtainDesktop } from '../../setup/desktop';
import { repository } from '../../support/throwaway-home';
import { footprint } from './footprint';
import { latency } from './latency';
import { hook, realClis } from './real-clis';
import { soak } from './soak';

const parts = { latency, footprint, clis: realClis, hook, soak };
const usual = ['latency', 'footprint', 'clis', 'hook'];

program
  .name('npm run bench --')
  .addArgument(new Argument('[parts...]').choices(Object.keys(parts)).default(usual))
  .option('--agents <count>', 'at least 12', Number, 32)
  .option('--seconds <count>', 'how long each load is measured', Number, 8)
  .option('--rounds <count>', 'how often each contender is measured for latency', Number, 1)
  .option('--only <contenders...>', 'pty or tmux, and any of "VS Code", Hyper and Emdash')
  .option('--chromium', 'use the browser edition, even where there is an Electron')
  .parse();
const { only, chromium, agents, seconds, rounds } = program.opts();
if (process.platform !== 'linux') program.error('This benchmark runs on Linux only.');
if (!(agents >= 12 && seconds > 0 && rounds >= 1)) program.error('Give at least 12 agents, one second and one round.');

// A build made meanwhile must not change what is being measured.
const app = mkdtempSync(join(tmpdir(), 'bellows-bench-'));
process.once('exit', () => rmSync(app, { recursive: true }));
// Exiting runs each clean-up, so that an interrupted run leaves no tmux server.
for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => process.exit(1));
for (const name of ['dist', 'resources', 'package.json'])
  cpSync(join(repository, name), join(app, name), { recursive: true });
symlinkSync(join(repository, 'node_modules'), join(app, 'node_modules'));

const found = chromium ? new Refusal('it was asked for') : await obtainDesktop();
const desktop = found instanceof Refusal ? null : found;
const host = desktop ? 'Electron' : `Chromium, as ${found.message}`;
console.log(`${cpus().length} × ${cpus()[0].model}, load ${loadavg()[0].toFixed(1)}; ${agents} agents in ${host}.`);
try {
  for (const part of program.processedArgs[0]) await parts[part]({ app, desktop, agents, seconds, rounds }, only);
} finally {
  await desktop?.close();
}
