import { join } from 'node:path';
import { Worker } from 'node:worker_threads';
import type { Collected, Collection } from './collect';
import type { Scan, Scanned } from './scan';

interface Jobs {
  collect: { input: Collection; output: Collected };
  scan: { input: Scan; output: Scanned };
}

export type Job = { [Name in keyof Jobs]: { name: Name; input: Jobs[Name]['input'] } }[keyof Jobs];

/** A packaged app keeps it outside its archive, as it does `resources`. */
export function workerScript(resources: string): string {
  return join(resources, '..', 'dist', 'usage', 'worker.js');
}

/** Runs one job on a thread of its own, which ends with it and gives its memory back. */
export function inThread<Name extends keyof Jobs>(
  script: string,
  name: Name,
  input: Jobs[Name]['input'],
): Promise<Jobs[Name]['output']> {
  return new Promise((resolve, reject) => {
    new Worker(script, { workerData: { name, input }, resourceLimits: { maxYoungGenerationSizeMb: 8 } })
      .once('message', resolve)
      .once('error', reject)
      .once('exit', (code) => reject(new Error(`The thread that reads usage ended with code ${code}.`)));
  });
}
