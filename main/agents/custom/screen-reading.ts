import { basename } from 'node:path';
import type { RE2JS } from 're2js';
import { parseSize } from '../../../app/quantities';
import { Refusal } from '../../../app/refusal';
import { ID } from '../../../app/settings/cli-definition';
import { LARGEST_SIZE } from '../../../app/settings/definitions';
import type { Screen } from '../../terminal/screen';
import { namesId, type Recipe } from './definition';

/** A parting message is this near the end. Further up, the same words could be a model's. */
const PARTING_LINES = 10;

/** The lowest size on the screen. Null when it shows none. */
export function readContext(pattern: RE2JS, { rows }: Screen): number | null {
  for (const { text } of [...rows].reverse()) {
    const match = pattern.matcher(text);
    if (text !== '' && match.find()) return sizeOf(match.group(1) ?? '');
  }
  return null;
}

function sizeOf(text: string): number | null {
  try {
    const size = parseSize(text);
    return size <= LARGEST_SIZE ? size : null;
  } catch (error) {
    if (error instanceof Refusal) return null;
    throw error;
  }
}

/** By the cursor's line. A CLI that hides the cursor draws its own, which may be on any line. */
export function showsPrompt(pattern: RE2JS, { rows, cursor }: Screen): boolean {
  const candidates = cursor.visible ? rows.slice(cursor.y, cursor.y + 1) : rows;
  // A row has lost its trailing blanks, and a prompt usually ends in one.
  return candidates.some(({ text }) => pattern.matcher(text).find() || pattern.matcher(`${text} `).find());
}

/** The id in the command that a CLI prints as it ends, to say how to resume. */
export function partingId({ definition, args, resumeArgs }: Recipe, screen: string): string | null {
  if (!namesId(resumeArgs)) return null;
  const literal = (text: string): string => text.replace(/[^\w\s]/g, '\\$&');
  const command = literal(`${basename(definition.command)} `);
  const resuming = resumeArgs.join(' ').split(ID).map(literal).join('(\\w[\\w-]*)');
  const hint = new RegExp(`(?:^|\\s)${command}(?:${literal(args.join(' '))} )?${resuming}(?:\\s|$)`);
  const lines = screen.split('\n').filter((line) => line.trim() !== '');
  return lines.slice(-PARTING_LINES).reduce<string | null>((id, line) => hint.exec(line)?.[1] ?? id, null);
}
