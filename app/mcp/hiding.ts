import { Refusal } from '../refusal';
import { type McpDefinition, mapValues } from './definition';

/** Stands where a secret is. */
export const HIDDEN = '•••';

const SECRET_WORD = '(?:key|token|secret|password|passwd|pwd|authorization|signature)';
const SECRET_OPTION = new RegExp(`^-[\\w-]*${SECRET_WORD}$`, 'i');

/** Where keys turn up in an address or an argument. A reference to a variable is no key. */
const KEYS = [
  /(?<=:\/\/)[^\s/@]+(?=@)/g,
  new RegExp(`(?<=${SECRET_WORD}"?(?:=|: ?"?)(?:Bearer |Basic )?)(?!\\$\\{|Bearer |Basic | )[^\\s&"]+`, 'gi'),
  /\b[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}\b/gi,
];
const LONG_WORD = /[a-z\d]{20,}/gi;

/** The text, without whatever in it looks like a key. */
export function hideKeys(text: string): string {
  return KEYS.reduce((rest, key) => rest.replace(key, HIDDEN), text).replace(LONG_WORD, (word) =>
    /\d/.test(word) ? HIDDEN : word,
  );
}

/** What a client may see: no variable's or header's value, and no key in its address or arguments. */
export function hidden(definition: McpDefinition): McpDefinition {
  if (definition.type === 'http')
    return { ...definition, url: hideKeys(definition.url), headers: mapValues(definition.headers, () => HIDDEN) };
  const args = definition.args.map((arg, at, all) =>
    SECRET_OPTION.test(all[at - 1] ?? '') && !/^(-|\$\{)/.test(arg) ? HIDDEN : hideKeys(arg),
  );
  return { ...definition, args, env: mapValues(definition.env, () => HIDDEN) };
}

/** An edit of `hidden(stored)`, with each hidden part that was left as it was put back. */
export function restored(edit: McpDefinition, stored: McpDefinition | undefined): McpDefinition {
  const real = stored ? partsOf(stored) : [];
  const shown = stored ? partsOf(hidden(stored)) : [];
  const typed = partsOf(edit);
  const taken = new Set<Part>();
  const restore = (text: string, place: string): string => {
    if (!text.includes(HIDDEN)) return text;
    const isIt = (part: Part | undefined): boolean => part?.place === place && part.text === text;
    // Those that look alike are told apart by their order, so long as none has been added or removed.
    const alike = real.filter((_part, at) => isIt(shown[at]));
    const next = alike.length === typed.filter(isIt).length && alike.find((part) => !taken.has(part));
    if (next) {
      taken.add(next);
      return next.text;
    }
    throw new Refusal(`A ${HIDDEN} keeps a secret only where it stood. Type that value in full.`);
  };
  if (edit.type === 'http') return { ...edit, url: restore(edit.url, ''), headers: mapValues(edit.headers, restore) };
  const args = edit.args.map((arg, at) => restore(arg, placeOfArgument(edit.args, at)));
  return { ...edit, args, env: mapValues(edit.env, restore) };
}

/** `text`, which a server wrote, without the secrets of its definition. */
export function withoutSecrets(text: string, definition: McpDefinition): string {
  const shown = partsOf(hidden(definition));
  const secrets = partsOf(definition)
    .filter((part, at) => part.text !== shown[at]?.text)
    // A server may repeat only the token of `Bearer TOKEN`, or the key of an address.
    .flatMap((part) => [part.text, ...part.text.split(/[\s/:@?&=]+/).filter((piece) => piece.length >= 8)])
    // A shorter value is a word such as `true`, without which the text would make no sense.
    .filter((secret) => secret.length >= 6)
    .sort((a, b) => b.length - a.length);
  return secrets.reduce((rest, secret) => rest.replaceAll(secret, HIDDEN), text);
}

interface Part {
  readonly place: string;
  readonly text: string;
}

function partsOf(definition: McpDefinition): Part[] {
  const named = Object.entries(definition.type === 'http' ? definition.headers : definition.env);
  return [
    ...(definition.type === 'http'
      ? [{ place: '', text: definition.url }]
      : definition.args.map((text, at) => ({ place: placeOfArgument(definition.args, at), text }))),
    ...named.map(([place, text]) => ({ place, text })),
  ];
}

/** One that is hidden whole is known by the option before it. */
function placeOfArgument(args: readonly string[], at: number): string {
  return SECRET_OPTION.test(args[at - 1] ?? '') ? `after ${args[at - 1]}` : 'an argument';
}
