import { randomUUID } from 'node:crypto';
import { createWriteStream } from 'node:fs';
import { basename, join } from 'node:path';
import { finished } from 'node:stream/promises';
import { z } from 'zod';
import type { ArchivedConversation } from '../../../app/protocol/carry-over';
import { Refusal } from '../../../app/refusal';
import { adapterFor } from '../../agents/registry';
import { readEntries } from '../../conversation/read-entries';
import type { ConversationFile } from '../../conversation/reader';
import { type Context, on } from '../context';
import { fetchCopy, putBack } from '../machines/copy-across';
import { FORMAT_VERSION, readStored } from '../storage/stored-file';

const ABOUT = 'about.json';
/** The messages alone, which is all that a search reads. */
const TEXT = 'messages.txt';
const EXCERPT_CHARS = 80;

const schema = z.object({
  id: z.uuid(),
  title: z.string(),
  archivedAt: z.number(),
  agent: z.string(),
  kind: z.string(),
  account: z.string(),
  machine: z.string().nullable().default(null),
  cwd: z.string(),
  conversation: z.string(),
  contextTokens: z.number().nullable(),
  /** The agent that held it, whose arguments and variables a resume takes. */
  agentId: z.string(),
  args: z.array(z.string()).readonly(),
  /** Where the CLI kept each of our copies, and how much of it is this conversation. `aside` holds subagents' work. */
  files: z.array(z.object({ path: z.string(), length: z.number().nullable(), aside: z.boolean() })),
});
export type Archived = z.infer<typeof schema>;

/** Our own copies of the conversations that carry-overs left behind, a folder each, safe from a CLI's clean-up. */
export class Archive {
  readonly #context: Context;
  readonly #folder: string;

  constructor(context: Context) {
    this.#context = context;
    this.#folder = join(context.host.home, 'archive');
  }

  async add(
    about: Omit<Archived, 'id' | 'files'>,
    own: readonly ConversationFile[],
    aside: readonly string[],
  ): Promise<void> {
    const { machine, sites } = this.#context;
    const paths = sites.pathsOf(about.machine);
    const files = [
      ...own.map((file) => ({ ...file, aside: false })),
      ...aside.map((path) => ({ path, length: null, aside: true })),
    ];
    const archived = { ...about, id: randomUUID(), files };
    const folder = join(this.#folder, archived.id);
    try {
      await machine.makeFolder(folder);
      for (const [index, { path }] of files.entries()) {
        const there = on(this.#context, about.machine).machine;
        await fetchCopy(there, paths.outside(path), machine, this.#copyOf(archived, index));
      }
      await this.#writeText(archived);
      // Last, since a folder without it is no part of the archive.
      await machine.write(join(folder, ABOUT), JSON.stringify({ version: FORMAT_VERSION, ...archived }));
    } catch (error) {
      await machine.remove(folder);
      throw error;
    }
  }

  find(id: string): Archived {
    const archived = z.uuid().safeParse(id).success && this.#read(id);
    if (!archived) throw new Refusal('That conversation is not in the archive.');
    return archived;
  }

  /** Our copy, for reading. */
  open(id: string): { kind: string; files: ConversationFile[] } {
    const archived = this.find(id);
    return { kind: archived.kind, files: this.#ownCopies(archived) };
  }

  /** Puts back whatever the CLI has since deleted, and gives the transcript's path. It overwrites nothing. */
  async restore(archived: Archived): Promise<string | null> {
    const paths = this.#context.sites.pathsOf(archived.machine);
    for (const [index, { path }] of archived.files.entries()) {
      const there = on(this.#context, archived.machine).machine;
      await putBack(this.#context.machine, this.#copyOf(archived, index), there, paths.outside(path));
    }
    return archived.files.findLast(({ aside }) => !aside)?.path ?? null;
  }

  async search(query: string): Promise<ArchivedConversation[]> {
    const { machine } = this.#context;
    const words = query
      .normalize()
      .split(/\s+/)
      .filter(Boolean)
      .map((word) => new RegExp(word.replace(/[$()*+.?[\\\]^{|}]/g, '\\$&'), 'iu'));
    const found: ArchivedConversation[] = [];
    for (const id of await machine.list(this.#folder)) {
      const archived = this.#read(id);
      if (!archived) continue;
      const { files: _files, args: _args, agentId: _agentId, ...about } = archived;
      const text = words.length === 0 ? '' : ((await machine.readText(join(this.#folder, id, TEXT))) ?? '');
      if (!words.every((word) => word.test(about.title) || word.test(text))) continue;
      const at = words.map((word) => text.search(word)).find((index) => index !== -1);
      const excerpt =
        at === undefined ? undefined : text.slice(Math.max(0, at - EXCERPT_CHARS / 2), at + EXCERPT_CHARS);
      found.push({ ...about, excerpt: excerpt?.replace(/\s+/g, ' ').trim() });
    }
    return found.sort((a, b) => b.archivedAt - a.archivedAt);
  }

  #read(id: string): Archived | null {
    return readStored(join(this.#folder, id, ABOUT), schema, this.#context.report);
  }

  #copyOf({ id, files }: Archived, index: number): string {
    return join(this.#folder, id, `${index}-${basename(files[index]?.path ?? '')}`);
  }

  #ownCopies(archived: Archived): ConversationFile[] {
    return archived.files.flatMap(({ length, aside }, index) =>
      aside ? [] : { path: this.#copyOf(archived, index), length },
    );
  }

  async #writeText(archived: Archived): Promise<void> {
    const reader = adapterFor(archived.kind).entries;
    if (!reader) return;
    const out = createWriteStream(join(this.#folder, archived.id, TEXT), { mode: 0o600 });
    const written = readEntries(this.#context.machine, reader, this.#ownCopies(archived), (entry) => {
      if (entry.kind === 'user' || entry.kind === 'assistant') out.write(`${entry.text.normalize()}\n`);
    });
    await Promise.all([written.finally(() => out.end()), finished(out)]);
  }
}
