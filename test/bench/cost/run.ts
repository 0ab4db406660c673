/** Prints the tables of docs/cost.md. */
import { formatDollars } from '../../../app/quantities';
import { POLICIES, PROVIDERS, type Provider, REREADS } from './assumptions';
import { DAY_KINDS, makeDay, SEEDS, type Turn } from './days';
import { type Bill, replay } from './replay';

const names = Object.keys(POLICIES);
const days = Object.keys(DAY_KINDS).map((kind) => ({ kind, days: SEEDS.map((seed) => makeDay(kind, seed)) }));

/** For each day, each policy's bill. Bellows is first. */
const bills = (some: Turn[][], provider: Provider, rereads: number): Bill[][] =>
  some.map((day) => Object.values(POLICIES).map((policy) => replay(day, provider, policy, rereads)));

const mean = (rows: Bill[][], policy: number, part: keyof Bill) =>
  rows.reduce((sum, row) => sum + row[policy][part], 0) / rows.length;

function means(rows: Bill[][]): string[] {
  return names.map((_, policy) => {
    const [total, comingBack] = (['total', 'comingBack'] as const).map((part) => mean(rows, policy, part));
    const beatsBellows = total < mean(rows, 0, 'total') - 0.005;
    const shown = beatsBellows ? `**${formatDollars(total)}**` : formatDollars(total);
    return `${shown} / ${formatDollars(comingBack)} / ${mean(rows, policy, 'compactions').toFixed(1)}`;
  });
}

function ratios(rows: Bill[][]): string[] {
  return names.slice(1).map((_, index) => {
    const ratio = mean(rows, index + 1, 'total') / mean(rows, 0, 'total');
    const lost = rows.filter((row) => row[index + 1].total < row[0].total - 0.005).length;
    return `${ratio.toFixed(2)}× (${lost})`;
  });
}

function printTable(title: string, head: string[], rows: string[][]) {
  const lines = [head, head.map(() => '---'), ...rows].map((cells) => `| ${cells.join(' | ')} |`);
  console.log(`### ${title}\n\n${lines.join('\n')}\n`);
}

const summary: string[][] = [];
for (const [title, provider] of Object.entries(PROVIDERS)) {
  for (const [redone, rereads] of Object.entries(REREADS)) {
    const byKind = days.map(({ kind, days }) => ({ kind, rows: bills(days, provider, rereads) }));
    const all = byKind.flatMap(({ rows }) => rows);
    summary.push([title, redone, ...ratios(all)]);
    if (rereads !== REREADS.usual) continue;
    const table = [...byKind, { kind: 'All', rows: all }].map(({ kind, rows }) => [kind, ...means(rows)]);
    printTable(title, ['Day', ...names], table);
  }
}
printTable('Cost as a multiple of Bellows', ['Cache', 'Work redone', ...names.slice(1)], summary);
