import type { SettingKey } from '../../app/settings/definitions';
import { type Scope, sameScope } from '../../app/settings/resolve';
import { useWorkspace } from '../engine/workspace';
import { act, showToast } from '../notices/toasts';

/** For a button that changes a setting: says what it did, and offers to put back what was there. */
export function setWithUndo(key: SettingKey, value: string, scope: Scope, title: string): void {
  const before = useWorkspace.getState().settings.find((other) => sameScope(other, scope))?.values[key] ?? null;
  const undo = { label: 'Undo', run: () => act('settings.set', { key, value: before, scope }) };
  act('settings.set', { key, value, scope }, () => showToast({ key: title, tone: 'muted', title, action: undo }));
}
