import { DAY, HOUR, MINUTE } from '../../app/quantities';
import type { Reply } from '../support/scripted-cli';

/** One agent of the demo, and what its model will say. */
export interface Scene {
  name: string;
  kind: 'claude' | 'codex';
  settings?: Record<string, string>;
  prompt: string;
  replies: Reply[];
}

const REINDEX = `export const BATCH_SIZE = 500;

export async function reindex(products, index) {
  let cursor = 0;
  while (cursor < products.length) {
    await index.add(products.slice(cursor, cursor + BATCH_SIZE));
    cursor += BATCH_SIZE;
  }
}
`;

const RESUMING_REINDEX = REINDEX.replace('cursor = 0', "cursor = (await index.get('cursor')) ?? 0").replace(
  '+= BATCH_SIZE;',
  "+= BATCH_SIZE;\n    await index.set('cursor', cursor);",
);

const MIGRATION = `UPDATE invoices SET currency = 'EUR' WHERE currency IS NULL;
ALTER TABLE invoices ALTER COLUMN currency SET NOT NULL;
`;

/** The repository that the agents work on. The commands in the replies really run in it, and fill the Changes tab. */
export const files: Record<string, string> = {
  'charge.js': 'export const charge = (order, key) => retry(() => gateway.charge(order, key));\n',
  'reindex.js': REINDEX,
  'schema.sql':
    'CREATE TABLE invoices (\n  id bigint PRIMARY KEY,\n  total numeric NOT NULL,\n  currency char(3)\n);\n',
  'clock.test.js': "test('a session expires', () => sharedClock.advance('1h'));\n",
};

const write = (file: string, text: string) => `cat > ${file} <<'END'\n${text}END`;

/** A made-up plan, with these percentages of its five hours and its week used. */
const plan = (fiveHours: number, week: number): Reply['plan'] => [
  { minutes: (5 * HOUR) / MINUTE, usedPercent: fiveHours, resetsAt: Date.now() + 2 * HOUR },
  { minutes: (7 * DAY) / MINUTE, usedPercent: week, resetsAt: Date.now() + 3 * DAY },
];

/** Scenes of one CLI play in this order, since they share its model's script. */
export const scenes: Scene[] = [
  {
    name: 'search-index',
    kind: 'claude',
    // An hour, shortened so that it can be watched.
    settings: { 'compaction.idle': '20s' },
    prompt: 'Make reindexing survive a crash.',
    replies: [
      { text: 'I will check how the job keeps its place.', run: 'cat reindex.js', context: 71_000, plan: plan(64, 37) },
      { text: 'Only in memory. I will store it.', run: write('reindex.js', RESUMING_REINDEX), context: 80_000 },
      { text: 'Reindexing now stores its cursor after each batch, and resumes from there.', context: 92_000 },
    ],
  },
  {
    name: 'checkout-retry',
    kind: 'codex',
    settings: { 'budget.tokens': '100k' },
    prompt: 'Retry failed card payments, and never charge twice.',
    replies: [
      {
        text: 'A retry is safe only with an idempotency key. Checking.',
        run: 'cat charge.js',
        context: 38_000,
        plan: plan(14, 52),
      },
      { text: 'Each attempt now reuses the key of its order, so the gateway charges once.', context: 58_000 },
    ],
  },
  {
    name: 'billing-schema',
    kind: 'claude',
    prompt: 'Give each invoice its own currency.',
    replies: [
      { text: 'First, the table as it stands.', run: 'cat schema.sql', context: 104_000 },
      {
        text: 'The column may be empty. A migration will fill it.',
        run: write('currency.sql', MIGRATION),
        context: 131_000,
      },
      {
        text: 'Invoices now keep their own currency. Three old ones had none, so I set them to EUR.',
        context: 157_000,
      },
    ],
  },
  {
    name: 'flaky-tests',
    kind: 'codex',
    prompt: 'Find out why the session tests fail at random.',
    replies: [
      { text: 'Looking for state that the tests share.', run: 'grep -n Clock clock.test.js', context: 29_000 },
      { text: 'Two tests share a clock. I will give each its own.', approve: 'touch fake-clock.js', context: 41_000 },
    ],
  },
];
