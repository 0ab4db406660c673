import { resolveSetting } from '../../app/settings/resolve';
import { useWorkspace } from '../engine/workspace';
import { act } from '../notices/toasts';

const key = 'terminal.fontSize';

/** The setting refuses a size past its limits, and says what they are. */
export function stepFontSize(pixels: number): void {
  const { value } = resolveSetting(key, useWorkspace.getState().settings);
  act('settings.set', { key, value: String(value + pixels), scope: {} });
}

export function resetFontSize(): void {
  act('settings.set', { key, value: null, scope: {} });
}
