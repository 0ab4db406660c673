import type { KeyboardEvent } from 'react';

/** For a list's container: up and down move the focus between its rows. */
export function moveBetweenRows(event: KeyboardEvent<HTMLElement>): void {
  const rows = [...event.currentTarget.querySelectorAll<HTMLElement>('.item')];
  const index = rows.indexOf(event.target as HTMLElement);
  const wanted = { ArrowDown: index + 1, ArrowUp: index - 1, Home: 0, End: rows.length - 1 }[event.key];
  if (index < 0 || wanted === undefined) return;
  event.preventDefault();
  rows[wanted]?.focus();
}
