import { RE2JS } from 're2js';
import { z } from 'zod';
import { messageOf, Refusal } from '../../../app/refusal';
import { type CliDefinition, type CliField, cliFieldNames, ID } from '../../../app/settings/cli-definition';
import { splitWords } from '../../../app/settings/words';

/** In instructions. With it, the time to match a screen has a small bound, whatever the pattern. */
const LARGEST_PATTERN = 300;

const line = z
  .string({ error: ({ input }) => (input === undefined ? 'It is missing.' : 'Write it as one string.') })
  .regex(/^\P{Cc}*$/u, 'Write it on one line, with no control characters.')
  .max(1000, 'Keep it to 1,000 characters.');
const optional = Object.fromEntries(cliFieldNames.map((field) => [field, line.optional()]));

const schema: z.ZodType<CliDefinition> = z.strictObject(
  { ...optional, command: line.trim().min(1, 'It is missing.') },
  {
    error: (issue) =>
      `${issue.code === 'unrecognized_keys' ? `${issue.keys.join(', ')}: There is no such field.` : 'It is not an object.'} The fields are ${cliFieldNames.join(', ')}.`,
  },
);

/** A definition, checked and ready to use. */
export interface Recipe {
  readonly kind: string;
  readonly definition: CliDefinition;
  readonly args: readonly string[];
  readonly newArgs: readonly string[];
  readonly resumeArgs: readonly string[];
  readonly compact: string | null;
  readonly prompt: RE2JS | null;
  readonly context: RE2JS | null;
}

/** Refuses a bad definition, naming the field. */
export function readDefinition(kind: string, written: unknown): Recipe {
  if (!/^[a-z\d][a-z\d._-]{0,39}$/.test(kind)) {
    throw new Refusal('name: Use up to 40 letters, digits, dots, dashes and underscores, as in my-cli.');
  }
  const { data: definition, error } = schema.safeParse(written);
  if (error) throw new Refusal(error.issues.map(({ path, message }) => [...path, message].join(': ')).join(' '));

  function field<Value>(name: CliField, read: (text: string) => Value): Value {
    try {
      return read(definition?.[name] ?? '');
    } catch (fault) {
      throw new Refusal(`${name}: ${messageOf(fault)}`);
    }
  }
  field('command', checkCommand);
  const resumeArgs = field('resumeArgs', splitWords);
  const newArgs = field('newArgs', (text) => {
    if (text.trim() === '' || (text.includes(ID) && namesId(resumeArgs))) return splitWords(text);
    throw new Refusal(`It names a conversation, so both it and resumeArgs need ${ID}.`);
  });
  return {
    kind,
    definition,
    args: field('args', splitWords),
    newArgs,
    resumeArgs,
    compact: definition.compact?.trim() || null,
    prompt: field('promptPattern', compile),
    context: field('contextPattern', (text) => {
      const pattern = compile(text);
      if (pattern?.groupCount() === 0) throw new Refusal('Put brackets around the number, as in (\\d+k) tokens.');
      return pattern;
    }),
  };
}

export function namesId(args: readonly string[]): boolean {
  return args.some((word) => word.includes(ID));
}

function checkCommand(command: string): void {
  if (/^([\\/]|[a-z]:[\\/])/i.test(command)) return;
  if (/\s/.test(command)) throw new Refusal('Give the program alone, and put the rest in args.');
  // A relative path would run whatever the agent's folder holds under that name.
  if (/[\\/]/.test(command)) throw new Refusal('Give a name on your PATH, or a full path.');
}

/** RE2 matches in linear time, so no pattern and no screen can hang the engine. */
function compile(text: string): RE2JS | null {
  if (text.trim() === '') return null;
  const pattern = RE2JS.compile(text);
  if (pattern.programSize() > LARGEST_PATTERN) throw new Refusal('It is too large. Use + or * for long repeats.');
  if (pattern.matcher('').find() && pattern.matcher('\0').find()) {
    throw new Refusal('It matches every line. Name some text that must be there.');
  }
  return pattern;
}
