import { Refusal } from '../refusal';
import { parseEnvironment } from '../settings/environment-lines';

/** The name of Bellows' own server, through which an agent directs others. */
export const OWN_SERVER = 'bellows';

/** What every CLI takes as part of a tool's name. */
const SERVER_NAME = /^[A-Za-z0-9][\w-]{0,39}$/;

type Values = Readonly<Record<string, string>>;

/** How to reach an MCP server. Any text in it may refer to a variable, as `${NAME}` or `${NAME:-default}`. */
export type McpDefinition =
  | {
      readonly type: 'stdio';
      readonly command: string;
      readonly args: readonly string[];
      readonly env: Values;
      /** By default, the agent's. */
      readonly cwd?: string;
    }
  | { readonly type: 'http'; readonly url: string; readonly headers: Values };

/** A launch carries a definition in one variable, which on Windows can have 32,767 characters. */
const MAX_CHARS = 16_000;

const REFERENCE = /\$\{([A-Za-z_]\w*)(?::-([^}]*))?\}/g;
const HEADER_NAME = /^[\w!#$%&'*+.^`|~-]+$/;

export function checkServerName(name: string): string {
  if (SERVER_NAME.test(name)) return name;
  throw new Refusal(`"${name}" cannot name a server. Use up to 40 letters, digits, - and _, as in github.`);
}

/** No refusal here repeats a name or a value, since either may be a key that was pasted in the wrong place. */
export function checkDefinition(definition: McpDefinition): void {
  if (JSON.stringify(definition).length > MAX_CHARS)
    throw new Refusal('A server can have 16,000 characters in all. Put what is long in a file.');
  if (definition.type === 'stdio') {
    const { command, args, env } = definition;
    if (command.trim() === '') throw new Refusal('Give the command that starts the server, or its address.');
    if (/^\w+=/.test(command)) throw new Refusal('The command starts with a variable. Give that with the variables.');
    if (Object.keys(env).some((name) => !/^[A-Za-z_]\w*$/.test(name)))
      throw new Refusal("A variable's name can have only letters, digits and _. Write each as NAME=value.");
    if ([command, definition.cwd ?? '', ...args, ...Object.values(env)].some((text) => text.includes('\0')))
      throw new Refusal('A command or a variable cannot hold a NUL character.');
    return;
  }
  if (!/^(https?:\/\/[^\s/]|\$\{)\S*$/i.test(definition.url))
    throw new Refusal('An address starts with https:// or http://, and has no spaces.');
  if (Object.entries(definition.headers).some(([name, value]) => !HEADER_NAME.test(name) || /[^\t -~]/.test(value)))
    throw new Refusal('A header is one line of ASCII. Write each as Name: value.');
}

export function isAddress(target: string): boolean {
  return /^https?:/i.test(target);
}

/** From what the user typed: an address with `Name: value` lines, or a command's words with `NAME=value` lines. */
export function definitionOf(target: string | readonly string[], secrets: string): McpDefinition {
  if (typeof target === 'string') return { type: 'http', url: target, headers: parseHeaders(secrets) };
  const [command = '', ...args] = target;
  return { type: 'stdio', command, args, env: parseEnvironment(secrets) };
}

function parseHeaders(text: string): Record<string, string> {
  const entries = text.split('\n').flatMap((line, index) => {
    if (line.trim() === '') return [];
    const [, name = '', value] = /^([^:]*?)\s*:\s*(.*)$/.exec(line.trim()) ?? [];
    if (!HEADER_NAME.test(name)) throw new Refusal(`Line ${index + 1} is not a header. Write it as Name: value.`);
    return [[name, value]];
  });
  return Object.fromEntries(entries);
}

export function mapValues(values: Values, change: (value: string, name: string) => string): Values {
  return Object.fromEntries(Object.entries(values).map(([name, value]) => [name, change(value, name)]));
}

/** The variables that it refers to. */
export function referencesOf(definition: McpDefinition): string[] {
  return [...new Set([...JSON.stringify(definition).matchAll(/\$\{(\w+)/g)].map(([, name = '']) => name))];
}

/** With its references filled in. One in an argument to the server's own variable stays, and off its command line. */
export function expanded(definition: McpDefinition, lookUp: (name: string) => string | undefined): McpDefinition {
  const fill = (text: string, except: Values = {}): string =>
    text.replace(REFERENCE, (reference, name: string, fallback: string | undefined) => {
      if (Object.hasOwn(except, name)) return reference;
      const value = fallback === undefined ? lookUp(name) : lookUp(name) || fallback;
      if (value === undefined) throw new Refusal(`It needs the variable ${name}, which is not set.`);
      return value;
    });
  const fillAll = (values: Values): Values => mapValues(values, (value) => fill(value));
  if (definition.type === 'http')
    return { type: 'http', url: fill(definition.url), headers: fillAll(definition.headers) };
  const { command, args, env, cwd } = definition;
  return {
    type: 'stdio',
    command: fill(command),
    args: args.map((arg) => fill(arg, env)),
    env: fillAll(env),
    cwd: cwd && fill(cwd),
  };
}

/** Its command line or its address, as the user would type it. */
export function targetOf(definition: McpDefinition): string {
  if (definition.type === 'http') return definition.url;
  // A backslash is an ordinary character to `splitWords`, so a double quote is put in single ones.
  const quote = (word: string): string => (/^[^\s"']+$/.test(word) ? word : `"${word.replaceAll('"', `"'"'"`)}"`);
  return [definition.command, ...definition.args].map(quote).join(' ');
}
