import type { Changes, LineComment } from '../protocol/git';
import { describeCounts, describeFile } from './wording';

const QUOTED_CHARS = 200;
const LISTED_FILES = 200;

/** Each message starts with our own words, so that no file's name or text can make it a command to the CLI. */
export function commentsMessage(comments: readonly LineComment[]): string {
  const inOrder = [...comments].sort((a, b) => a.path.localeCompare(b.path) || a.line - b.line);
  const parts = inOrder.map(({ path, line, removed, code, text }) =>
    [
      `${path}:${line}${removed ? ' (a removed line, numbered as it was)' : ''}`,
      ...(code?.trim() ? [`> ${code.trim().slice(0, QUOTED_CHARS)}`] : []),
      text,
    ].join('\n'),
  );
  return ['Please address these comments on your changes. Paths start at the root of the repository.', ...parts].join(
    '\n\n',
  );
}

export function conflictMessage(base: string, paths: readonly string[]): string {
  return [
    `Your branch conflicts with the branch ${base} in these files:`,
    ...firstLines(paths.map((path) => `- ${path}`)),
    '',
    `Commit your work, merge ${base} into your branch, resolve the conflicts so that both sides keep their intent, run the tests and commit. Leave ${base} itself as it is.`,
  ].join('\n');
}

export interface ReviewRequest {
  readonly author: string;
  readonly folder: string;
  readonly changes: Changes;
  /** The diff itself, or where it is too long to paste, the commit to compare with. */
  readonly diff: { readonly patch: string } | { readonly since: string | null };
  readonly instructions: string;
  /** Where to write the findings, if not in the reply. */
  readonly file: string | null;
}

export function reviewMessage({ author, folder, changes, diff, instructions, file }: ReviewRequest): string {
  const compare = 'since' in diff && diff.since ? ` Compare them with commit ${diff.since}.` : '';
  const list = firstLines(changes.list.map((changed) => describeFile(changed).join(' ')));
  return [
    `Review the changes that ${author} made in ${folder} (${describeCounts(changes)}). Change none of the code.`,
    `Look for bugs, missed cases and missing tests. Give every finding, most serious first and each with its file and line, in ${file ? `one write to the new file ${file}` : 'your last reply'}, which is for the author. If you find nothing, say so there.`,
    instructions.trim(),
    'patch' in diff
      ? fenced(diff.patch)
      : `The diff is too long to paste, so read these files.${compare}\n${list.join('\n')}`,
  ]
    .filter(Boolean)
    .join('\n\n');
}

export function findingsMessage(reviewer: string, findings: string): string {
  return `Another agent, ${reviewer}, has reviewed your changes. Check each finding, fix those that are right, and say which you reject.\n\n${findings}`;
}

function firstLines(lines: readonly string[]): string[] {
  const more = lines.length - LISTED_FILES;
  return [...lines.slice(0, LISTED_FILES), ...(more > 0 ? [`and ${more} more`] : [])];
}

function fenced(patch: string): string {
  const longest = (patch.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 2);
  const fence = '`'.repeat(longest + 1);
  return `${fence}diff\n${patch}${fence}`;
}
