import { CARRIED_HEADING, REQUEST_HEADING } from '../conversation/own-words';

/** The first message of a new conversation, as it is sent. */
export function withSummary(summary: string, message: string): string {
  return `${CARRIED_HEADING}\n${summary}\n\n${REQUEST_HEADING}\n${message}`;
}

/** Shortens text to `limit` characters by leaving out its middle. Its end gets the larger share. */
export function cutMiddle(text: string, limit: number): string {
  const gap = '\n[…]\n';
  if (text.length <= limit) return text;
  const room = limit - gap.length;
  if (room <= 0) return '';
  const head = Math.floor(room / 3);
  // Half of a surrogate pair is no character.
  return (text.slice(0, head) + gap + text.slice(head - room)).replace(/\p{Surrogate}/gu, '');
}
