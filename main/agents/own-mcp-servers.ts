import { basename } from 'node:path';
import { z } from 'zod';
import type { McpDefinition } from '../../app/mcp/definition';
import type { Machine } from '../machines/machine';
import { parseJson } from './json-lines';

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
  /** Undefined for broken text. */
  parse(text: string): unknown;
  /** The tables of servers by name, in a parsed file. */
  tables(config: Record<string, unknown>): readonly unknown[];
  readonly entry: z.ZodType<McpDefinition | string>;
}

const table = z.record(z.string(), z.unknown());
const word = z.union([z.string(), z.number(), z.boolean()]).transform(String);
export const textValues = z.record(z.string(), word).default({});

export const stdioEntry = z.object({
  command: z.string(),
  args: z.array(word).default([]),
  env: textValues,
  cwd: z.string().optional(),
});

/** JSON with an `mcpServers` table, which most CLIs share. */
export const mcpServersJson: ConfigFormat = {
  parse: parseJson,
  tables: ({ mcpServers }) => [mcpServers],
  entry: z.union([
    z.object({ type: z.enum(['sse', 'ws']) }).transform(({ type }) => `It uses ${type}, and not stdio or HTTP.`),
    z.object({ headersHelper: z.string() }).transform(() => 'A program makes its headers.'),
    stdioEntry.transform((entry) => ({ type: 'stdio' as const, ...entry })),
    z.object({ url: z.string(), headers: textValues }).transform((entry) => ({ type: 'http' as const, ...entry })),
  ]),
};

/** A missing file has none. A broken one gives one entry, which says so. */
export async function readOwnServers(
  machine: Machine,
  source: Pick<OwnServer, 'file' | 'inProject'>,
  format: ConfigFormat,
): Promise<OwnServer[]> {
  const text = await machine.readText(source.file).catch(() => undefined);
  if (text === null || text?.trim() === '') return [];
  const { data: config } = table.safeParse(text && format.parse(text));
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
