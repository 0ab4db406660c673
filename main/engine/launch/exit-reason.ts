import type { Facts } from '../../../app/agent/facts';

const QUOTED_LINES = 3;
const QUOTED_CHARS = 300;

/** Why a program ended by itself, with its last words. Null for an ordinary end. */
export function exitReason(title: string, facts: Facts, resumed: boolean, code: number, screen: string): string | null {
  const early = facts.process.phase === 'starting';
  if (code === 0 && !early) return null;
  const lines = screen.split('\n').filter((line) => /[\p{L}\p{N}]/u.test(line));
  const words = lines.slice(-QUOTED_LINES).join(' ').replace(/\s+/g, ' ').trim().slice(-QUOTED_CHARS);
  const ended = `${title} exited with code ${code}${early ? ' before it was ready' : ''}${words ? `: ${words}` : '.'}`;
  return early && resumed ? `Could not resume conversation ${facts.conversation?.id}. ${ended}` : ended;
}
