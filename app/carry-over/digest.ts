import type { Entry, PlanChange, Step } from '../conversation/entry';
import { cutMiddle } from './message';

export interface Said {
  readonly by: 'User' | 'Assistant';
  readonly text: string;
}

/** What a summary is made from. */
export interface Digest {
  readonly title: string | null;
  readonly firstRequest: string | null;
  /** The last messages, oldest first, and how many there were in all. */
  readonly newest: readonly Said[];
  readonly messages: number;
  readonly plan: string | null;
  readonly steps: readonly Step[];
  /** The most recently changed last. */
  readonly files: readonly string[];
}

/** Takes a conversation's entries in order, and keeps no more of their text than a few times `limit` characters. */
export function digester(limit: number): { take(entry: Entry): void; digest(): Digest } {
  let title: { text: string; chosen: boolean } | null = null;
  let firstRequest: string | null = null;
  let plan: string | null = null;
  let messages = 0;
  let kept = 0;
  const newest: Said[] = [];
  const steps = new Map<string, Step>();
  const files = new Set<string>();
  /** The files of calls whose results have not come. */
  const pending = new Map<string, readonly string[]>();

  function say(by: Said['by'], whole: string): void {
    const text = cutMiddle(whole.trim(), limit);
    if (text === '') return;
    if (by === 'User') firstRequest ??= text;
    messages++;
    kept += text.length;
    newest.push({ by, text });
    // Dropped in batches, so that a long conversation costs no more per message than a short one.
    if (kept < 4 * limit) return;
    let dropped = 0;
    while (kept > 2 * limit && dropped < newest.length - 2) kept -= newest[dropped++]?.text.length ?? 0;
    newest.splice(0, dropped);
  }

  function changePlan(change: PlanChange): void {
    if (change.kind === 'several') {
      change.changes.forEach(changePlan);
    } else if (change.kind === 'document') {
      plan = change.text;
    } else if (change.kind === 'list') {
      steps.clear();
      for (const [index, step] of change.steps.entries()) steps.set(`#${index}`, step);
    } else if (change.status === 'removed') {
      steps.delete(change.id);
    } else {
      const old = steps.get(change.id);
      steps.set(change.id, { text: change.text ?? old?.text ?? '', status: change.status ?? old?.status ?? 'pending' });
    }
  }

  return {
    take(entry) {
      if (entry.kind === 'user') say('User', entry.text);
      else if (entry.kind === 'assistant') say('Assistant', entry.text);
      else if (entry.kind === 'title' && (entry.chosen || !title?.chosen)) title = entry;
      else if (entry.kind === 'tool-call' && entry.files.length > 0) pending.set(entry.id, entry.files);
      else if (entry.kind === 'tool-result') {
        for (const file of entry.failed ? [] : (pending.get(entry.id) ?? [])) {
          files.delete(file);
          files.add(file);
        }
        pending.delete(entry.id);
      }
      if ('plan' in entry && entry.plan) changePlan(entry.plan);
    },
    digest: () => ({
      title: title?.text ?? null,
      firstRequest,
      newest,
      messages,
      plan,
      steps: [...steps.values()],
      files: [...files],
    }),
  };
}
