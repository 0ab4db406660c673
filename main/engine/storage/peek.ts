import type { ZodType } from 'zod';
import { Refusal } from '../../../app/refusal';
import { parseJson } from '../../machines/json-lines';

/** Parses a stored file for a reader that only looks, since it belongs to an engine. A missing file has no `text`. */
export function peek<T>(path: string, text: string | null, schema: ZodType<T>): T {
  const { data } = schema.safeParse(parseJson(text ?? '{}'));
  if (!data) throw new Refusal(`${path} is damaged. Mend it, or start Bellows, which sets it aside.`);
  return data;
}
