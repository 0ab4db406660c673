import type { LoggedCompaction } from '../protocol/compaction';
import { formatDollars, formatSizeIfKnown } from '../quantities';

export const LOG_COLUMNS = [
  'Agent',
  'When',
  'Trigger',
  'Before',
  'After',
  'Cost',
  'Requests since',
  'Estimated saving',
];

const dollars = (amount: number | null): string => (amount === null ? 'unknown' : formatDollars(amount));

/** One cell for each of the columns. */
export function logRow(entry: LoggedCompaction): string[] {
  return [
    entry.agent,
    new Date(entry.at).toLocaleString(undefined, {
      month: 'short',
      day: 'numeric',
      hour: 'numeric',
      minute: '2-digit',
    }),
    entry.carryOver ? 'carry-over' : entry.trigger,
    formatSizeIfKnown(entry.before),
    formatSizeIfKnown(entry.after),
    dollars(entry.cost),
    String(entry.requestsAfter),
    dollars(entry.saving),
  ];
}

/** A total that leaves a figure out says so, since that figure may be a loss. */
export function logTotal(entries: readonly LoggedCompaction[]): string[] {
  const total = (part: 'cost' | 'saving'): string => {
    const known = entries.flatMap((entry) => entry[part] ?? []);
    if (known.length === 0) return dollars(null);
    const sum = dollars(known.reduce((a, b) => a + b));
    return known.length < entries.length ? `${sum} (${known.length} of ${entries.length})` : sum;
  };
  return ['Total', '', '', '', '', total('cost'), '', total('saving')];
}

/** What the figures mean, and why any is unknown. */
export function logNotes(entries: readonly LoggedCompaction[]): string[] {
  return [
    'A saving is an estimate at list prices: what the requests since would have cost without compacting, less what they and the compaction did cost.',
    ...new Set(entries.flatMap(({ unknown }) => (unknown ? `Unknown: ${unknown}` : []))),
  ];
}
