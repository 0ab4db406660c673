/** Stands for the conversation's id in `newArgs` and `resumeArgs`. */
export const ID = '{id}';

/** What can be said of a CLI that has no adapter. The window's form and the command line's options come from this. */
export const cliFields = {
  command: { label: 'Command', help: 'a program on your PATH, or its full path' },
  title: { label: 'Title', help: 'what the window calls it' },
  args: { label: 'Arguments', help: 'for every launch, quoted as in a shell' },
  newArgs: { label: 'New-conversation arguments', help: `to name a new conversation, as in --name ${ID}` },
  resumeArgs: { label: 'Resume arguments', help: `as in --resume ${ID}` },
  compact: { label: 'Compact command', help: 'as in /compact' },
  promptPattern: { label: 'Prompt pattern', help: 'matches the line of its empty prompt, as in ^>$' },
  contextPattern: { label: 'Context pattern', help: 'its first group is the size, as in ([\\d.,]+k?) tokens' },
} as const;

export type CliField = keyof typeof cliFields;
export const cliFieldNames = Object.keys(cliFields) as CliField[];

/** Each field as the user typed it. */
export type CliDefinition = Readonly<Partial<Record<CliField, string>>> & { readonly command: string };
