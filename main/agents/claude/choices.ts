import { LARGEST_SIZE } from '../../../app/settings/definitions';
import type { CliChoices } from '../../../app/settings/resolve';
import type { Place } from '../adapter';
import { findOption } from './arguments';
import { firesAt, parseWindow, WINDOW_VARIABLE } from './auto-compact';
import { type Configuration, isOn, readConfiguration } from './configuration';

const IDLE_SIZE_VARIABLE = 'CLAUDE_CODE_IDLE_COMPACT_MIN_TOKENS';
/** The CLI raises a smaller size to this. */
const IDLE_SIZE_FLOOR = 100_000;

export async function choices(place: Place, args: readonly string[]): Promise<CliChoices> {
  const configuration = await readConfiguration(place, args);
  const optOut = autoCompactOptOut(configuration);
  const threshold = ownThreshold(configuration, args);
  const idleSize = Number(configuration.env[IDLE_SIZE_VARIABLE]);
  return {
    ...(Number.isInteger(idleSize) &&
      idleSize > 0 && {
        'compaction.idleMinTokens': {
          text: String(Math.min(Math.max(idleSize, IDLE_SIZE_FLOOR), LARGEST_SIZE)),
          origin: IDLE_SIZE_VARIABLE,
        },
      }),
    ...(optOut && { 'compaction.auto': { text: 'off', origin: optOut } }),
    ...(threshold && { 'compaction.threshold': threshold }),
    ...(configuration.settings.idleCompaction === false && {
      'compaction.idle': { text: 'off', origin: 'idleCompaction' },
    }),
  };
}

/** The name of whatever turns the CLI's own automatic compaction off. */
export function autoCompactOptOut({ env, settings }: Configuration): string | undefined {
  const variable = ['DISABLE_COMPACT', 'DISABLE_AUTO_COMPACT'].find((name) => isOn(env[name]));
  return variable ?? (settings.autoCompactEnabled === false ? 'autoCompactEnabled' : undefined);
}

function ownThreshold({ env, settings }: Configuration, args: readonly string[]): CliChoices['compaction.threshold'] {
  const flag = findOption(args, '--autocompact')?.value;
  const strongestFirst = [
    { origin: WINDOW_VARIABLE, window: parseWindow(env[WINDOW_VARIABLE]) },
    // The flag overrides the setting even when it says `auto`.
    flag === undefined
      ? { origin: 'autoCompactWindow', window: parseWindow(settings.autoCompactWindow) }
      : { origin: '--autocompact', window: parseWindow(flag) },
  ];
  for (const { origin, window } of strongestFirst) {
    if (window !== null) return { origin, text: String(firesAt(window)) };
  }
  return undefined;
}
