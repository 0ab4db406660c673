import { useMemo } from 'react';
import type { DiffLine } from '../../app/git/hunks';
import type { LineComment } from '../../app/protocol/git';
import { recall, remember, useRemembered } from '../panes/remembered';

export type Anchor = Omit<LineComment, 'text'>;

const storageKey = (agent: string): string => `comments ${agent}`;
const parse = (stored: string): LineComment[] => (stored ? JSON.parse(stored) : []);

/** Null for a line that is not of the file. */
export function anchorOf(path: string, { before, after, text }: DiffLine): Anchor | null {
  const line = after ?? before;
  return line === null ? null : { path, line, removed: after === null, code: text };
}

/** With the line's text in it, so that a comment never shows under another line that has taken its number. */
export function keyOf({ path, line, removed, code }: Anchor): string {
  return JSON.stringify([path, line, removed, code]);
}

/** The comments that have not been sent. They are kept from the first letter, and through a reload. */
export function useComments(agent: string): readonly LineComment[] {
  const [stored] = useRemembered(storageKey(agent));
  return useMemo(() => parse(stored), [stored]);
}

/** Empty text removes it. */
export function setComment(agent: string, anchor: Anchor, text: string): void {
  const others = parse(recall(storageKey(agent))).filter((other) => keyOf(other) !== keyOf(anchor));
  const comments = text === '' ? others : [...others, { ...anchor, text }];
  remember(storageKey(agent), comments.length === 0 ? '' : JSON.stringify(comments));
}
