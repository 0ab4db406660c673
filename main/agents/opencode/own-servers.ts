import { join } from 'node:path';
import JSON5 from 'json5';
import { z } from 'zod';
import type { Adapter } from '../adapter';
import { type ConfigFormat, ownServersIn, rewritten, textValues } from '../shared/launch/own-mcp-servers';
import { configFolder } from './config';

const format: ConfigFormat = {
  parse: (text) => rewritten(JSON5.parse(text), (value) => value.replace(/\{env:(\w+)\}/g, `\${$1:-}`)),
  tables: ({ mcp }) => [mcp],
  entry: z.union([
    z.custom((entry) => JSON.stringify(entry).includes('{file:')).transform(() => 'It takes a value from a file.'),
    z
      .object({ command: z.tuple([z.string()], z.string()), environment: textValues })
      .transform(({ command: [command, ...args], environment: env }) => ({
        type: 'stdio' as const,
        command,
        args,
        env,
      })),
    z.object({ url: z.string(), headers: textValues }).transform((entry) => ({ type: 'http' as const, ...entry })),
  ]),
};

export function ownMcpServers(kind: string): Adapter['ownMcpServers'] {
  const names = [`${kind}.json`, `${kind}.jsonc`];
  return ownServersIn(format, (place) => names.map((name) => join(configFolder(kind, place), name)), names);
}
