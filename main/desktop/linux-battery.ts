import { readdir, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { nullIfMissing } from '../machines/missing';

/** Whether the computer runs on a battery, by the kernel's report. The battery of a mouse does not count. */
export async function linuxOnBattery(folder = '/sys/class/power_supply'): Promise<boolean> {
  const supplies = (await readdir(folder).catch(nullIfMissing)) ?? [];
  const reports = await Promise.all(
    supplies.map((name) => readFile(join(folder, name, 'uevent'), 'utf8').catch(nullIfMissing)),
  );
  return reports.some((report) => report?.includes('_STATUS=Discharging') && !report.includes('_SCOPE=Device'));
}
