import type { Command } from 'commander';
import { Refusal } from '../../../app/refusal';
import { callIfRunning } from '../engine-calls';
import { oneLine } from '../output';

/** The two commands that start an engine. They load its code only when they run, which keeps the others quick. */
export function addStart(program: Command): void {
  program
    .command('serve')
    .description('run the engine without a window, and print the address for a browser')
    .option('--port <N>', 'the port on loopback; 0 takes any free one (default: browser.port)', parsePort)
    .action(({ port }: { port?: number }) => serve(port));

  // Commander would report a mistyped command as one argument too many for this action.
  program
    .usage('[options] [command]')
    .argument('[words...]')
    .action(async ([word]: string[]) => {
      if (word !== undefined) throw new Refusal(`There is no command "${word}". See "bellows --help".`);
      await open();
    });
}

async function open(): Promise<void> {
  // An engine that is closing ends the call instead of answering, and is then out of the way.
  const shown = await callIfRunning('host.show', {}).catch(() => undefined);
  if (shown?.result) return;
  const { openDesktop } = await import('../open-desktop');
  try {
    await openDesktop();
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    console.error(`The desktop app cannot run: ${oneLine(error.message)}. Open this address in a browser instead.`);
    await serve();
  }
}

async function serve(port?: number): Promise<void> {
  await (await import('../serve')).serve(port);
}

function parsePort(text: string): number {
  if (/^\d+$/.test(text) && Number(text) <= 65_535) return Number(text);
  throw new Refusal(`"${text}" is not a port. Choose from 1 to 65535, or 0 for any.`);
}
