import { basename, join } from 'node:path';
import { z } from 'zod';
import type { McpDefinition } from '../../../../app/mcp/definition';
import type { Machine } from '../../../machines/machine';
import type { Place } from '../../adapter';

/** A server in a CLI's own config. */
export interface OwnServer {
  readonly name: string;
  readonly file: string;
  /** Its file came with a project, so anyone may have written it. */
  readonly inProject: boolean;
  /** Text says why it cannot be imported. */
  readonly definition: McpDefinition | string;
}

export interface ConfigFormat {
  /** For broken text, it throws or gives undefined. */
  parse(text: string): unknown;
  /** The tables of servers by name, in a parsed file. */
  tables(config: Record<string, unknown>): readonly unknown[];
  readonly entry: z.ZodType<McpDefinition | string>;
}

export const NOT_SUPPORTED = 'It uses neither stdio nor streamable HTTP.';

const table = z.record(z.string(), z.unknown());
const word = z.union([z.string(), z.number(), z.boolean()]).transform(String);
export const textValues = z.record(z.string(), word).default({});

export const stdioEntry = z.object({
  command: z.string(),
  args: z.array(word).default([]),
  env: textValues,
  cwd: z.string().optional(),
});

/** The header for a token that is in this variable, if there is one. */
export function bearer(variable: string | undefined): Record<string, string> {
  return variable ? { Authorization: `Bearer \${${variable}}` } : {};
}

/** JSON with an `mcpServers` table, which most CLIs share. */
export const mcpServersJson: ConfigFormat = {
  parse: JSON.parse,
  tables: ({ mcpServers }) => [mcpServers],
  entry: z.union([
    z.object({ type: z.enum(['sse', 'ws']) }).transform(() => NOT_SUPPORTED),
    z.object({ transport: z.literal('sse') }).transform(() => NOT_SUPPORTED),
    z.object({ headersHelper: z.string() }).transform(() => 'A program makes its headers.'),
    stdioEntry.transform((entry) => ({ type: 'stdio' as const, ...entry })),
    z
      .object({ url: z.string(), headers: textValues, bearerTokenEnvVar: z.string().optional() })
      .transform(({ url, headers, bearerTokenEnvVar }) => ({
        type: 'http' as const,
        url,
        headers: { ...headers, ...bearer(bearerTokenEnvVar) },
      })),
  ]),
};

/** Parsed JSON with each of its strings changed, as from a CLI's own way to name a variable to `${NAME}`. */
export function rewritten(json: unknown, change: (value: string) => string): unknown {
  return JSON.parse(JSON.stringify(json), (_key, value) => (typeof value === 'string' ? change(value) : value));
}

/** An adapter's `ownMcpServers`: reads the user's files, then those at `inProject` below each project. */
export function ownServersIn(
  format: ConfigFormat,
  usersFiles: (place: Place) => readonly string[],
  inProject: readonly string[],
): (place: Place, projects: readonly string[]) => Promise<OwnServer[]> {
  return async (place, projects) => {
    const own = usersFiles(place);
    const files = new Set([...own, ...projects.flatMap((project) => inProject.map((path) => join(project, path)))]);
    const reads = [...files].map((file) =>
      readOwnServers(place.machine, { file, inProject: !own.includes(file) }, format),
    );
    return (await Promise.all(reads)).flat();
  };
}

/** A missing file has none. A broken one gives one entry, which says so. */
async function readOwnServers(
  machine: Machine,
  source: Pick<OwnServer, 'file' | 'inProject'>,
  format: ConfigFormat,
): Promise<OwnServer[]> {
  const config = await machine
    .readText(source.file)
    .then((text) => (text?.trim() ? table.parse(format.parse(text)) : {}))
    .catch(() => null);
  if (!config) return [{ ...source, name: basename(source.file), definition: 'This file cannot be read. Mend it.' }];
  return format
    .tables(config)
    .flatMap((servers) => Object.entries(table.safeParse(servers).data ?? {}))
    .map(([name, entry]) => ({
      ...source,
      name,
      definition: format.entry.safeParse(entry).data ?? 'It has no command or address that Bellows can read.',
    }));
}
