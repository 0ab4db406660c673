import type { z } from 'zod';

/** A field of a CLI's internal format. When it changes shape it goes missing, and the rest is still read. */
export function lenient<Schema extends z.ZodType>(schema: Schema): z.ZodCatch<z.ZodOptional<Schema>> {
  return schema.optional().catch(undefined);
}
