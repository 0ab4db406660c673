export const CARRIED_HEADING = '[Carry-over context from previous compacted conversation]';
export const REQUEST_HEADING = '[New user request]';

/** A message without the summary that a carry-over put ahead of it. */
export function ownWords(message: string): string {
  const text = message.trim();
  const heading = `\n${REQUEST_HEADING}`;
  const start = text.startsWith(CARRIED_HEADING) ? text.lastIndexOf(heading) : -1;
  return start === -1 ? text : text.slice(start + heading.length).trim();
}
