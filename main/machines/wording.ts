import type { Machine } from './machine';

/** Where commands are looked for, as the user would say it. */
export function pathOf({ name }: Machine): string {
  return name === undefined ? 'your PATH' : `the PATH of ${name}`;
}

/** To follow a path: nothing for this computer. */
export function whereabouts({ name }: Machine): string {
  return name === undefined ? '' : ` on ${name}`;
}
