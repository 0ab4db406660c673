import { create } from 'zustand';
import type { Method, Params, Result } from '../../app/protocol/calls';
import { messageOf } from '../../app/refusal';
import { call } from '../engine/connection';

export interface Toast {
  /** A newer toast replaces one with the same key. */
  readonly key: string;
  readonly tone: 'muted' | 'good' | 'warning' | 'danger';
  readonly title: string;
  readonly body?: string;
  /** A click anywhere on the toast runs it. */
  readonly action?: { readonly label: string; readonly run: () => void };
}

/** The sidebar keeps the whole list of who needs the user, so older toasts can go. */
const MAX_TOASTS = 3;

export const useToasts = create<readonly Toast[]>(() => []);

export function showToast(toast: Toast): void {
  dismissToast(toast.key);
  useToasts.setState((toasts) => [...toasts, toast].slice(-MAX_TOASTS), true);
}

export function dismissToast(key: string): void {
  useToasts.setState((toasts) => toasts.filter((toast) => toast.key !== key), true);
}

/** Calls the engine for a button or command, which has no form to show a refusal in. */
export function act<M extends Method>(method: M, params: Params<M>, then?: (result: Result<M>) => void): void {
  call(method, params).then(then, (error) => showToast({ key: 'refusal', tone: 'danger', title: messageOf(error) }));
}
