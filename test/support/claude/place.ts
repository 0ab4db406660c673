import { onTestFinished } from 'vitest';
import type { Place } from '../../../main/agents/adapter';
import { LocalMachine } from '../../../main/machines/local';
import { makeThrowawayHome } from '../throwaway-home';

/** A throwaway home and project on this machine, for calling the adapter with no CLI. */
export function makePlace(variables: Record<string, string> = {}): Place & { home: string } {
  const { home, project, env, remove } = makeThrowawayHome();
  onTestFinished(remove);
  return { machine: new LocalMachine(env), cwd: project, env: { ...env, ...variables }, home };
}
