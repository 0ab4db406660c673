import { join } from 'node:path';
import type { Command, Environment } from '../machine';
import { line } from './shell-text';
import type { ChannelKind } from './transport';

export interface SshTarget {
  /** The ssh program. */
  readonly file: string;
  readonly env: Environment;
  readonly host: string;
  /** Read instead of the user's own. */
  readonly config: string | null;
}

/** Windows' OpenSSH shares no connection, and could not run our script to ask a question. */
export function sharesConnections(platform: NodeJS.Platform): boolean {
  return platform !== 'win32';
}

/** `folder` holds the shared connection's socket and `askpass`. With none, each channel connects by itself and asks nothing. */
export function sshCommand(
  { file, env, host, config }: SshTarget,
  folder: string | null,
  kind: ChannelKind,
  argv: readonly string[],
): Command {
  const asks = kind === 'link' && folder !== null;
  const options = [
    'RemoteCommand=none',
    'ConnectTimeout=15',
    ...(asks ? [] : ['BatchMode=yes']),
    // The link has them, and nothing that ssh says belongs in a pane.
    ...(kind === 'link' ? [] : ['ClearAllForwardings=yes', 'LogLevel=FATAL']),
    ...[`ControlPath=${folder ? join(folder, 'socket') : 'none'}`, `ControlMaster=${asks ? 'yes' : 'no'}`],
    'ControlPersist=no',
  ];
  const args = [
    ...(config ? ['-F', config] : []),
    ...options.flatMap((option) => ['-o', option]),
    ...(kind === 'terminal' ? ['-tt', '-e', 'none'] : ['-T']),
    '--',
    host,
    `exec ${line(argv)}`,
  ];
  const askpass: Environment = asks ? { SSH_ASKPASS: join(folder, 'askpass'), SSH_ASKPASS_REQUIRE: 'force' } : {};
  return { file, args, env: { ...env, ...askpass } };
}
