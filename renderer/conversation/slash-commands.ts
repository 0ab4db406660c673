import type { SlashCommand } from '../../app/protocol/conversation';

/** The commands that a draft may be the start of, best first. */
export function completions(draft: string, commands: readonly SlashCommand[]): SlashCommand[] {
  const typed = /^\/(\S*)$/.exec(draft)?.[1]?.toLowerCase();
  if (typed === undefined) return [];
  const rank = ({ name }: SlashCommand): number =>
    name.toLowerCase() === typed ? -1 : name.toLowerCase().indexOf(typed);
  return commands.filter(({ name }) => name.toLowerCase().includes(typed)).sort((a, b) => rank(a) - rank(b));
}

/** What follows `/compact`. Null for any other draft. */
export function compactInstructions(draft: string): string | null {
  return /^\/compact(\s.*|)$/is.exec(draft.trim())?.[1]?.trim() ?? null;
}
