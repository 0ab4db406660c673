import JSON5 from 'json5';
import { z } from 'zod';
import {
  type ConfigFormat,
  mcpServersJson,
  NOT_SUPPORTED,
  rewritten,
  textValues,
} from '../shared/launch/own-mcp-servers';

/** The settings of Gemini CLI and of its fork, Qwen Code. They take `$NAME` too, and a bare `url` is of the SSE kind. */
export const geminiSettings: ConfigFormat = {
  parse: (text) => rewritten(JSON5.parse(text), (value) => value.replace(/\$([A-Za-z_]\w*)/g, `\${$1}`)),
  tables: mcpServersJson.tables,
  entry: z.union([
    z
      .object({ httpUrl: z.string(), headers: textValues })
      .transform(({ httpUrl: url, headers }) => ({ type: 'http' as const, url, headers })),
    z.object({ url: z.string(), type: z.undefined().optional() }).transform(() => NOT_SUPPORTED),
    mcpServersJson.entry,
  ]),
};
