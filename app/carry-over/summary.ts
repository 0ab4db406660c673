import type { Digest, Said } from './digest';
import { cutMiddle } from './message';

export const NOTHING_TO_CARRY = 'The previous conversation had no text to carry over.';
const SUFFIX = ' (compacted)';
const TITLE_CHARS = 80;
/** The most of the summary that each part may take. The newest messages get the rest, which is at least a third. */
const SHARE = { note: 0.12, request: 0.15, plan: 0.15, files: 0.08 };
const MARKS = { done: '[x]', active: '[~]', pending: '[ ]' };

export interface Circumstances {
  readonly branch: string | null;
  /** What the user wants kept in mind. */
  readonly instructions: string;
}

export function titleOf({ title, firstRequest }: Digest): string {
  const line = (title ?? firstRequest ?? 'Untitled').replace(/\s+/g, ' ');
  const suffix = line.endsWith(SUFFIX) ? SUFFIX : '';
  return [...line.slice(0, line.length - suffix.length)].slice(0, TITLE_CHARS).join('') + suffix;
}

export function compactedTitle(title: string): string {
  return title.endsWith(SUFFIX) ? title : title + SUFFIX;
}

/** What a new conversation is told of the old, in at most `limit` characters. */
export function summaryOf(digest: Digest, { branch, instructions }: Circumstances, limit: number): string {
  const { firstRequest, newest, steps, files } = digest;
  const section = (name: string, text: string | null, share: number): string[] =>
    text ? [`## ${name}\n${cutMiddle(text, Math.floor(limit * share) - name.length)}`] : [];
  const note = section('From the user', instructions, SHARE.note);
  if (newest.length === 0) return [...note, NOTHING_TO_CARRY].join('\n\n');

  const open = steps.some(({ status }) => status !== 'done');
  const list = steps.map(({ text, status }) => `- ${MARKS[status]} ${text}`);
  const plan = open || steps.length === 0 ? [digest.plan ?? [], list].flat().join('\n') : null;
  const head = [
    cutMiddle(
      [`Title: ${titleOf(digest)}`, ...(branch ? [`Branch: ${branch}`] : [])].join('\n'),
      Math.floor(limit * 0.12),
    ),
    ...note,
    ...section('First request', firstRequest, SHARE.request),
    ...section('Open plan', plan, SHARE.plan),
    ...section('Files changed', files.map((file) => `- ${file}`).join('\n'), SHARE.files),
    '## Newest messages',
  ].join('\n\n');
  return `${head}\n${conversation(digest, limit - head.length - 1)}`;
}

/** For a CLI whose records Bellows cannot read. */
export function summaryOfScreen(screen: string, { branch, instructions }: Circumstances, limit: number): string {
  const text = screen
    .replace(/[\u2500-\u259f]+/g, ' ')
    .replace(/[^\S\n]+$/gm, '')
    .replace(/\n{3,}/g, '\n\n')
    .trim();
  const note = instructions ? [`## From the user\n${cutMiddle(instructions, Math.floor(limit * SHARE.note))}`] : [];
  if (text === '') return [...note, NOTHING_TO_CARRY].join('\n\n');
  const head = [...(branch ? [`Branch: ${branch}`] : []), ...note, '## What its screen last showed'].join('\n\n');
  return `${head}\n${cutMiddle(text, limit - head.length - 1)}`;
}

/** As many of the last messages as fit, after a line that counts those that do not. */
function conversation({ newest, messages }: Digest, limit: number): string {
  const leftOut = (count: number): string => `[${count} earlier ${count === 1 ? 'message' : 'messages'} left out]`;
  let room = limit - leftOut(messages).length;
  const lines: string[] = [];
  for (let at = newest.length - 1; at >= 0; at--) {
    const { by, text } = newest[at] as Said;
    const label = `${by}: `;
    // The last exchange always survives, cut if it must be, so the reply leaves room for the request before it.
    const share = lines.length === 0 && at > 0 ? Math.floor(room * 0.7) : room;
    if (lines.length >= 2 && label.length + text.length + 2 > room) break;
    const line = label + cutMiddle(text, share - label.length - 2);
    lines.push(line);
    room -= line.length + 2;
  }
  if (lines.length < messages) lines.push(leftOut(messages - lines.length));
  return lines.reverse().join('\n\n');
}
