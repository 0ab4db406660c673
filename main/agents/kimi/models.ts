import { z } from 'zod';
import type { Place } from '../adapter';
import { lenient } from '../shared/records/lenient';
import { parseToml } from '../shared/records/toml';
import { kimiPath } from './locations';

/** The alias of the model that variables define. */
const FROM_VARIABLES = '__kimi_env_model__';

const size = lenient(z.coerce.number().positive());
const sizes = z.object({ max_context_size: size, max_input_size: size });
const definition = sizes.extend({ model: lenient(z.string()), overrides: lenient(sizes) });
const configFile = z
  .object({
    models: z.record(z.string(), definition).catch({}),
    loop_control: lenient(z.object({ compaction_trigger_ratio: z.unknown().optional() })),
  })
  .catch({ models: {}, loop_control: undefined });

export type Models = (alias: string) => { readonly name: string; readonly window: number | null };

/** With the model that variables define. */
export async function readConfig(place: Place): Promise<z.infer<typeof configFile>> {
  const { machine, env } = place;
  const config = configFile.parse(parseToml((await machine.readText(kimiPath(place, 'config.toml'))) ?? ''));
  const fromVariables = { model: env.KIMI_MODEL_NAME, max_context_size: env.KIMI_MODEL_MAX_CONTEXT_SIZE };
  if (fromVariables.model) config.models[FROM_VARIABLES] = definition.parse(fromVariables);
  return config;
}

/** A transcript names a model by its alias in the user's config. */
export async function readModels(place: Place): Promise<Models> {
  const { models } = await readConfig(place);
  return (alias) => ({ name: models[alias]?.model ?? alias, window: models[alias]?.max_context_size ?? null });
}
