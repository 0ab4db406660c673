import { execFileSync, spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { connect, createServer, type Socket } from 'node:net';
import { userInfo } from 'node:os';
import { join } from 'node:path';
import { endTmux, tmuxIn } from './throwaway-home';

const SSHD = '/usr/sbin/sshd';

export const hasSsh = existsSync(SSHD) && !spawnSync('ssh', ['-V']).error;
if (!hasSsh) console.warn('The SSH tests are skipped: install openssh-server and openssh-client.');

/** A loopback port on which nothing listens. */
async function closedPort(): Promise<number> {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address() as { port: number };
  await once(server.close(), 'close');
  return port;
}

/**
 * A private sshd on loopback, whose sessions have `home` as their home, and the client's config for it. The host `far`
 * goes through a relay that a test can cut or freeze; `direct` does not.
 */
export async function startSshServer(home: string, env: Record<string, string> = {}) {
  const folder = join(home, 'ssh');
  const file = (name: string) => join(folder, name);
  mkdirSync(folder, { mode: 0o700 });
  const makeKey = (name: string, passphrase = '') => {
    execFileSync('ssh-keygen', ['-q', '-t', 'ed25519', '-a', '1', '-N', passphrase, '-f', file(name)]);
    return readFileSync(file(`${name}.pub`), 'utf8');
  };
  const hostKey = makeKey('host');
  writeFileSync(file('authorized'), makeKey('key') + makeKey('locked', 'open sesame'));
  makeKey('stranger');
  // Debian makes this only when it starts the system's own server.
  if (process.getuid() === 0) mkdirSync('/run/sshd', { recursive: true });

  const port = await closedPort();
  const variables = Object.entries({ HOME: home, SHELL: '/bin/bash', ...env }).map((pair) => `"${pair.join('=')}"`);
  const settings = [
    `ListenAddress 127.0.0.1:${port}`,
    `HostKey ${file('host')}`,
    `AuthorizedKeysFile ${file('authorized')}`,
    `SetEnv ${variables.join(' ')}`,
    ...['PidFile none', 'StrictModes no', 'UsePAM no', 'PermitUserRC no', 'AcceptEnv *ASKPASS*'],
    ...['PasswordAuthentication no', 'KbdInteractiveAuthentication no'],
    ...['Match User no-such-user', 'PasswordAuthentication yes'],
  ];
  writeFileSync(file('sshd_config'), `${settings.join('\n')}\n`);
  const sshd = spawn(SSHD, ['-D', '-e', '-f', file('sshd_config')], { env: {}, stdio: ['ignore', 'ignore', 'pipe'] });
  let said = '';
  await new Promise((resolve, reject) => {
    sshd.stderr.on('data', (text) => {
      said += text;
      if (said.includes('Server listening')) resolve(null);
    });
    sshd.on('exit', () => reject(new Error(`sshd ended: ${said}`)));
  });

  const sockets = new Set<Socket>();
  const relay = createServer({ noDelay: true }, (near) => {
    const far = connect({ port, host: '127.0.0.1', noDelay: true });
    for (const socket of [near, far]) sockets.add(socket.on('error', () => socket.destroy()));
    near.pipe(far).pipe(near);
  }).listen(0, '127.0.0.1');
  await once(relay, 'listening');
  const relayPort = (relay.address() as { port: number }).port;
  const cut = () => {
    relay.close();
    for (const socket of sockets) socket.destroy();
    sockets.clear();
  };

  writeFileSync(file('known'), `far ${hostKey}changed ${readFileSync(file('stranger.pub'))}`);
  const hosts = {
    far: [`Port ${relayPort}`],
    direct: [],
    closed: [`Port ${await closedPort()}`],
    stranger: [`IdentityFile ${file('stranger')}`],
    password: ['User no-such-user'],
    changed: ['HostKeyAlias changed'],
    new: ['HostKeyAlias new', 'SendEnv *ASKPASS*', `IdentityFile ${file('locked')}`],
    '* !stranger !new': [`IdentityFile ${file('key')}`],
    '*': [
      ...['HostName 127.0.0.1', `Port ${port}`, `User ${userInfo().username}`, 'HostKeyAlias far'],
      ...['IdentitiesOnly yes', 'IdentityAgent none', `UserKnownHostsFile ${file('known')}`],
      'GlobalKnownHostsFile /dev/null',
    ],
  };
  const blocks = Object.entries(hosts).map(([name, lines]) => [`Host ${name}`, ...lines].join('\n  '));
  writeFileSync(file('config'), `${blocks.join('\n')}\n`);

  const ours = join(home, '.bellows');
  const sites = () => (existsSync(ours) ? readdirSync(ours).map((name) => join(ours, name)) : []);

  return {
    /** The folders that Bellows has made there. */
    sites,
    config: file('config'),
    log: () => said,
    connections: () => [...sockets].filter((socket) => !socket.destroyed).length / 2,
    /** Ends every connection to `far`, and takes no more until it is mended. */
    cut,
    /** The connections stay open and carry nothing, as when a laptop sleeps. */
    freeze() {
      for (const socket of sockets) socket.unpipe().pause();
    },
    refuse: () => void relay.close(),
    mend: () => once(relay.listen(relayPort, '127.0.0.1'), 'listening'),
    close() {
      cut();
      sshd.kill();
      for (const site of sites()) endTmux(tmuxIn(join(site, 'tmux')));
    },
  };
}
