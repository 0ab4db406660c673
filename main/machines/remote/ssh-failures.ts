import { Disconnected } from './transport';

/** What ssh prints, what it means, and whether it will last. The first that matches counts. */
const FAILURES: readonly (readonly [RegExp, (host: string, detail: string) => string, Disconnected['outlook']])[] = [
  [
    /IDENTIFICATION HAS CHANGED/,
    (host) =>
      `The host key of ${host} has changed, which may be an attack. If you expected that, remove the old key with ssh-keygen -R.`,
    'lasting',
  ],
  [
    /Host key verification failed/,
    (host) => `The host key of ${host} was not accepted. Connect again, and check its fingerprint.`,
    'lasting',
  ],
  [
    /Permission denied \(|Too many authentication failures/,
    (host) => `${host} refused your key or password. Check the user name, and that the key is authorised there.`,
    'lasting',
  ],
  [
    /(Can't open user config file .*|.*Bad configuration option.*|Bad owner or permissions on .*)/,
    (_host, detail) => `ssh cannot use its config: ${detail}`,
    'lasting',
  ],
  [
    /Could not resolve hostname/,
    (host) => `The name of ${host} could not be looked up. Check its spelling, your SSH config and the network.`,
    'passing',
  ],
  [
    /connect to host .*: (.*)/,
    (host, detail) => `${host} cannot be reached (${detail}). Check that it is on, and the network.`,
    'passing',
  ],
];

export function explainSsh(host: string, complaint: string): Disconnected {
  for (const [pattern, words, outlook] of FAILURES) {
    const found = pattern.exec(complaint);
    if (found) return new Disconnected(words(host, found[1]?.trim() ?? ''), outlook);
  }
  const last = complaint.trim().split('\n').at(-1)?.trim();
  return new Disconnected(`The connection to ${host} was lost${last ? `: ${last}` : '.'}`);
}
