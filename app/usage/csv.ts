import { stringify } from 'csv-stringify/browser/esm/sync';
import { type Group, type Grouping, PARTS } from './summary';

/** Spreadsheets skip leading space, and in many countries split cells at a semicolon. */
const FORMULA_START = /(^|[;\t\r\n])(?=[\s"]*[=+\-@＝＋－＠])/g;

/** Names come from transcripts and folders, so an apostrophe goes wherever a formula could start. */
function asText(cell: string): string {
  return cell.replace(FORMULA_START, "$1'");
}

export function usageCsv(by: Grouping, groups: readonly Group[]): string {
  const rows = groups.map((group) => [
    asText(group.name),
    group.requests,
    ...PARTS.map((part) => group[part]),
    group.cost,
    asText(group.unpriced.join(' ')),
  ]);
  return stringify([[by, 'requests', ...PARTS, 'cost', 'unpriced'], ...rows], { quoted_match: /[\r\n]/ });
}
