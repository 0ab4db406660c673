import JSON5 from 'json5';
import type { ZodType } from 'zod';
import type { Place } from '../adapter';

/** Of Gemini CLI or Qwen Code. It may have comments. One that is broken counts as empty: the CLI itself tells of it. */
export async function readSettingsFile<File>({ machine }: Place, path: string, schema: ZodType<File>): Promise<File> {
  const text = await machine.readText(path);
  try {
    return schema.parse(JSON5.parse(text ?? '{}'));
  } catch {
    return schema.parse({});
  }
}
