import { randomBytes } from 'node:crypto';
import { chmodSync, mkdirSync, statSync } from 'node:fs';
import { link, rm, writeFile } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { messageOf, Refusal } from '../../app/refusal';
import { type Claim, hasCode, lockFolder, newestClaim } from './claims';
import { reachClaimant } from './local-client';
import { type LocalServer, listenLocally } from './local-server';
import { socketPlace } from './locations';

/** The mode bit of a folder such as /tmp, which must never be made owner-only. */
const STICKY = 0o1000;

export function makeDataFolder(home: string): void {
  try {
    mkdirSync(home, { recursive: true, mode: 0o700 });
    if (statSync(home).mode & STICKY) throw new Error('it is shared with other users');
    chmodSync(home, 0o700);
    mkdirSync(lockFolder(home), { recursive: true, mode: 0o700 });
  } catch (error) {
    throw new Refusal(`Cannot keep data in ${home} (${messageOf(error)}). Set BELLOWS_HOME to a folder of your own.`);
  }
}

/**
 * Takes the data folder for this process, which holds it until the returned server closes or the process dies.
 * Null when a live engine has it.
 *
 * A start listens first and claims afterwards, so a claim whose socket does not answer is dead for good: no process id
 * or timeout is involved. Taking over creates the next number, which only one start can do.
 */
export async function lockDataFolder(home: string): Promise<LocalServer | null> {
  makeDataFolder(home);
  const id = `s${randomBytes(8).toString('hex')}`;
  const place = socketPlace(process.platform, lockFolder(home), id);
  const server = await listenLocally(place);
  const draft = join(lockFolder(home), `${id}.draft`);
  let held = false;
  try {
    await writeFile(draft, place.address, { mode: 0o600 });
    held = await claim(home, draft);
    return held ? server : null;
  } finally {
    await rm(draft, { force: true });
    if (!held) await server.close();
  }
}

async function claim(home: string, draft: string): Promise<boolean> {
  for (;;) {
    const previous = newestClaim(home);
    const holder = await reachClaimant(previous);
    holder?.destroy();
    if (holder) return false;

    const number = (previous?.number ?? 0) + 1;
    try {
      // A link appears whole, and fails when the name is taken.
      await link(draft, join(lockFolder(home), String(number)));
    } catch (error) {
      if (hasCode(error, 'EEXIST')) continue;
      throw error;
    }
    // A start that stalled may have reused a number that was cleared away long ago.
    if (newestClaim(home)?.number !== number) continue;
    if (previous) await clearAway(home, previous);
    return true;
  }
}

async function clearAway(home: string, dead: Claim): Promise<void> {
  await rm(join(lockFolder(home), String(dead.number)), { force: true });
  // Only a folder with a name of our making: the claim is a file that anything could have damaged.
  const folder = dirname(dead.address);
  if (/^(bellows-)?s[\da-f]{16}$/.test(basename(folder))) await rm(folder, { recursive: true, force: true });
}
