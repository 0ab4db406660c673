import { checkServerName } from './definition';

/** Which servers one scope turns on or off, by name in lower case. It leaves the others to wider scopes. */
export type Switches = ReadonlyMap<string, boolean>;

/** Reads `github, -linear`. */
export function parseSwitches(text: string): Switches {
  const words = text.split(/[\s,]+/).filter(Boolean);
  return new Map(words.map((word) => [checkServerName(word.replace(/^-/, '')).toLowerCase(), !word.startsWith('-')]));
}

export function serversOn(text: string): string[] {
  return [...parseSwitches(text)].flatMap(([name, on]) => (on ? name : []));
}

/** The text with one switch changed, or removed by a null. Null when none is left. */
export function withSwitch(text: string | undefined, name: string, on: boolean | null): string | null {
  const switches = new Map(parseSwitches(text ?? ''));
  if (on === null) switches.delete(name.toLowerCase());
  else switches.set(name.toLowerCase(), on);
  return [...switches].map(([server, isOn]) => (isOn ? server : `-${server}`)).join(', ') || null;
}
