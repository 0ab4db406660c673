import { connectionLost, Disconnected } from './transport';

/** What ssh prints, what it means, and whether it will last. */
type Failure = readonly [RegExp, (host: string, detail: string) => string, Disconnected['outlook']];

/** Where ssh is too old to ask the user through us, these come of a question that it would have asked. */
const UNASKED: readonly Failure[] = [
  [
    /^(?!.*IDENTIFICATION HAS CHANGED).*Host key verification failed/s,
    (host) =>
      `The host key of ${host} is not known yet. Run "ssh ${host}" in a terminal once, and check its fingerprint.`,
    'lasting',
  ],
  [
    /Permission denied \(/,
    (host) =>
      `${host} refused your key. To be asked for a passphrase or password, update OpenSSH to 8.5 or later. Or load the key with ssh-add.`,
    'lasting',
  ],
];

/** The first that matches counts. */
const FAILURES: readonly Failure[] = [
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

export function explainSsh(host: string, complaint: string, couldAsk: boolean): Disconnected {
  for (const [pattern, words, outlook] of [...(couldAsk ? [] : UNASKED), ...FAILURES]) {
    const found = pattern.exec(complaint);
    if (found) return new Disconnected(words(host, found[1]?.trim() ?? ''), outlook);
  }
  return new Disconnected(connectionLost(host, complaint));
}
