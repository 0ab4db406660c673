import { Refusal } from '../../app/refusal';
import { startEngine } from '../engine/start';
import { hostBasics, onQuitSignal, pagesFolder } from '../transport/installation';
import { dataFolder } from '../transport/locations';
import { lockDataFolder } from '../transport/lock';
import { listenOnLoopback } from '../transport/web-server';
import { call } from './engine-calls';
import { print } from './output';

/** Runs the engine without a window until a signal ends it, or prints the address of the one that already runs. */
export async function serve(port: number): Promise<void> {
  const home = dataFolder();
  const local = await lockDataFolder(home);
  if (!local) return printRunningAddress(home, () => serve(port));
  const quit = new Promise<void>(onQuitSignal);
  try {
    // The port comes first, so that no agent is resumed only to be ended because it is taken.
    const web = await listenOnLoopback(port, pagesFolder);
    const engine = await startEngine({ ...hostBasics(home), address: () => web.address });
    local.serve(engine);
    web.serve(engine);
    print(web.address);
    await quit;
    local.withdraw();
    await web.close();
    await engine.close();
  } finally {
    await local.close();
  }
  process.exit(0);
}

async function printRunningAddress(home: string, takeOver: () => Promise<void>): Promise<void> {
  // The call fails only when that engine ends instead of answering.
  const address = await call('host.address', {}).catch(() => undefined);
  if (address === undefined) return takeOver();
  if (address === null) throw new Refusal(`The desktop app is running on ${home}. Use its window, or quit it first.`);
  print(address);
}
