/** What a prompt hook prints to add context, in the form that Claude Code began and others took up. */
export function addedContext(additionalContext: string): string {
  return JSON.stringify({ hookSpecificOutput: { hookEventName: 'UserPromptSubmit', additionalContext } });
}
