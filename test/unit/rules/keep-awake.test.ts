import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { keepsAwake } from '../../../app/compaction/keep-awake';
import { HOUR } from '../../../app/quantities';
import { linuxOnBattery } from '../../../main/desktop/linux-battery';
import { simulate } from './simulation';

const awake = (sim, power = {}) =>
  keepsAwake([{ state: sim.state, outlook: sim.decision.outlook }], { wanted: true, onMains: true, ...power });

test('a working agent keeps the computer awake, but only on mains power and if that is wanted', () => {
  const sim = simulate();
  expect(awake(sim)).toBe(false);
  sim.emit({ type: 'activity', activity: 'working' });
  expect([awake(sim), awake(sim, { onMains: false }), awake(sim, { wanted: false })]).toEqual([true, false, false]);
});

test('a pending idle compaction keeps it awake until it is done', () => {
  const sim = simulate().turn(100_000);
  expect(awake(sim)).toBe(true);
  expect(awake(sim.pass(HOUR))).toBe(true);
  expect(sim.compacts).toHaveLength(1);
  expect(awake(sim.compaction({ type: 'compacted', before: 100_000, after: 9000 }))).toBe(false);
});

test('it may sleep when no compaction is coming, or when one waits for the user', () => {
  const large = () => simulate().turn(100_000);
  expect(awake(simulate().turn(20_000))).toBe(false);
  expect(awake(large().emit({ type: 'compaction-skipped' }))).toBe(false);
  expect(awake(large().emit({ type: 'activity', activity: 'blocked' }))).toBe(false);
  expect(awake(large().emit({ type: 'box', box: 'draft' }).pass(HOUR))).toBe(false);
  expect(awake(large().sleep(2 * HOUR))).toBe(false);
});

test("on Linux only the computer's own battery, discharging, means that it is off the mains", async () => {
  const folder = mkdtempSync(join(tmpdir(), 'supplies-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const supply = (name, ...facts) => {
    mkdirSync(join(folder, name));
    writeFileSync(join(folder, name, 'uevent'), facts.map((fact) => `POWER_SUPPLY_${fact}\n`).join(''));
    return linuxOnBattery(folder);
  };
  expect(await linuxOnBattery(join(folder, 'none'))).toBe(false);
  expect(await supply('mouse', 'STATUS=Discharging', 'SCOPE=Device')).toBe(false);
  expect(await supply('BAT0', 'STATUS=Not charging')).toBe(false);
  expect(await supply('BAT1', 'STATUS=Discharging')).toBe(true);
});
