/** The real clock, plus however far a test has moved it on. */
export function makeTestClock() {
  let offset = 0;
  const alarms = new Set<{ arm(): void }>();
  const now = () => Date.now() + offset;

  return {
    now,
    at(time: number, callback: () => void) {
      let timer: NodeJS.Timeout;
      const cancel = () => {
        clearTimeout(timer);
        alarms.delete(alarm);
      };
      const ring = () => {
        if (now() < time) return alarm.arm();
        cancel();
        callback();
      };
      const alarm = {
        arm() {
          clearTimeout(timer);
          timer = setTimeout(ring, Math.min(time - now(), 2 ** 31 - 1));
        },
      };
      alarms.add(alarm);
      alarm.arm();
      return cancel;
    },
    /** Jumps, as a machine that wakes from sleep does. The CLIs' own clocks stay behind, so jump last. */
    jumpTo(time: number) {
      offset = time - Date.now();
      for (const alarm of alarms) alarm.arm();
    },
  };
}
