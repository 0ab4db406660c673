import type { Command } from 'commander';
import { call } from '../engine-calls';
import { formatTable, print } from '../output';

export function addBrowser(program: Command): void {
  const group = program.command('browser').description('pair a browser or a phone, or revoke its token');

  group
    .command('pair')
    .description('print a link, and on a terminal its QR code, that pairs one browser within ten minutes')
    .argument('<BROWSER>', 'a name for it')
    .action(async (name: string) => {
      const link = await call('browsers.pair', { name });
      // White on black whatever the terminal's colours, since a camera may not read the reverse.
      const drawn = process.stdout.isTTY
        ? (await import('uqr')).renderUnicodeCompact(link, { border: 2 }).split('\n')
        : [];
      print([...drawn.map((line) => `\x1b[97;40m${line}\x1b[0m`), link].join('\n'));
    });

  group
    .command('ls')
    .description('list who holds a token')
    .option('--json', 'print everything known of each, but no token')
    .action(async ({ json }: { json?: boolean }) => {
      const browsers = await call('browsers.list', {});
      const rows = browsers.map(({ name, pairedAt, connected }) => [
        name,
        pairedAt === null ? '-' : new Date(pairedAt).toLocaleString(),
        connected ? 'yes' : 'no',
      ]);
      print(json ? JSON.stringify(browsers, null, 2) : formatTable([['BROWSER', 'PAIRED', 'CONNECTED'], ...rows]));
    });

  group
    .command('revoke')
    .description('disconnect a browser, and refuse its token from now on')
    .argument('<BROWSER>')
    .action((name: string) => call('browsers.revoke', { name }));
}
