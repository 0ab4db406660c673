import { z } from 'zod';
import { parseJson } from '../../machines/json-lines';
import type { Place } from '../adapter';
import { lenient } from '../shared/records/lenient';
import { parseToml } from '../shared/records/toml';
import { grokPath } from './locations';

/** That of the models that Grok ships with, which stand until it has fetched a list. */
const BUILT_IN_WINDOW = 500_000;
/** What Grok takes for a model of the user's that names none. */
const ASSUMED_WINDOW = 200_000;

const limit = { auto_compact_threshold_percent: z.unknown().optional() };
const window = { context_window: lenient(z.number().positive()) };

const configFile = z
  .object({
    agent: lenient(z.object({ name: z.unknown().optional(), definition: z.unknown().optional() })),
    session: lenient(z.object(limit)),
    model: z.record(z.string(), z.object({ ...limit, ...window })).catch({}),
  })
  .catch({ agent: undefined, session: undefined, model: {} });

const fetchedList = z.object({ models: z.record(z.string(), z.object({ info: z.object(window) })) });

const withExclusions = z.object({ shell_environment_policy: z.object({ exclude: z.array(z.string()) }) });

export interface Config {
  /** Whether the user has chosen an agent definition, and where Grok compacts. */
  readonly namesAgent: boolean;
  readonly setsLimit: boolean;
  /** Of all the models on offer. */
  readonly smallestWindow: number;
  /** The variables that its commands are not to get. */
  readonly excluded: readonly string[];
}

export async function readConfig(place: Place): Promise<Config> {
  const read = async (name: string): Promise<string> => (await place.machine.readText(grokPath(place, name))) ?? '';
  const [own, managed] = [parseToml(await read('config.toml')), parseToml(await read('managed_config.toml'))];
  const { agent, session, model } = configFile.parse(own);
  const policy = withExclusions.safeParse(own).data ?? withExclusions.safeParse(managed).data;
  const fetched = fetchedList.safeParse(parseJson(await read('models_cache.json'))).data?.models;
  const windowOf = (id: string): number =>
    model[id]?.context_window ?? fetched?.[id]?.info.context_window ?? ASSUMED_WINDOW;
  const windows = Object.keys({ ...fetched, ...model }).map(windowOf);
  return {
    namesAgent: Boolean(place.env.GROK_AGENT || agent?.name || agent?.definition),
    setsLimit: [session, ...Object.values(model)].some((table) => table?.auto_compact_threshold_percent !== undefined),
    smallestWindow: Math.min(...windows, fetched ? Number.POSITIVE_INFINITY : BUILT_IN_WINDOW),
    excluded: policy?.shell_environment_policy.exclude ?? [],
  };
}
