import { create } from 'zustand';
import type { Method, Params, Result } from '../../app/protocol/calls';
import type { Client } from '../../app/protocol/client';
import type { Push } from '../../app/protocol/messages';
import { messageOf, Refusal } from '../../app/refusal';
import { desktopPort } from './desktop-port';
import { webSocket } from './web-socket';
import { loadWorkspace, patchWorkspace } from './workspace';

type Link =
  | { readonly kind: 'connecting' }
  | { readonly kind: 'up'; readonly client: Client }
  | { readonly kind: 'down'; readonly reason: string };

export const useLink = create<Link>(() => ({ kind: 'connecting' }));
export const inBrowser = location.protocol !== 'bellows:';

const listeners = new Set<(push: Push) => void>();

export function connect(): void {
  const down = (reason: string): void => useLink.setState({ kind: 'down', reason }, true);
  const up = (client: Client): void => {
    client.onPush((push) => {
      if (push.type === 'patch') patchWorkspace(push.patch);
      else for (const listener of listeners) listener(push);
    });
    client.call('workspace.watch', {}).then(
      (view) => {
        loadWorkspace(view);
        useLink.setState({ kind: 'up', client }, true);
      },
      (error) => down(messageOf(error)),
    );
  };
  (inBrowser ? webSocket : desktopPort)({ up, down });
}

/** Listens across reconnections. */
export function onPush(listener: (push: Push) => void): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

export function call<M extends Method>(method: M, params: Params<M>): Promise<Result<M>> {
  const link = useLink.getState();
  if (link.kind === 'up') return link.client.call(method, params);
  return Promise.reject(new Refusal(link.kind === 'down' ? link.reason : 'Still connecting. Try again in a moment.'));
}

/** Dropped while the link is down: keys typed blind must not arrive later. */
export function tell<M extends Method>(method: M, params: Params<M>): void {
  const link = useLink.getState();
  if (link.kind === 'up') link.client.tell(method, params);
}
