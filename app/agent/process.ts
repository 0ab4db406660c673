import type { AgentEvent } from './events';
import { type Facts, initialFacts } from './facts';

const { activity, ask, background, turn, box } = initialFacts;
/** The facts that end with a process. */
const gone = { launch: null, activity, ask, background, turn, box };

/** The CLI's process, and what is on its screen. */
export function reduceProcess(facts: Facts, event: AgentEvent): Partial<Facts> | undefined {
  switch (event.type) {
    case 'launching':
      return { ...gone, process: { phase: 'starting', stalled: false } };
    case 'launched': {
      const { launch, resumed, limitations, cliChoices } = event;
      return { launch: { ...launch, fresh: !resumed }, limitations, cliChoices };
    }
    case 'limitation':
      return facts.limitations.includes(event.reason)
        ? undefined
        : { limitations: [...facts.limitations, event.reason] };
    case 'stalled':
      return facts.process.phase === 'starting' ? { process: { phase: 'starting', stalled: true } } : undefined;
    case 'exited':
      return { ...gone, link: null, process: { phase: 'exited', reason: event.reason } };
    case 'link':
      return event.down === facts.link || facts.process.phase === 'exited' ? undefined : { link: event.down };
    case 'box':
      return event.box === facts.box.value ? undefined : { box: { value: event.box, at: event.at } };
    case 'key':
      return { lastKeyAt: event.at };
    default:
      return undefined;
  }
}
