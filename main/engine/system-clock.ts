import type { Clock } from './host';

/** Timers stop while the machine sleeps, so a long wait looks at the wall clock this often. */
const LOOK_EVERY = 15_000;

export const systemClock: Clock = {
  now: Date.now,
  at(time, callback) {
    let timer: NodeJS.Timeout;
    const wait = (): void => {
      timer = setTimeout(() => (Date.now() >= time ? callback() : wait()), Math.min(time - Date.now(), LOOK_EVERY));
    };
    wait();
    return () => clearTimeout(timer);
  },
};
