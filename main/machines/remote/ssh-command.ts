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

export interface SshChannel {
  readonly kind: ChannelKind;
  /** The shared connection's. With none, the channel connects by itself. */
  readonly socket: string | null;
  readonly asks: boolean;
}

export function sshCommand(
  { file, env, host, config }: SshTarget,
  { kind, socket, asks }: SshChannel,
  argv: readonly string[],
): Command {
  const options = [
    'RemoteCommand=none',
    'ConnectTimeout=15',
    ...(asks ? [] : ['BatchMode=yes']),
    // The link has them, and nothing that ssh says belongs in a pane.
    ...(kind === 'link' ? [] : ['ClearAllForwardings=yes', 'LogLevel=FATAL']),
    `ControlPath=${socket ?? 'none'}`,
    `ControlMaster=${socket && kind === 'link' ? 'yes' : 'no'}`,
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
  return { file, args, env };
}
