#!/usr/bin/env node
import { Command } from 'commander';
import { messageOf } from '../../app/refusal';
import { version } from '../../package.json';
import { hasCode } from '../transport/claims';
import { addAccount } from './commands/account';
import { addAttach } from './commands/attach';
import { addBrowser } from './commands/browser';
import { addChat } from './commands/chat';
import { addCli } from './commands/cli';
import { addDoctor } from './commands/doctor';
import { addGit } from './commands/git';
import { addLifecycle } from './commands/lifecycle';
import { addLimits } from './commands/limits';
import { addLog } from './commands/log';
import { addLs } from './commands/ls';
import { addMachine } from './commands/machine';
import { addMcp } from './commands/mcp';
import { addNew } from './commands/new';
import { addOrchestrate } from './commands/orchestrate';
import { addSet } from './commands/set';
import { addStart } from './commands/start';
import { addTalk } from './commands/talk';
import { addTask } from './commands/task';
import { addUsage } from './commands/usage';
import { oneLine } from './output';

const program = new Command('bellows')
  .description('Run coding-agent CLIs side by side. With no command, opens the desktop app.')
  .version(version)
  .helpCommand(true)
  .enablePositionalOptions()
  .configureOutput({
    outputError: (text, write) =>
      write(`bellows: ${oneLine(text).replace(/^error: |\.$/g, '')}. See "bellows --help".\n`),
  })
  .addHelpText(
    'after',
    `
NAME is an agent's name or id. Sizes take 150000, 150k or 1m; durations 20s, 55m or 1h.
BELLOWS_HOME chooses the data folder, and so the engine.`,
  );

for (const add of [
  addStart,
  addNew,
  addLs,
  addTalk,
  addAttach,
  addGit,
  addOrchestrate,
  addTask,
  addSet,
  addLimits,
  addUsage,
  addLog,
  addAccount,
  addChat,
  addMachine,
  addCli,
  addMcp,
  addBrowser,
  addLifecycle,
  addDoctor,
])
  add(program);

// A reader such as `head` may leave early, and a terminal may close under a running engine.
for (const stream of [process.stdout, process.stderr]) {
  stream.on('error', (error) => {
    if (!hasCode(error, 'EPIPE', 'EIO')) throw error;
  });
}

// Left to find them, Commander would take a packaged app's Node for Electron, and this script for an argument.
program.parseAsync(process.argv).catch((error: unknown) => {
  process.stderr.write(`bellows: ${oneLine(messageOf(error))}\n`, () => process.exit(1));
});
