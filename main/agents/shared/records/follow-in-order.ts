import type { Observation } from '../../adapter';

/** Like `follow`, for a `line` that takes time: the next line waits for it, and so does anything that is typed. */
export function followInOrder(
  { follow, watch }: Observation,
  path: string,
  markers: readonly string[],
  line: (record: unknown) => Promise<void>,
): void {
  let handled = Promise.resolve();
  const failures: unknown[] = [];
  follow(path, markers, (record) => {
    handled = handled.then(() => line(record)).catch((error) => void failures.push(error));
  });
  watch(path, async () => {
    await handled;
    if (failures.length > 0) throw failures.splice(0)[0];
  });
}
