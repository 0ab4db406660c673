import { join } from 'node:path';
import { features, NOT_AVAILABLE } from '../../app/support';
import { presets } from '../../main/agents/custom/presets';
import { adapters } from '../../main/agents/registry';
import { supportOf } from '../../main/agents/support';

export const CLIS_PAGE = join(__dirname, '..', '..', 'docs', 'clis.md');
const WRITTEN = /(?<=<!-- npm run docs:clis -->\n).*(?=<!-- end -->)/s;

/** The page, with its tables as the registry has them now. */
export function withTables(page: string): string {
  if (!WRITTEN.test(page)) throw new Error(`${CLIS_PAGE} has lost the comments that mark its tables.`);
  const clis = [...adapters, ...presets]
    .filter(({ origin }) => origin !== 'terminal')
    .map((adapter) => ({ ...adapter, ...supportOf(adapter) }));
  const works = table(
    ['CLI', 'tested', ...features],
    clis.map((cli) => [cli.title, cli.evidence, ...features.map((feature) => describeFeature(cli.features[feature]))]),
  );
  const notes = table(
    ['CLI', 'KIND', 'install', 'caveats'],
    clis.map((cli) => [cli.title, `\`${cli.kind}\``, `\`${cli.installHint}\``, cli.caveats.join(' ')]),
  );
  return page.replace(WRITTEN, () => `\n${works}\n\n${notes}\n\n`);
}

function table(heading: string[], rows: string[][]): string {
  const line = (cells: string[]): string => `| ${cells.map((cell) => cell.replaceAll('|', '\\|')).join(' | ')} |`;
  return [heading, heading.map(() => '---'), ...rows].map(line).join('\n');
}

function describeFeature(works: boolean | string): string {
  if (typeof works === 'string') return works;
  return works ? 'yes' : NOT_AVAILABLE;
}
