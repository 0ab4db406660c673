import { Refusal } from '../../../app/refusal';
import { adapters } from '../../agents/registry';
import type { Environment } from '../../machines/machine';
import { sameVariable } from '../../machines/variable';

/**
 * An agent's whole environment: the login shell's, less what a parent agent left in it, then the terminal's, then
 * each of `layers` over the last.
 */
export function agentEnvironment(platform: NodeJS.Platform, login: Environment, ...layers: Environment[]): Environment {
  const inherited = Object.entries(login).filter(([name]) => !adapters.some((cli) => cli.parentVariables?.test(name)));
  const terminal = { TERM: 'xterm-256color', COLORTERM: 'truecolor', TERM_PROGRAM: 'Bellows' };
  const hasLocale = platform === 'win32' || login.LANG || login.LC_ALL || login.LC_CTYPE;
  const locale = hasLocale ? {} : { LANG: platform === 'darwin' ? 'en_US.UTF-8' : 'C.UTF-8' };

  const entries = [...inherited, ...[terminal, locale, ...layers].flatMap(Object.entries)];
  const isLast = (name: string, at: number): boolean =>
    entries.findLastIndex(([other]) => sameVariable(platform, name, other)) === at;
  return Object.fromEntries(entries.filter(([name], at) => isLast(name, at)));
}

export function checkVariables(env: Environment): void {
  const badName = Object.keys(env).find((name) => !/^[^=\s\0]+$/.test(name));
  if (badName !== undefined) throw new Refusal(`"${badName}" cannot name a variable. Write each as NAME=VALUE.`);
}
