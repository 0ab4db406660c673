import { sameName } from '../agent/names';
import { Refusal } from '../refusal';
import { splitWords } from '../settings/words';

/** Where a queue may run tasks. */
export interface Place {
  /** A machine's name. Null for this computer. */
  readonly machine: string | null;
  readonly limit: number;
  /** The repository's folder there, if it is not the same as here. */
  readonly folder: string | null;
}

/** As in `local=2 box=4:~/shop`. */
export function parsePlaces(text: string): Place[] {
  return splitWords(text).map((word) => {
    const [, name, limit, folder = null] = /^([^=]+)=(\d{1,3})(?::(.+?))?,?$/.exec(word) ?? [];
    if (!name) throw new Refusal(`"${word}" is not a machine with its limit. Write it as box=4, or box=4:~/folder.`);
    return { machine: sameName(name, 'local') ? null : name, limit: Number(limit), folder };
  });
}
