/**
 * `npm run bench:usage [-- MEGABYTES]`: `bellows usage` beside ccusage, on generated history. It needs GNU time.
 * CCUSAGE names a copy of ccusage; without it one is installed in the benchmark's temporary folder.
 */
import { deepStrictEqual } from 'node:assert';
import { execFileSync, spawnSync } from 'node:child_process';
import { chmodSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { monitorEventLoopDelay } from 'node:perf_hooks';
import { inThread, workerScript } from '../../main/usage/threads';
import { BELLOWS } from '../support/served-app';
import { makeThrowawayHome, repository } from '../support/throwaway-home';
import { append, replyLine } from '../unit/usage/records';
import { writeCorpus } from './usage-corpus';

const ROUNDS = 3;
const { home, env, remove } = makeThrowawayHome();
const config = join(home, '.claude');
const forget = () => rmSync(join(env.BELLOWS_HOME, 'usage'), { recursive: true, force: true });

/** Its native program, so that its figures leave out the Node script that starts it. */
function installCcusage() {
  execFileSync('npm', ['install', '--silent', '--prefix', home, 'ccusage@20.0.24']);
  const program = join(home, `node_modules/@ccusage/ccusage-${process.platform}-${process.arch}/bin/ccusage`);
  chmodSync(program, 0o755);
  return program;
}

function timed(...command: string[]) {
  const options = { env: { ...env, SHLVL: '1' }, encoding: 'utf8', maxBuffer: 1e9 } as const;
  const { status, stdout, stderr } = spawnSync('time', ['-f', '%e %U %S %M', ...command], options);
  if (status !== 0) throw new Error(`${command[0]} failed: ${stderr}`);
  const [wall, user, system, kilobytes] = stderr.trim().split('\n').at(-1).split(' ').map(Number);
  return { wall, cpu: user + system, megabytes: kilobytes / 1024, totals: JSON.parse(stdout).totals };
}

/** The longest pause of a thread that has a first reading done as the engine does. */
async function longestStall() {
  forget();
  const script = workerScript(join(repository, 'resources'));
  const delay = monitorEventLoopDelay({ resolution: 1 });
  delay.enable();
  await inThread(script, 'collect', {
    home: env.BELLOWS_HOME,
    script,
    sources: [{ account: 'a', kind: 'claude', folder: config }],
  });
  return delay.max / 1e6;
}

async function main() {
  const ccusage = process.env.CCUSAGE ?? installCcusage();
  const { totals: written, transcript, ...corpus } = writeCorpus(config, Number(process.argv[2] ?? 1024) * 2 ** 20);
  console.log(corpus);

  function bellows() {
    const run = timed(process.execPath, BELLOWS, 'usage', '--json');
    const { input, cacheWrite, cacheRead, output } = run.totals;
    deepStrictEqual({ input, cacheWrite, cacheRead, output }, written);
    return run;
  }
  const cases = {
    ccusage() {
      const run = timed(ccusage, 'claude', 'daily', '--offline', '--json');
      const {
        inputTokens: input,
        cacheCreationTokens: cacheWrite,
        cacheReadTokens: cacheRead,
        outputTokens: output,
      } = run.totals;
      deepStrictEqual({ input, cacheWrite, cacheRead, output }, written);
      return run;
    },
    'first read'() {
      forget();
      return bellows();
    },
    'later read': bellows,
    'after one more request'() {
      append(transcript, replyLine({ id: `msg_${written.output}`, input: 10, output: 1 }));
      written.input += 10;
      written.output += 1;
      return bellows();
    },
  };

  // In turns, so that a change in the machine's load falls on all alike.
  const rounds = Array.from({ length: ROUNDS }, () => Object.values(cases).map((run) => run()));
  const median = (index: number, figure: string) =>
    rounds.map((round) => round[index][figure]).sort((a, b) => a - b)[ROUNDS >> 1];
  const rows = Object.keys(cases).map((name, index) => ({
    name,
    'wall s': median(index, 'wall'),
    'CPU s': Number(median(index, 'cpu').toFixed(2)),
    'peak MB': Math.round(median(index, 'megabytes')),
    'times as fast': Number((median(0, 'wall') / median(index, 'wall')).toFixed(1)),
  }));
  console.table(rows);
  console.log(`Tokens agree. Cost: ccusage ${rounds[0][0].totals.totalCost}, Bellows ${rounds[0][1].totals.cost}.`);
  console.log(`Longest pause of the calling thread: ${Math.round(await longestStall())} ms.`);
}

await main().finally(remove);
