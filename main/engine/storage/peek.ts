import type { ZodType } from 'zod';
import { Refusal } from '../../../app/refusal';
import type { Parse } from './stored-file';

/** Parses a stored file for a reader that only looks, since it belongs to an engine. A missing file has no `text`. */
export function peek<T>(path: string, text: string | null, schema: ZodType<T>, parse: Parse = JSON.parse): T {
  try {
    return schema.parse(parse(text ?? '{}'));
  } catch {
    throw new Refusal(`${path} is damaged. Mend it, or start Bellows, which sets it aside.`);
  }
}
