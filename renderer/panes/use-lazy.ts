import { useEffect } from 'react';
import { create } from 'zustand';
import { messageOf } from '../../app/refusal';
import { showToast } from '../notices/toasts';

const useLoaded = create<Readonly<Record<string, unknown>>>(() => ({}));

/** Loads views, and their libraries, when first wanted. Suspense would hold them back for a further 300 ms. */
export function useLazy<Views>(what: string, load: () => Promise<Views>, wanted: boolean): Views | null {
  useEffect(() => {
    if (!wanted) return;
    load().then(
      (views) => useLoaded.setState({ [what]: views }),
      (error) => showToast({ key: 'views', tone: 'danger', title: `Reload to see ${what}.`, body: messageOf(error) }),
    );
  }, [what, load, wanted]);
  return useLoaded((loaded) => (loaded[what] as Views | undefined) ?? null);
}
