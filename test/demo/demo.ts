/** `npm run demo`: the real CLIs in a throwaway home, against the scripted models that the tests use. */
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { appendFileSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { setTimeout as delay } from 'node:timers/promises';
import { formatSize } from '../../app/quantities';
import { messageOf } from '../../app/refusal';
import { hasDisplay } from '../../main/cli/electron-binary';
import { onQuitSignal } from '../../main/transport/installation';
import obtainClis from '../setup/clis';
import { findElectron, screenVariables } from '../setup/desktop';
import { startClaude, subscription } from '../support/claude';
import { startCodex } from '../support/codex';
import { makeRepository } from '../support/repository';
import type { Reply, ScriptedCli } from '../support/scripted-cli';
import { BELLOWS, type CommandLine, commandLine, endProcess } from '../support/served-app';
import { makeThrowawayHome } from '../support/throwaway-home';
import { files, scenes } from './scenes';

const BANNER = 'Demo: the CLIs are real and the model is scripted. No account is used, and nothing is kept.';
/** Slow enough to watch a meter grow. */
const REPLY_PACE = 1500;

/** The model server reads `hold` when the request arrives, which starts the pause. */
const paced = (reply: Reply): Reply => ({
  ...reply,
  get hold() {
    return delay(REPLY_PACE);
  },
});

async function play({ bellows }: CommandLine, clis: ScriptedCli[], project: string): Promise<void> {
  // Claude Code draws for a dark terminal until its user chooses a theme.
  await bellows('set', 'theme', 'dark');
  for (const { kind, args } of clis) await bellows('set', '--kind', kind, 'arguments', args.join(' '));
  for (const { kind, name, settings = {} } of scenes) {
    await bellows('new', kind, '--name', name, '--cwd', project);
    for (const setting of Object.entries(settings)) await bellows('set', '--agent', name, ...setting);
  }
  await Promise.all(
    clis.map(async ({ kind, script }) => {
      for (const { name, prompt, replies } of scenes.filter((scene) => scene.kind === kind)) {
        await bellows('wait', name);
        script.main.push(...replies.map(paced));
        await bellows('send', name, prompt);
        if (!replies.at(-1)?.approve) await bellows('wait', name);
      }
    }),
  );
}

/** Prints the two compactions as the engine records them. */
async function narrate({ agents }: CommandLine): Promise<void> {
  const awaited = new Set(['threshold', 'idle']);
  while (awaited.size > 0) {
    await delay(1000);
    for (const { name, compactions } of await agents()) {
      for (const { trigger, before } of compactions) {
        if (!awaited.delete(trigger)) continue;
        console.log(`Compacted ${name}${before ? ` at ${formatSize(before)}` : ''}: ${trigger}.`);
      }
    }
  }
  console.log('The script is over, and the agents are yours to try. Ctrl+C ends the demo and removes its files.');
}

async function demo(): Promise<void> {
  obtainClis();
  // The download needs the user's own proxy and cache, which the throwaway home lacks.
  if (hasDisplay(process.platform, process.env)) findElectron();
  const quit = new Promise<void>(onQuitSignal);
  const { home, env, remove } = makeThrowawayHome();
  process.on('exit', remove);
  const project = makeRepository(home, join(home, 'shop-api'), files).root;

  const [claude, codex] = await Promise.all([startClaude(home, [project]), startCodex(home, [project])]);
  const clis = [claude, codex];
  // In the profile, so that an agent that the user makes in the window is scripted too.
  for (const [name, value] of Object.entries({ ...codex.env, ...claude.env, ...subscription(claude) })) {
    appendFileSync(join(home, '.bash_profile'), `export ${name}='${value}'\n`);
  }

  const app = spawn(process.execPath, [BELLOWS], {
    env: { ...env, ...screenVariables(), BELLOWS_BANNER: BANNER },
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  const show = async () => {
    await once(createInterface(app.stdout).on('line', console.log), 'line');
    console.log('Within a minute, billing-schema is compacted for its size and search-index for being idle.');
    await Promise.all([play(commandLine(env), clis, project), narrate(commandLine(env))]);
  };
  const ended = Promise.race([quit, once(app, 'exit')]);
  try {
    await Promise.race([ended, show().then(() => ended)]);
  } finally {
    process.exitCode = (await endProcess(app)) ?? 0;
  }
}

demo().then(
  () => process.exit(),
  (error) => {
    console.error(`The demo failed: ${messageOf(error)}`);
    process.exit(1);
  },
);
