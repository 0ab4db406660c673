import { parse } from 'smol-toml';
import { z } from 'zod';
import type { Place } from '../adapter';
import { lenient } from '../shared/records/lenient';
import { kimiPath } from './locations';

/** The alias of the model that variables define. */
const FROM_VARIABLES = '__kimi_env_model__';

const definition = z.object({ model: lenient(z.string()), max_context_size: lenient(z.coerce.number().positive()) });
const config = z.object({ models: z.record(z.string(), definition) });

export type Models = (alias: string) => { readonly name: string; readonly window: number | null };

/** A transcript names a model by its alias in the user's config. */
export async function readModels(place: Place): Promise<Models> {
  const { machine, env } = place;
  const defined = new Map(
    Object.entries(definitionsIn((await machine.readText(kimiPath(place, 'config.toml'))) ?? '')),
  );
  const fromVariables = { model: env.KIMI_MODEL_NAME, max_context_size: env.KIMI_MODEL_MAX_CONTEXT_SIZE };
  defined.set(FROM_VARIABLES, definition.parse(fromVariables));
  return (alias) => ({
    name: defined.get(alias)?.model ?? alias,
    window: defined.get(alias)?.max_context_size ?? null,
  });
}

function definitionsIn(text: string): z.infer<typeof config>['models'] {
  try {
    return config.parse(parse(text.replace(/^\ufeff/, ''))).models;
  } catch {
    // Kimi itself says what is wrong with the file, and the aliases still tell models apart.
    return {};
  }
}
