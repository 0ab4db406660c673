/** A pane keeps the foreground for this long after input, which spans the gaps in typing. */
const HELD_FOR = 1000;

/** Every pane shares one thread, so this belongs to the process and not to an engine. */
let latest: { readonly agent: string; readonly at: number } | null = null;

export function takeForeground(agent: string): void {
  latest = { agent, at: performance.now() };
}

/** Whether another pane is being typed in, whose echo this one's output must not delay. */
export function inBackground(agent: string): boolean {
  return latest !== null && latest.agent !== agent && performance.now() - latest.at < HELD_FOR;
}
