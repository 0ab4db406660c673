import { startKilo } from '../support/kilo';
import { openCodeSuite } from './opencode-family';

// Esc, in a form that the next key cannot join, and then Enter to give no reason.
openCodeSuite('kilo', startKilo, { refuse: '\x1b[27u\r' });
