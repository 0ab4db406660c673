import { useEffect } from 'react';
import { create } from 'zustand';
import { messageOf } from '../../app/refusal';
import { showToast } from '../notices/toasts';

type Views = typeof import('./views');

const useLoaded = create<Views | null>(() => null);

/** Loads the views, and their libraries, when first wanted. Suspense would hold them back for a further 300 ms. */
export function useViews(wanted = true): Views | null {
  useEffect(() => {
    if (!wanted) return;
    import('./views').then(
      (views) => useLoaded.setState(views, true),
      (error) =>
        showToast({ key: 'views', tone: 'danger', title: 'Reload to see conversations.', body: messageOf(error) }),
    );
  }, [wanted]);
  return useLoaded();
}
