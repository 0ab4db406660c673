import { oneLine } from '../../app/conversation/excerpt';
import type { SlashCommand } from '../../app/protocol/conversation';
import type { Machine } from '../machines/machine';
import { join } from '../machines/paths';
import { Disconnected } from '../machines/remote/transport';

const HEAD_BYTES = 4096;
/** Folders of commands nest, and a link may lead in a circle. */
const MAX_DEPTH = 3;

interface Head {
  readonly name: string | undefined;
  readonly description: string;
  readonly hidden: boolean;
}

/** The CLI cannot load what cannot be read, and that must not hide the rest, or hold up a message that names one. */
function skipUnreadable(error: unknown): null {
  if (error instanceof Disconnected) throw error;
  return null;
}

async function namesIn(machine: Machine, folder: string): Promise<string[]> {
  return (await machine.list(folder).catch(skipUnreadable)) ?? [];
}

/** What the start of a command's or skill's Markdown file says of it. Null where there is no such file. */
async function readHead(machine: Machine, path: string): Promise<Head | null> {
  if ((await machine.stat(path))?.directory !== false) return null;
  const text = (await machine.read(path, 0, HEAD_BYTES))?.toString().replaceAll('\r', '').trim() ?? '';
  const [, fields = '', body = text] = /^---\n(.*?)(?:\n---|$)(.*)/s.exec(text) ?? [];
  const field = (key: string): string | undefined =>
    new RegExp(`^${key}: *(?:[>|][+-]?)?(.*(?:\\n[ \\t]+.*)*)`, 'm')
      .exec(fields)?.[1]
      ?.trim()
      .replace(/^(["'])(.*)\1$/s, '$2');
  const description = field('description') ?? body.trim().split('\n')[0]?.replace(/^#+/, '') ?? '';
  return { name: field('name'), description: oneLine(description), hidden: field('user-invocable') === 'false' };
}

/** One for each `NAME/SKILL.md` in `folder`, typed as `sigil` and its name. */
export async function skillsIn(machine: Machine, folder: string, sigil: string): Promise<SlashCommand[]> {
  const skills = (await namesIn(machine, folder)).map(async (entry): Promise<SlashCommand[]> => {
    const head = await readHead(machine, join(folder, entry, 'SKILL.md')).catch(skipUnreadable);
    if (!head || head.hidden) return [];
    const name = head.name || entry;
    return [{ name, text: `${sigil}${name}`, description: head.description, origin: 'skill' }];
  });
  return (await Promise.all(skills)).flat();
}

/** One for each Markdown file in `folder`. That in `git/push.md` is `/git:push`. */
export async function commandsIn(
  machine: Machine,
  folder: string,
  parents: readonly string[] = [],
): Promise<SlashCommand[]> {
  const commands = (await namesIn(machine, folder)).map(async (entry): Promise<SlashCommand[]> => {
    const path = join(folder, entry);
    if (!entry.endsWith('.md')) return parents.length < MAX_DEPTH ? commandsIn(machine, path, [...parents, entry]) : [];
    const head = await readHead(machine, path).catch(skipUnreadable);
    const name = [...parents, entry.slice(0, -'.md'.length)].join(':');
    return head && !head.hidden ? [{ name, text: `/${name}`, description: head.description, origin: 'command' }] : [];
  });
  return (await Promise.all(commands)).flat();
}

/** The CLI's own commands, given as descriptions by name, and then the first of the user's to have each other name. */
export async function listCommands(
  own: Readonly<Record<string, string>>,
  ...found: Promise<SlashCommand[]>[]
): Promise<SlashCommand[]> {
  const builtIn = Object.entries(own).map(
    ([name, description]): SlashCommand => ({ name, text: `/${name}`, description, origin: 'cli' }),
  );
  const all = [...builtIn, ...(await Promise.all(found)).flat()];
  return all.filter(({ text }, index) => all.findIndex((other) => other.text === text) === index);
}
