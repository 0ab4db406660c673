import { Refusal } from '../../app/refusal';
import { startEngine } from '../engine/start';
import { RunLog } from '../run-log';
import { hostBasics, onQuitSignal } from '../transport/installation';
import { dataFolder } from '../transport/locations';
import { lockDataFolder } from '../transport/lock';
import { call } from './engine-calls';
import { oneLine, print } from './output';

/** Runs the engine without a window until a signal ends it, or prints the address of the one that already runs. */
export async function serve(port?: number): Promise<void> {
  const home = dataFolder();
  const local = await lockDataFolder(home);
  if (!local) return printRunningAddress(home, () => serve(port));
  const quit = new Promise<void>(onQuitSignal);
  const log = new RunLog(home, 'serve');
  log.followProcess();
  try {
    const engine = await startEngine({
      ...hostBasics(home),
      log,
      serve: { port, warn: (problem) => console.error(`bellows: ${oneLine(problem)}`) },
    });
    local.serve(engine);
    print(String(await call('host.address', {})));
    await quit;
    local.withdraw();
    await engine.close();
  } catch (error) {
    log.fault('failed', error);
    throw error;
  } finally {
    await local.close();
  }
  process.exit(0);
}

async function printRunningAddress(home: string, takeOver: () => Promise<void>): Promise<void> {
  // The call fails only when that engine ends instead of answering.
  const address = await call('host.address', {}).catch(() => undefined);
  if (address === undefined) return takeOver();
  if (address === null)
    throw new Refusal(`The desktop app is running on ${home}. Turn on browser.serve there, or quit it first.`);
  print(address);
}
