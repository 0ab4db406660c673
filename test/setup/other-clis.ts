import { join } from 'node:path';
import { install } from './clis';

export default function obtainOtherClis(): void {
  install(join(__dirname, '../clis/others'));
}
