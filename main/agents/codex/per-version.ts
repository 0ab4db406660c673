import type { Machine } from '../../machines/machine';
import type { LaunchRequest } from '../adapter';

type LookUp<Value> = (request: LaunchRequest) => Promise<Value | null>;

/**
 * Asks each executable and version once, sharing the answer among launches that start together. A null answer is
 * asked again next time, and so is an executable with no version, which may have been replaced.
 */
export function perVersion<Value>(lookUp: LookUp<Value>): LookUp<Value> {
  const machines = new WeakMap<Machine, Map<string, Promise<Value | null>>>();
  return async (request) => {
    const answers = machines.get(request.machine) ?? new Map<string, Promise<Value | null>>();
    const key = `${request.version} ${request.file}`;
    const answer = answers.get(key) ?? lookUp(request);
    machines.set(request.machine, answers.set(key, answer));
    let value: Value | null = null;
    try {
      value = await answer;
      return value;
    } finally {
      if (value === null || request.version === null) answers.delete(key);
    }
  };
}
