import { useEffect, useMemo, useReducer } from 'react';
import type { DiffLine } from '../../app/git/hunks';
import type { Job, Token } from './highlight-worker';

/** Lines are coloured this many at a time, as they come into view. */
const BLOCK = 250;
/** A block is read from this far back, in case it begins inside a comment or a string. */
const RUN_UP = 150;

let jobs = 0;
const waiting = new Map<number, (lines: Token[][]) => void>();

// Started with the tab, so that it is ready by the time that git has answered.
const worker = new Worker(new URL('./highlight-worker.ts', import.meta.url));
worker.onmessage = ({ data }: MessageEvent<{ id: number; lines: Token[][] }>) => {
  waiting.get(data.id)?.(data.lines);
  waiting.delete(data.id);
};

function highlight(path: string, text: string): Promise<Token[][]> {
  const job: Job = { id: jobs++, path, text };
  worker.postMessage(job);
  return new Promise((resolve) => waiting.set(job.id, resolve));
}

/** Each version of each hunk is read by itself, since only that is a piece of a program. */
async function colourBlock(
  path: string,
  lines: readonly DiffLine[],
  block: number,
  into: Map<number, Token[]>,
): Promise<void> {
  const first = block * BLOCK;
  const pieces: { before: number[]; after: number[] }[] = [{ before: [], after: [] }];
  for (let at = Math.max(0, first - RUN_UP); at < Math.min(lines.length, first + BLOCK); at++) {
    if (lines[at]?.kind === 'hunk') pieces.push({ before: [], after: [] });
    for (const side of ['before', 'after'] as const) if (lines[at]?.[side]) pieces.at(-1)?.[side].push(at);
  }
  const versions = pieces
    .flatMap(({ before, after }) => [before, after])
    .filter((places) => places.some((at) => at >= first));
  await Promise.all(
    versions.map(async (places) => {
      const coloured = await highlight(path, places.map((at) => lines[at]?.text).join('\n'));
      for (const [n, at] of places.entries()) if (at >= first && coloured[n]) into.set(at, coloured[n]);
    }),
  );
}

/** The tokens of the lines from `first` to `last`, by their place, as they become ready. */
export function useColours(
  path: string,
  lines: readonly DiffLine[],
  first: number,
  last: number,
): ReadonlyMap<number, Token[]> {
  const work = useMemo(
    () => ({ path, lines, tokens: new Map<number, Token[]>(), asked: new Set<number>() }),
    [path, lines],
  );
  const [, repaint] = useReducer((count: number) => count + 1, 0);
  const [from, to] = [Math.floor(first / BLOCK), Math.floor(last / BLOCK)];
  useEffect(() => {
    // The two sides of a split view can be thousands of lines apart, and only the ends are in view.
    for (const block of [from, from + 1, to - 1, to]) {
      if (block < from || block > to || work.asked.has(block)) continue;
      work.asked.add(block);
      void colourBlock(work.path, work.lines, block, work.tokens).then(repaint);
    }
  }, [work, from, to]);
  return work.tokens;
}
