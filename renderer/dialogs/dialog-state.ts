import { create } from 'zustand';
import type { Scope } from '../../app/settings/resolve';
import type { GitAction } from '../changes/git-commands';

export type SettingsPage = Scope | 'accounts' | 'browsers' | 'clis' | 'machines' | 'mcp' | 'shortcuts';

type DialogRequest =
  | { readonly name: 'palette' | 'archive' | 'usage' | 'grid' }
  | { readonly name: 'new-agent'; readonly folder?: string; readonly kind?: string }
  | { readonly name: 'compact'; readonly agent: string; readonly instructions?: string; readonly carryOver?: boolean }
  | { readonly name: 'git'; readonly action: GitAction; readonly agent: string }
  | { readonly name: 'tasks' | 'broadcast' }
  | { readonly name: 'relay'; readonly agent: string }
  | { readonly name: 'log'; readonly agent?: string }
  | { readonly name: 'settings'; readonly page: SettingsPage; readonly section?: string }
  | { readonly name: 'rename' | 'details' | 'last-reply'; readonly agent: string };

/** One dialog is open at a time. */
export const useDialog = create<DialogRequest | null>(() => null);

export const openDialog = (request: DialogRequest): void => useDialog.setState(request, true);
export const closeDialog = (): void => useDialog.setState(null, true);
