import { cutMiddle } from '../../../app/carry-over/message';
import { SECOND } from '../../../app/quantities';
import { Refusal } from '../../../app/refusal';
import type { Machine } from '../../machines/machine';
import { notThere, type ProjectFiles } from './project-files';

const MAX_FILE_BYTES = 5 * 1024 * 1024;
/** About 12,000 tokens. */
const MAX_RESULT_CHARS = 50_000;
const MAX_LINE_CHARS = 2000;
const MAX_LISTED = 500;
const MAX_MATCHES = 200;
const MATCH_CHARS = 240;
const SEARCH_WITHIN = 20 * SECOND;
/** Files open at once. */
const BATCH = 16;

export interface Reach {
  readonly machine: Machine;
  readonly files: ProjectFiles;
  readonly signal: AbortSignal;
}

/** Every file, or, where there are too many, the folder's own with a count for each folder in it. */
export async function list({ files: project }: Reach, path: string): Promise<string> {
  const { folder, files } = await project.under(path);
  const own: string[] = [];
  const counts = new Map<string, number>();
  for (const file of files) {
    const inner = files.length > MAX_LISTED && file.slice(0, file.indexOf('/', folder.length) + 1);
    if (inner) counts.set(inner, (counts.get(inner) ?? 0) + 1);
    else own.push(file);
  }
  const readable = await Promise.all(
    own.slice(0, MAX_LISTED).map(async (file) => ((await project.locate(file)) ? file : [])),
  );
  const lines = [...[...counts].map(([name, count]) => `${name} (${count} files)`), ...readable.flat()];
  const shown = fitting(lines);
  const left = lines.length - shown.length + Math.max(0, own.length - MAX_LISTED);
  return [...shown, ...(left > 0 ? [`[${left} more are not shown.]`] : [])].join('\n') || 'There are no files.';
}

export async function read(reach: Reach, path: string, from: number): Promise<string> {
  const text = await textAt(reach, path);
  if (text === '') return 'The file is empty.';
  const lines = linesOf(text);
  if (from > lines.length) throw new Refusal(`"${path}" has only ${lines.length} lines.`);
  const most = lines.slice(from - 1, from - 1 + MAX_RESULT_CHARS);
  const shown = fitting(most.map((line, at) => `${from + at}\t${cutMiddle(line, MAX_LINE_CHARS)}`));
  const next = from + shown.length;
  return [
    ...shown,
    ...(next <= lines.length ? [`[It has ${lines.length} lines. Read on from line ${next}.]`] : []),
  ].join('\n');
}

export async function search(reach: Reach, query: string, path: string): Promise<string> {
  const { files } = await reach.files.under(path);
  const deadline = Date.now() + SEARCH_WITHIN;
  const found: string[] = [];
  let searched = 0;
  while (searched < files.length && found.length <= MAX_MATCHES && Date.now() < deadline && !reach.signal.aborted) {
    const batch = files.slice(searched, searched + BATCH);
    // A file that cannot be read has no lines to find.
    const texts = await Promise.all(batch.map((file) => textAt(reach, file).catch(() => '')));
    found.push(...batch.flatMap((file, at) => matches(file, texts[at] ?? '', query.toLowerCase())));
    searched += batch.length;
  }
  const shown = fitting(found.slice(0, MAX_MATCHES));
  const whole = shown.length === found.length && searched === files.length;
  return [...shown, ...(whole ? [] : ['[There may be more. Narrow the search.]'])].join('\n') || 'No line matches.';
}

function matches(file: string, text: string, query: string): string[] {
  const found: string[] = [];
  for (const [index, line] of text.toLowerCase().includes(query) ? linesOf(text).entries() : []) {
    const at = line.toLowerCase().indexOf(query);
    if (at === -1) continue;
    const start = line.length > MATCH_CHARS ? Math.max(0, at - MATCH_CHARS / 2) : 0;
    // Half of a surrogate pair is no character, and the API refuses it.
    const excerpt = line.slice(start, start + MATCH_CHARS).replace(/\p{Surrogate}/gu, '');
    if (found.push(`${file}:${index + 1}: ${excerpt.trim()}`) > MAX_MATCHES) break;
  }
  return found;
}

async function textAt({ machine, files }: Reach, path: string): Promise<string> {
  const full = await files.locate(path);
  const info = full && (await machine.stat(full));
  if (!full || !info || info.directory) throw notThere(path);
  if (info.size > MAX_FILE_BYTES) throw new Refusal(`"${path}" is larger than 5 MB, which is the most that is read.`);
  // A named pipe has no size either, and opening one would wait for ever.
  const bytes = info.size > 0 && (await machine.read(full, 0, info.size));
  if (!bytes) return '';
  const text = new TextDecoder(bytes[0] === 0xff && bytes[1] === 0xfe ? 'utf-16le' : 'utf-8').decode(bytes);
  if (text.includes('\0')) throw new Refusal(`"${path}" is not a text file.`);
  return text;
}

function linesOf(text: string): string[] {
  return text.replace(/\r?\n$/, '').split(/\r?\n/);
}

/** As many from the start as one result may hold. */
function fitting(lines: readonly string[]): readonly string[] {
  let chars = 0;
  const over = lines.findIndex((line) => {
    chars += line.length + 1;
    return chars > MAX_RESULT_CHARS;
  });
  return over === -1 ? lines : lines.slice(0, over);
}
