import type { Signal } from '../../../../app/agent/signals';
import type { Screen } from '../../../terminal/screen';

export type Activity = Pick<Extract<Signal, { type: 'activity' }>, 'activity' | 'ask'>;

/** For a CLI whose state shows only on its screen. `read` gives null for a screen that says nothing of it. */
export function reportChanges(
  emit: (signal: Signal) => void,
  read: (screen: Screen) => Activity | null,
): (screen: Screen, at: number) => void {
  let last: Activity | null = null;
  return (screen, at) => {
    const now = read(screen);
    if (!now || (now.activity === last?.activity && now.ask === last.ask)) return;
    last = now;
    emit({ type: 'activity', ...now, at });
  };
}
