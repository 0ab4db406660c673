import { spawnSync } from 'node:child_process';
import { mkdirSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { HOOKS_VARIABLE, hookCommand, SPOOL_VARIABLE } from '../../../main/agents/shared/launch/hook-command';
import obtainClis from '../../setup/clis';
import { makeThrowawayHome } from '../../support/throwaway-home';
import { startBellows } from './bellows';
import type { Setup } from './contender';
import { figure, median, printTable, spread } from './figures';
import { cpuShare } from './footprint';
import { range } from './loads';

const EACH_CLI = 4;
const TURNS = 5;
const HOOKS = 200;

/** When the agent's meter first reads `text`. */
const meterShows = (name: string, text: string) => `new Promise((resolve) => {
  const meter = () => document.querySelector('[aria-label^="Context of ${name}"]');
  new MutationObserver((_, observer) => {
    if (!meter()?.textContent.includes('${text}')) return;
    observer.disconnect();
    resolve(probe.now());
  }).observe(document.body, { subtree: true, childList: true, characterData: true });
})`;

/** Real CLIs in the visible panes and some of the hidden ones, under tmux. */
export async function realClis(setup: Setup) {
  obtainClis();
  const bellows = await startBellows(setup, 'tmux', 0);
  const { models } = bellows;
  const { project } = bellows.home;
  const idle = (agent: string) => bellows.call('agents.wait', { agent, state: 'idle', timeout: 60_000 });
  try {
    for (const index of range(0, EACH_CLI)) {
      for (const { kind, args, env } of models) {
        await bellows.call('agents.create', { kind, name: `${kind}-${index}`, cwd: project, args, env });
        await idle(`${kind}-${index}`);
      }
    }
    await bellows.add(setup.agents - EACH_CLI * models.length);

    const row = {};
    for (const { kind, script, requests } of models) {
      const delays = [];
      for (const thousands of range(41, 41 + TURNS)) {
        script.main.push({ text: 'Done.', context: thousands * 1000 });
        const shown = bellows.page.evaluate(meterShows(`${kind}-0`, `${thousands}K`));
        await bellows.call('messages.send', { agent: `${kind}-0`, text: 'Go on' });
        delays.push((await shown) - requests.findLast((request) => request.kind === 'main').answeredAt);
        await idle(`${kind}-0`);
      }
      row[`Reply to meter, ${kind}, median / worst in ms`] =
        `${figure(median(delays))} / ${figure(Math.max(...delays))}`;
    }
    row['Idle CPU, %'] = (await cpuShare(bellows, setup.seconds * 2)).toFixed(2);
    printTable(`${setup.agents} agents, ${EACH_CLI} each of Claude Code and Codex among them`, [row]);
  } finally {
    await bellows.close();
  }
}

/** From starting the hook's shell to its exit, as a CLI waits for it. */
export function hook({ app }: Setup) {
  const { home, env, remove } = makeThrowawayHome();
  const spool = join(home, 'spool');
  mkdirSync(spool);
  const options = {
    input: JSON.stringify({ hook_event_name: 'PostToolUse', tool_response: 'x'.repeat(4000) }),
    env: { ...env, [HOOKS_VARIABLE]: join(app, 'resources', 'hooks'), [SPOOL_VARIABLE]: spool },
  };
  // A small shell starts them, since forking this process would cost more than the hook does.
  const time = (command: string) => {
    const loop = `input=$(cat); for _ in $(seq ${HOOKS}); do echo $EPOCHREALTIME; sh -c "$0" <<<"$input"; done; echo $EPOCHREALTIME`;
    const marks = String(spawnSync('bash', ['-c', loop, command], options).stdout)
      .trim()
      .split('\n')
      .map(Number);
    return spread(marks.slice(1).map((mark, index) => (mark - marks[index]) * 1000));
  };
  try {
    const row = { 'A hook': time(hookCommand('linux', 'hook')), 'An empty shell command': time(':') };
    if (readdirSync(spool).length !== HOOKS) throw new Error('Some hooks spooled nothing.');
    printTable('One hook, p50 / p95 in ms', [row]);
  } finally {
    remove();
  }
}
