import { conformance } from '../conformance';
import { clis } from './clis';

for (const { kind, start } of clis) conformance(kind, start);
