import { readFileSync, writeFileSync } from 'node:fs';
import { CLIS_PAGE, withTables } from './cli-table';

writeFileSync(CLIS_PAGE, withTables(readFileSync(CLIS_PAGE, 'utf8')));
