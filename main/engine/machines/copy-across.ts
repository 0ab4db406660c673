import { constants } from 'node:fs';
import { appendFile, cp } from 'node:fs/promises';
import { Refusal } from '../../../app/refusal';
import type { Machine } from '../../machines/machine';
import { join } from '../../machines/paths';

const READ_BYTES = 4 * 1024 * 1024;

/** Copies a file or a folder from a machine to this computer. */
export async function fetchCopy(there: Machine, from: string, here: Machine, to: string): Promise<void> {
  if (there === here) return cp(from, to, { recursive: true, mode: constants.COPYFILE_FICLONE });
  const info = await there.stat(from);
  if (!info) throw new Refusal(`${from} is gone.`);
  if (info.directory) {
    await here.makeFolder(to);
    for (const name of await there.list(from)) await fetchCopy(there, join(from, name), here, join(to, name));
    return;
  }
  await here.write(to, '');
  for (let offset = 0; offset < info.size; offset += READ_BYTES) {
    await appendFile(to, (await there.read(from, offset, READ_BYTES)) ?? '');
  }
}

/** Copies a file or a folder from this computer to a machine, overwriting nothing. */
export async function putBack(here: Machine, from: string, there: Machine, to: string): Promise<void> {
  if (there === here) return cp(from, to, { recursive: true, force: false });
  const info = await here.stat(from);
  if (!info) throw new Refusal(`${from} is gone.`);
  if (info.directory) {
    for (const name of await here.list(from)) await putBack(here, join(from, name), there, join(to, name));
  } else if (!(await there.stat(to))) {
    await there.write(to, (await here.read(from, 0, info.size)) ?? '');
  }
}
