import { create } from 'zustand';
import { resolveSetting } from '../../app/settings/resolve';
import { useWorkspace } from '../engine/workspace';

export const useDark = create<boolean>(() => true);

export function followTheme(): void {
  const system = matchMedia('(prefers-color-scheme: dark)');
  const apply = (): void => {
    const chosen = resolveSetting('theme', useWorkspace.getState().settings).value;
    const dark = chosen === 'system' ? system.matches : chosen === 'dark';
    document.documentElement.dataset.theme = dark ? 'dark' : 'light';
    useDark.setState(dark, true);
  };
  system.addEventListener('change', apply);
  useWorkspace.subscribe((view, before) => view.settings !== before.settings && apply());
  apply();
}
