import { posix } from 'node:path';
import type { Command } from '../machines/machine';

/** The AppImage that `program` is inside, if any. A terminal that is itself one leaves these variables to others. */
export function appImageOf(program: string, { APPIMAGE, APPDIR }: NodeJS.ProcessEnv): string | undefined {
  return APPDIR && program.startsWith(`${APPDIR}/`) ? APPIMAGE : undefined;
}

/**
 * A command that runs one of our scripts on our own Node, in a form that still works once this process has ended. An
 * AppImage is mounted in a new place at each start and unmounted at its end, so the command mounts it for itself.
 */
export function lasting(command: Command, env: NodeJS.ProcessEnv): Command {
  const image = appImageOf(command.file, env);
  if (!image) return command;
  const [script = '', ...args] = command.args;
  const within = posix.relative(posix.dirname(command.file), script);
  const start = `require(process.argv[1] = path.join(process.execPath, '..', ${JSON.stringify(within)}))`;
  // Unless it sees this switch, the image may put it first, where Node refuses it. The script's path takes its place.
  return { ...command, file: image, args: ['-e', start, '--', '--no-sandbox', ...args] };
}
