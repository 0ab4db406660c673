import { powerMonitor, powerSaveBlocker } from 'electron';
import { keepsAwake } from '../../app/compaction/keep-awake';
import type { WorkspaceView } from '../../app/protocol/views';
import { MINUTE } from '../../app/quantities';
import { resolveSetting } from '../../app/settings/resolve';
import type { Engine } from '../engine/host';
import { linuxOnBattery } from './linux-battery';
import { ownClient } from './own-client';

/** Holds off idle sleep, but not the display's, and tells the engine when it does. Give it each new workspace. */
export function keepAwake(engine: Engine): (workspace: WorkspaceView) => void {
  const client = ownClient(engine);
  let workspace: WorkspaceView | undefined;
  let onMains = false;
  let blocker: number | null = null;

  function review(): void {
    if (!workspace) return;
    const wanted = resolveSetting('power.keepAwake', workspace.settings).value;
    const awake = keepsAwake(Object.values(workspace.agents), { wanted, onMains });
    if (awake === (blocker !== null)) return;
    if (blocker !== null) powerSaveBlocker.stop(blocker);
    blocker = awake ? powerSaveBlocker.start('prevent-app-suspension') : null;
    client.tell('power.report', { awake });
  }

  function checkPower(): void {
    onBattery().then((battery) => {
      onMains = !battery;
      review();
    }, console.error);
  }
  powerMonitor.on('on-ac', checkPower).on('on-battery', checkPower);
  // Linux sends neither event.
  setInterval(checkPower, MINUTE).unref();
  checkPower();

  return (next) => {
    workspace = next;
    review();
  };
}

async function onBattery(): Promise<boolean> {
  return process.platform === 'linux' ? linuxOnBattery() : powerMonitor.isOnBatteryPower();
}
