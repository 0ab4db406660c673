import { type Command, Option } from 'commander';
import { Refusal } from '../../../app/refusal';
import { dayOf, parseDay, rowsWithin } from '../../../app/usage/history';
import { formatRate, type PriceEntry, parsePrice, RATE_LABELS, RATES } from '../../../app/usage/price-entry';
import { PRICE_TABLE, PRICES_DATE } from '../../../app/usage/price-table';
import { overrideFor, type PriceOverrides, priceOf } from '../../../app/usage/prices';
import {
  formatCost,
  formatCount,
  GROUPINGS,
  type Group,
  type Grouping,
  groupsOf,
  PART_LABELS,
  PARTS,
  type Totals,
  totalsOf,
} from '../../../app/usage/summary';
import { hostBasics } from '../../transport/installation';
import { dataFolder } from '../../transport/locations';
import { callIfRunning } from '../engine-calls';
import { formatTable, oneLine, print } from '../output';

interface UsageOptions {
  readonly by: Grouping;
  readonly since?: string;
  readonly until?: string;
  readonly json?: boolean;
  readonly csv?: boolean;
}

export function addUsage(program: Command): void {
  program
    .command('usage')
    .description("show tokens and estimated cost, from the CLIs' own records")
    .addOption(new Option('--by <GROUPING>', 'what each row is').choices(GROUPINGS).default('day'))
    .option('--since <DAY>', 'the first day: 2027-01-31, today, yesterday, or 7d for the last seven days')
    .option('--until <DAY>', 'the last day')
    .addOption(new Option('--json', 'print JSON').conflicts('csv'))
    .option('--csv', 'print CSV')
    .action(showUsage);

  program
    .command('price')
    .description("show prices, or set a model's own, in dollars per million tokens")
    .argument('[MODEL]')
    .option('--input <DOLLARS>')
    .option('--output <DOLLARS>')
    .option('--cache-read <DOLLARS>')
    .option('--cache-write <DOLLARS>')
    .option('--cache-write-hour <DOLLARS>')
    .addOption(new Option('--unset', "go back to the table's price").conflicts(RATES))
    .action(showOrSetPrice);
}

async function showUsage({ by, json, csv, ...days }: UsageOptions): Promise<void> {
  const today = dayOf(Date.now());
  const [since, until] = [days.since, days.until].map((day) => (day === undefined ? day : parseDay(day, today)));
  if (since && until && since > until) throw new Refusal(`--since ${since} is after --until ${until}. Swap them.`);

  const { readUsage, storedPrices } = await import('../../usage/without-engine');
  const host = hostBasics(dataFolder());
  const prices = await storedPrices(host);
  const history = await readUsage(host);
  const { warnings } = history;
  for (const warning of warnings) process.stderr.write(`bellows: ${oneLine(warning)}\n`);

  const rows = rowsWithin(history.rows, { since, until });
  const groups = groupsOf({ ...history, rows }, by, prices);
  const totals = totalsOf(rows, prices);
  if (csv) {
    const { usageCsv } = await import('../../../app/usage/csv');
    process.stdout.write(usageCsv(by, groups));
  } else if (json) {
    const range = { since: since ?? null, until: until ?? null };
    print(JSON.stringify({ ...range, totals, by, groups, pricesDate: PRICES_DATE, warnings }, null, 2));
  } else if (groups.length === 0) print(`No usage is recorded${since || until ? ' on those days' : ''}.`);
  else printGroups(by, groups, totals);
}

function printGroups(by: Grouping, groups: readonly Group[], totals: Totals): void {
  const heads = ['Requests', ...Object.values(PART_LABELS), 'Cost'].map((head) => head.toUpperCase());
  const figuresOf = (sum: Totals): string[] => [
    ...[sum.requests, ...PARTS.map((part) => sum[part])].map(formatCount),
    formatCost(sum),
  ];
  const figures = [heads, ...groups.map(figuresOf), figuresOf(totals)];
  const names = [by.toUpperCase(), ...groups.map((group) => group.name), 'Total'];
  const widths = heads.map((_, column) => Math.max(...figures.map((row) => row[column]?.length ?? 0)));
  const width = Math.max(...names.map((name) => oneLine(name).length));
  figures.forEach((row, index) => {
    const cells = row.map((cell, column) => cell.padStart(widths[column] ?? 0));
    print([oneLine(names[index] ?? '').padEnd(width), ...cells].join('  '));
  });
  print(`\nCosts are estimates, at list prices of ${PRICES_DATE} and any of your own.`);
  if (totals.unpriced.length > 0) {
    print(`They leave out ${oneLine(totals.unpriced.join(', '))}. Give a model a price with "bellows price".`);
  }
}

async function showOrSetPrice(typed: string | undefined, options: PriceEntry & { unset?: boolean }): Promise<void> {
  const { storedPrices } = await import('../../usage/without-engine');
  const host = hostBasics(dataFolder());
  const prices = await storedPrices(host);
  const name = typed?.trim();
  if (Object.keys(options).length === 0) {
    return printPrices(name ? [name] : Object.keys({ ...prices, ...PRICE_TABLE }), prices);
  }
  if (!name) throw new Refusal('Name the model, as in "bellows price my-model --input 3 --output 15".');
  const own = overrideFor(name, prices);
  if (options.unset && !own) throw new Refusal(`You have set no price for "${name}". "bellows price" lists them.`);
  const change = { model: own ?? name, price: options.unset ? null : parsePrice(options, priceOf(name, prices)) };
  if (await callIfRunning('prices.set', change)) return;
  const { Settings } = await import('../../engine/storage/settings');
  new Settings(host, (problem) => process.stderr.write(`bellows: ${problem}\n`)).setPrice(change.model, change.price);
}

function printPrices(models: readonly string[], prices: PriceOverrides): void {
  const rows = models.map((model) => {
    const price = priceOf(model, prices);
    if (!price) throw new Refusal(`"${model}" has no price. Give it one with --input and --output.`);
    return [model, ...RATES.map((rate) => formatRate(price[rate])), overrideFor(model, prices) ? 'you' : PRICES_DATE];
  });
  print(formatTable([['Model', ...Object.values(RATE_LABELS), 'From'].map((head) => head.toUpperCase()), ...rows]));
}
