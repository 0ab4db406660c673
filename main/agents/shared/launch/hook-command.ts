import type { Checkpoint, Spooled } from '../../adapter';

/** The folder of the hook scripts. */
export const HOOKS_VARIABLE = 'BELLOWS_HOOKS';
/** The launch's spool folder. */
export const SPOOL_VARIABLE = 'BELLOWS_SPOOL';
/** The user's own status-line command, which the `status` hook runs on the same input and prints. */
export const STATUS_COMMAND_VARIABLE = 'BELLOWS_STATUS_COMMAND';

/** In seconds, for a hook at a checkpoint, which may hold the CLI until the user raises a cap. */
export const CHECKPOINT_TIMEOUT = 7 * 24 * 60 * 60;

/**
 * The shell line that spools its standard input. It never varies, because CLIs print it, send it to the model and hash
 * it for trust; it finds its folders in the environment.
 */
export function hookCommand(platform: NodeJS.Platform, channel: Spooled['channel'] | Checkpoint): string {
  if (platform !== 'win32') return `sh "$${HOOKS_VARIABLE}/spool.sh" ${channel}`;
  // Nothing here is special to cmd.exe, PowerShell or Git Bash, any of which a CLI may run it with.
  const script = `[Environment]::GetEnvironmentVariable('${HOOKS_VARIABLE}') + '/spool.ps1'`;
  return `powershell -NoProfile -NonInteractive -ExecutionPolicy Bypass -Command "& (${script}) ${channel}"`;
}
