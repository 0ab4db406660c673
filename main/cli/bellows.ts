#!/usr/bin/env node
import { Command } from 'commander';
import { messageOf } from '../../app/refusal';
import { version } from '../../package.json';
import { hasCode } from '../transport/claims';
import { addLs } from './commands/ls';
import { addTalk } from './commands/talk';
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

async function run(): Promise<void> {
  // Scripts call these in loops, and loading the others would add a quarter to their time.
  addLs(program);
  addTalk(program);
  if (!program.commands.some((command) => command.name() === process.argv[2])) {
    (await import('./other-commands')).addOtherCommands(program);
  }
  // Left to find them, Commander would take a packaged app's Node for Electron, and this script for an argument.
  await program.parseAsync(process.argv);
}

// A reader such as `head` may leave early, and a terminal may close under a running engine.
for (const stream of [process.stdout, process.stderr]) {
  stream.on('error', (error) => {
    if (!hasCode(error, 'EPIPE', 'EIO')) throw error;
  });
}

run().catch((error: unknown) => {
  process.stderr.write(`bellows: ${oneLine(messageOf(error))}\n`, () => process.exit(1));
});
