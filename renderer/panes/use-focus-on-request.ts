import { useEffect } from 'react';
import { useDialog } from '../dialogs/dialog-state';
import { useFocusRequest } from './pane-state';

/** For the view that a pane shows: takes the keyboard when its agent is asked to, once it is `ready` and no dialog is open. */
export function useFocusOnRequest(agent: string, ready: boolean, focus: () => void): void {
  const wanted = useFocusRequest((requested) => requested === agent);
  const covered = useDialog((dialog) => dialog !== null);
  useEffect(() => {
    if (!wanted || !ready || covered) return;
    focus();
    useFocusRequest.setState(null, true);
  });
}
