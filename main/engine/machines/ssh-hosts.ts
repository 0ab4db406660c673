import { basename, dirname, isAbsolute, join } from 'node:path';
import type { Machine } from '../../machines/machine';
import { homeFolder } from '../../machines/variable';

/** The hosts that the user's SSH config and the files that it includes name, without patterns. They are only suggestions. */
export async function sshHosts(machine: Machine): Promise<string[]> {
  const home = homeFolder(machine.platform, await machine.environment()) ?? '';
  const hosts = new Set<string>();
  const files = new Set([join(home, '.ssh', 'config')]);

  async function included(word: string): Promise<string[]> {
    const typed = word.replace(/^~(?=[\\/])/, () => home);
    const path = isAbsolute(typed) ? typed : join(home, '.ssh', typed);
    const [start = '', end] = basename(path).split('*');
    if (end === undefined) return [path];
    const names = (await machine.list(dirname(path))).filter((name) => name.startsWith(start) && name.endsWith(end));
    return names.sort().map((name) => join(dirname(path), name));
  }

  for (const file of files) {
    const text = (await machine.readText(file).catch(() => null)) ?? '';
    for (const [, keyword = '', rest = ''] of text.matchAll(/^[ \t]*(host|include)[ \t=]+([^#\r\n]*)/gim)) {
      for (const word of (rest.match(/"[^"]*"|\S+/g) ?? []).map((each) => each.replaceAll('"', ''))) {
        if (keyword.toLowerCase() === 'include') for (const path of await included(word)) files.add(path);
        else if (!/[*?!]/.test(word)) hosts.add(word);
      }
    }
  }
  return [...hosts];
}
